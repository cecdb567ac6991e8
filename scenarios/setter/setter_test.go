package setter

import (
	"runtime"
	"slices"
	"testing"

	"benchpad/scenarios"
	"benchpad/scenarios/scenariotest"
)

func TestVariantsAgree(t *testing.T) {
	for _, fields := range fieldCount.Declaration().Options {
		for _, value := range valueType.Options {
			for _, rebind := range []string{"0", "1", "7"} {
				scenariotest.Checksum(t, Scenario, map[string]string{"fields": fields, "value": value, "rebind": rebind})
			}
		}
	}
}

// Results are only comparable across machines if this holds natively and in wasm.
func TestDefaultWorkIsTheSameEverywhere(t *testing.T) {
	const version1 uint64 = 0x93f0205d5fb0be0d
	if got := scenariotest.Checksum(t, Scenario, nil); got != version1 {
		t.Errorf("checksum is %#x: the work changed, so the scenario needs a new Version", got)
	}
}

func TestChecksumNoticesAnOverwrittenSetThatWasSkipped(t *testing.T) {
	skipped := generate(func(n int) int { return n })[setsPerPass/2]
	careless := func(target any, name string) (func(int), error) {
		set, err := hardcoded[int](target, name)
		return func(value int) {
			if value != skipped {
				set(value)
			}
		}, err
	}
	broken := *Scenario
	broken.Variants = []scenarios.Variant{{ID: "careless", Setup: perTarget(nil, careless, nil)}}
	settings := map[string]string{"value": "int"}
	if scenariotest.Checksum(t, &broken, settings) == scenariotest.Checksum(t, Scenario, settings) {
		t.Error("the checksum is the same")
	}
}

func TestFeedMovesOnAfterEachPeriod(t *testing.T) {
	for period, want := range map[int][]int{
		0: {0, 0, 0, 0, 0, 0, 0, 0},
		1: {0, 1, 2, 3, 0, 1, 2, 3},
		3: {0, 0, 0, 1, 1, 1, 2, 2},
		5: {0, 0, 0, 0, 0, 1, 1, 1},
	} {
		var got []int
		f := feed[int]{targets: []any{0, 1, 2, 3}, period: period, bind: func(target any) (func(int), error) {
			return func(int) { got = append(got, target.(int)) }, nil
		}}
		if err := f.subscribe(); err != nil {
			t.Fatal(err)
		}
		f.send(make([]int, 4))
		f.send(make([]int, 4))
		if !slices.Equal(got, want) {
			t.Errorf("period %d reaches targets %v, want %v", period, got, want)
		}
	}
}

func TestOnlyReflectionAllocatesForASet(t *testing.T) {
	counts := map[string]float64{"reflect-naive": 1, "reflect-cached": 1, "makefunc": 2}
	if runtime.GOARCH == "wasm" {
		// There FieldByName allocates the field's index too.
		counts["reflect-naive"]++
	}
	for _, value := range valueType.Options {
		for id, got := range scenariotest.Allocations(t, Scenario, map[string]string{"value": value}) {
			if want := counts[id]; got != want {
				t.Errorf("value=%s: %s allocates %v times a set, want %v", value, id, got, want)
			}
		}
	}
}

func TestAFactorysBindingAllocatesOnlyItsClosure(t *testing.T) {
	counts := scenariotest.Allocations(t, Scenario, map[string]string{"rebind": "10"})
	for _, id := range []string{"hardcoded", "compiled-setter", "compiled-factory"} {
		if counts[id] != 0.1 {
			t.Errorf("%s allocates %v times a set, want once in ten", id, counts[id])
		}
	}
}

func BenchmarkSetter(b *testing.B) { scenariotest.Benchmark(b, Scenario) }
