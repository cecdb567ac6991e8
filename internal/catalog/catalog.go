// Package catalog lists the scenarios of this build: those of benchpad/scenarios/all and, with the build tag
// probes, those of package probes.
package catalog

import (
	"slices"

	"benchpad/scenarios/all"
)

// Scenarios holds the built-in scenarios and, under the build tag "probes",
// the ones that test and benchmark Benchpad itself.
var Scenarios = slices.Concat(all.Scenarios, extra)
