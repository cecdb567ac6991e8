package pipeline

import (
	"fmt"
	"testing"

	"benchpad/scenarios/scenariotest"
)

// Results are only comparable across machines if this holds natively and in wasm.
func TestDefaultWorkIsTheSameEverywhere(t *testing.T) {
	const version1 = 0x3874f4a6e315aee3
	if got := scenariotest.Checksum(t, Scenario, nil); got != version1 {
		t.Errorf("checksum is %#x: the work changed, so the scenario needs a new Version", got)
	}
}

func TestTheChecksumDependsOnDepthWorkAndEnding(t *testing.T) {
	seen := map[uint64]map[string]string{}
	for _, depth := range []string{"1", "2", "3", "200"} {
		for _, work := range []string{"0", "1"} {
			for _, ending := range ending.Options {
				// In this phase, work does not change the number of messages.
				settings := map[string]string{"depth": depth, "work": work, "ending": ending, "phase": "build"}
				sum := scenariotest.Checksum(t, Scenario, settings)
				if other, taken := seen[sum]; taken {
					t.Errorf("%v and %v have the same checksum", settings, other)
				}
				seen[sum] = settings
			}
		}
	}
}

func TestBothPhasesMakeTheSamePipeline(t *testing.T) {
	for _, ending := range ending.Options {
		run := scenariotest.Checksum(t, Scenario, map[string]string{"ending": ending})
		build := scenariotest.Checksum(t, Scenario, map[string]string{"ending": ending, "phase": "build"})
		if run != build {
			t.Errorf("ending=%s: the checksums are %x and %x", ending, run, build)
		}
	}
}

func TestAllocationsPerMessage(t *testing.T) {
	for _, steps := range []float64{1, 20, 200} {
		for phase, want := range map[string]map[string]float64{
			"run":   {"closure-per-call": steps, "prebuilt": 0, "context-state": 0},
			"build": {"closure-per-call": 1, "prebuilt": steps, "context-state": 1},
		} {
			for _, ending := range []string{"ok", "error"} {
				settings := map[string]string{"depth": fmt.Sprint(steps), "phase": phase, "ending": ending}
				for id, got := range scenariotest.Allocations(t, Scenario, settings) {
					if got != want[id] {
						t.Errorf("%v: %s allocates %v times, want %v", settings, id, got, want[id])
					}
				}
			}
		}
	}
}

func BenchmarkPipeline(b *testing.B) { scenariotest.Benchmark(b, Scenario) }
