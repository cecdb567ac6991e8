package probes

import (
	"benchpad/internal/runner/clock"
	"benchpad/scenarios"
)

// PlantedSteps is the length of each variant's chain, and so gives the true ratios. The first is the baseline.
var PlantedSteps = []struct {
	ID    string
	Steps int
}{{"Base", 1000}, {"Same", 1000}, {"Plus5", 1050}, {"Plus10", 1100}}

// Planted runs one chain of dependent arithmetic for different numbers of steps.
var Planted = &scenarios.Scenario{
	ID: "planted", Version: 1, Title: "Planted", Operation: "chain",
	Question: "Are differences of a known size found?",
	Variants: plantedVariants(),
}

func plantedVariants() (variants []scenarios.Variant) {
	for _, planted := range PlantedSteps {
		setUp := func(scenarios.Input) (scenarios.Workload, error) {
			var state uint64
			pass := func() { state = clock.Chain(state, planted.Steps) }
			// They do different work on purpose.
			return scenarios.Workload{Ops: 1, Pass: pass, Checksum: func() uint64 { return 1 }}, nil
		}
		variants = append(variants, scenarios.Variant{ID: planted.ID, Summary: "a chain", Setup: setUp})
	}
	return variants
}
