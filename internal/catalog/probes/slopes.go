package probes

import (
	"benchpad/internal/runner/clock"
	"benchpad/scenarios"
)

const fixedSteps = 100

var steps = scenarios.Count{Name: "steps", Label: "Steps", Default: 10, Min: 1, Max: 1000, Help: "The length of the growing chain."}

// Slopes has two variants whose times cross at a known value.
var Slopes = &scenarios.Scenario{
	ID: "slopes", Version: 1, Title: "Slopes", Operation: "chain",
	Question: "Does a sweep find where two lines cross?",
	Params:   []scenarios.Param{steps},
	Metrics:  []scenarios.Metric{{Name: "steps-taken", Label: "Steps taken", Help: "The length of the chain."}},
	Variants: []scenarios.Variant{
		{ID: "fixed", Summary: "always 100 steps", Setup: chainOf(func(scenarios.Values) int { return fixedSteps })},
		{ID: "growing", Summary: "as many steps as are set", Setup: chainOf(steps.In)},
	},
}

func chainOf(length func(scenarios.Values) int) func(scenarios.Input) (scenarios.Workload, error) {
	const chainsPerPass = 100
	return func(in scenarios.Input) (scenarios.Workload, error) {
		var state uint64
		steps := length(in.Values)
		return scenarios.Workload{
			Ops:  chainsPerPass,
			Pass: func() { state = clock.Chain(state, chainsPerPass*steps) },
			// The two do different work on purpose, so there is nothing to compare.
			Checksum: func() uint64 { return 0 },
			Measure:  func() map[string]float64 { return map[string]float64{"steps-taken": float64(steps)} },
		}, nil
	}
}
