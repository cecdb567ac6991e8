package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"benchpad/scenarios"
	"benchpad/scenarios/all"
)

// The input of setter and of state has a fixed size.
var scaledInputs = []struct {
	scenario, param string
	size            int
}{{"events", "events", 300_000}, {"closures", "objects", 500}, {"pipeline", "depth", 20}, {"diff", "rows", 1000}}

// scaling gives the worst variant's growth, for ten times the input.
func scaling() []finding {
	var findings []finding
	for _, input := range scaledInputs {
		scenario := must(all.Scenarios.Find(input.scenario))
		var timeGrowth, memoryGrowth float64
		for _, variant := range scenario.Variants {
			at := func(size int) (float64, float64) {
				return setUpCost(variant, must(scenario.Resolve(map[string]string{input.param: fmt.Sprint(size)})))
			}
			var timeRatios, memoryRatios []float64
			for range 7 {
				smallSeconds, smallBytes := at(input.size)
				largeSeconds, largeBytes := at(10 * input.size)
				timeRatios, memoryRatios = append(timeRatios, largeSeconds/smallSeconds), append(memoryRatios, largeBytes/smallBytes)
			}
			timeGrowth, memoryGrowth = max(timeGrowth, median(timeRatios)), max(memoryGrowth, median(memoryRatios))
		}
		findings = append(findings, finding{
			fmt.Sprintf("%s: set-up for 10× the %s", input.scenario, input.param),
			fmt.Sprintf("%.1f× the time, %.1f× the memory", timeGrowth, memoryGrowth),
			"about 10× (12×)", max(timeGrowth, memoryGrowth) <= 12,
		})
	}
	return findings
}

// setUpCost counts every byte that is allocated, whether it is kept or not.
func setUpCost(variant scenarios.Variant, values scenarios.Values) (seconds, bytes float64) {
	var before, after runtime.MemStats
	// So that each size starts from the same empty heap, with no pages at hand.
	debug.FreeOSMemory()
	runtime.ReadMemStats(&before)
	start := time.Now()
	work := must(variant.Setup(scenarios.Input{Values: values, Progress: func(float64) {}}))
	seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	if work.Close != nil {
		work.Close()
	}
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}
