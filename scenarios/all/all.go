// Package all lists the built-in scenarios.
package all

import (
	"benchpad/scenarios"
	"benchpad/scenarios/closures"
	"benchpad/scenarios/diff"
	"benchpad/scenarios/events"
	"benchpad/scenarios/pipeline"
	"benchpad/scenarios/setter"
	"benchpad/scenarios/state"
)

// Scenarios holds every built-in scenario, in the order of the home page.
var Scenarios = scenarios.List{
	events.Scenario,
	setter.Scenario,
	closures.Scenario,
	state.Scenario,
	pipeline.Scenario,
	diff.Scenario,
}
