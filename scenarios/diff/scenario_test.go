package diff

import (
	"fmt"
	"hash/fnv"
	"maps"
	"testing"

	"benchpad/scenarios"
	"benchpad/scenarios/scenariotest"
)

func settingsOf(rows, depth, percent int) map[string]string {
	return map[string]string{"rows": fmt.Sprint(rows), "nesting": fmt.Sprint(depth), "changed": fmt.Sprint(percent)}
}

func sendsEveryHandler(id string, depth int) bool {
	return id == "opaque" || id == "shallow" && depth > 0
}

// Results are only comparable across machines if this holds natively and in wasm.
func TestDefaultWorkIsTheSameEverywhere(t *testing.T) {
	const version1 uint64 = 0xa671326798534a78
	if got := scenariotest.Checksum(t, Scenario, nil); got != version1 {
		t.Errorf("checksum is %#x: the work changed, so the scenario needs a new Version", got)
	}
}

func TestTheChecksumIsThatOfAFreshRender(t *testing.T) {
	seen := map[uint64]bool{}
	for _, depth := range nesting.Sweep {
		for _, percent := range changed.Sweep {
			_, rows := generate(20, percent)
			component := list{store: &Store{}, nesting: depth, newHandler: asFunc}
			want := fnv.New64a()
			want.Write([]byte(describeFresh(component.render(rows), component.store)))
			settings := settingsOf(20, depth, percent)
			got := scenariotest.Checksum(t, Scenario, settings)
			if got != want.Sum64() || seen[got] {
				t.Errorf("%v: checksum is %#x, want %#x and for these settings alone", settings, got, want.Sum64())
			}
			seen[got] = true
		}
	}
}

func TestPatchesGrowWithRowsOnlyIfEveryHandlerIsSent(t *testing.T) {
	for _, depth := range []int{0, 1, nesting.Max} {
		var last map[string]float64
		for _, rows := range rowCount.Sweep {
			sizes := scenariotest.Metric(t, Scenario, settingsOf(rows, depth, 0), patchBytes)
			for id, before := range last {
				if grows := sendsEveryHandler(id, depth); grows && sizes[id] <= before || !grows && sizes[id] != before {
					t.Errorf("nesting %d: %s went from %v to %v bytes at %d rows", depth, id, before, sizes[id], rows)
				}
			}
			last = sizes
		}
	}
}

func TestEditsAreTheNewRowAndTheHandlersSent(t *testing.T) {
	for _, depth := range nesting.Sweep {
		for _, percent := range changed.Sweep {
			for id, got := range scenariotest.Metric(t, Scenario, settingsOf(100, depth, percent), editCount) {
				want := 1 + percent
				if sendsEveryHandler(id, depth) {
					want = 101
				}
				if got != float64(want) {
					t.Errorf("nesting %d, %d%% changed: %s made %v edits, want %d", depth, percent, id, got, want)
				}
			}
		}
	}
}

func TestEveryPassDoesTheSame(t *testing.T) {
	scenariotest.Each(t, Scenario, settingsOf(20, 1, 50), func(id string, work scenarios.Workload) {
		work.Pass()
		sum, metrics := work.Checksum(), work.Measure()
		for range 10 {
			work.Pass()
		}
		if work.Checksum() != sum || !maps.Equal(work.Measure(), metrics) {
			t.Errorf("%s drifts from pass to pass", id)
		}
	})
}

func TestOnlyTheRenderAllocates(t *testing.T) {
	for _, depth := range []int{0, 1, nesting.Max} {
		// A row is three nodes, three slices, a handler and its wrappers. The list adds a node and a slice.
		want := float64(101*(7+depth) + 2)
		for id, got := range scenariotest.Allocations(t, Scenario, settingsOf(100, depth, 0)) {
			if got != want {
				t.Errorf("nesting %d: %s allocates %v times, want %v", depth, id, got, want)
			}
		}
	}
}

func BenchmarkDiff(b *testing.B) { scenariotest.Benchmark(b, Scenario) }
