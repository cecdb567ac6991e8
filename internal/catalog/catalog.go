// Package catalog says which scenarios this build can run.
package catalog

import (
	"slices"

	"benchpad/scenarios/all"
)

// Scenarios holds the built-in scenarios and, under the build tag "probes",
// the ones that test and benchmark Benchpad itself.
var Scenarios = slices.Concat(all.Scenarios, extra)
