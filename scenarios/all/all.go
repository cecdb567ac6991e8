// Package all lists the built-in scenarios.
package all

import (
	"benchpad/scenarios"
	"benchpad/scenarios/events"
)

// Scenarios holds every built-in scenario, in the order of the home page.
var Scenarios = scenarios.List{
	events.Scenario,
}
