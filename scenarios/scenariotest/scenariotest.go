// Package scenariotest runs scenarios under plain go test.
package scenariotest

import (
	"testing"

	"benchpad/scenarios"
)

// Each sets up, one at a time, every variant that runs with these settings.
func Each(tb testing.TB, scenario *scenarios.Scenario, settings map[string]string, visit func(id string, work scenarios.Workload)) {
	tb.Helper()
	values := resolve(tb, scenario, settings)
	for _, variant := range scenario.Selected(values) {
		work := setUp(tb, variant, values)
		visit(variant.ID, work)
		work.Close()
	}
}

// Checksum returns the checksum that all variants give, and fails the test if they differ.
func Checksum(tb testing.TB, scenario *scenarios.Scenario, settings map[string]string) uint64 {
	tb.Helper()
	var firstID string
	var first uint64
	Each(tb, scenario, settings, func(id string, work scenarios.Workload) {
		work.Pass()
		if checksum := work.Checksum(); firstID == "" {
			firstID, first = id, checksum
		} else if checksum != first {
			tb.Errorf("with %v, %s has checksum %x but %s has %x", settings, id, checksum, firstID, first)
		}
	})
	return first
}

// Allocations returns each variant's allocations per operation, once it is warm.
// It skips the test under the race detector, which changes them.
func Allocations(tb testing.TB, scenario *scenarios.Scenario, settings map[string]string) map[string]float64 {
	tb.Helper()
	if raceEnabled {
		tb.Skip("the race detector changes allocation counts")
	}
	counts := map[string]float64{}
	Each(tb, scenario, settings, func(id string, work scenarios.Workload) {
		counts[id] = testing.AllocsPerRun(20, work.Pass) / float64(work.Ops)
	})
	return counts
}

// Metric returns one of the scenario's measured metrics, for each variant.
func Metric(tb testing.TB, scenario *scenarios.Scenario, settings map[string]string, name string) map[string]float64 {
	tb.Helper()
	figures := map[string]float64{}
	Each(tb, scenario, settings, func(id string, work scenarios.Workload) {
		work.Pass()
		work.Checksum()
		figure, measured := work.Measure()[name]
		if !measured {
			tb.Fatalf("%s does not measure %s", id, name)
		}
		figures[id] = figure
	})
	return figures
}

// Benchmark runs each variant as a sub-benchmark with the default parameters.
// Its ns/op is per operation, as in Benchpad; B/op and allocs/op are per pass.
func Benchmark(b *testing.B, scenario *scenarios.Scenario) {
	values := resolve(b, scenario, nil)
	for _, variant := range scenario.Selected(values) {
		b.Run(variant.ID, func(b *testing.B) {
			work := setUp(b, variant, values)
			defer work.Close()
			for b.Loop() {
				work.Pass()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(work.Ops), "ns/op")
		})
	}
}

func resolve(tb testing.TB, scenario *scenarios.Scenario, settings map[string]string) scenarios.Values {
	tb.Helper()
	values, err := scenario.Resolve(settings)
	if err != nil {
		tb.Fatal(err)
	}
	return values
}

func setUp(tb testing.TB, variant scenarios.Variant, values scenarios.Values) scenarios.Workload {
	tb.Helper()
	work, err := variant.Setup(scenarios.Input{Values: values, Progress: func(float64) {}})
	if err != nil {
		tb.Fatalf("%s: %v", variant.ID, err)
	}
	if work.Close == nil {
		work.Close = func() {}
	}
	return work
}
