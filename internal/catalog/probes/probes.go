// Package probes has scenarios whose right result is known in advance: twins, planted differences, garbage and
// faults. The tests and make bench use them to check Benchpad itself. They are not in a release.
package probes

import (
	"benchpad/internal/runner/clock"
	"benchpad/scenarios"
)

// Scenarios lists every probe.
var Scenarios = scenarios.List{Twins, Garbage, Faults, Slopes, Planted}

const opsPerPass = 1000

// steady is a workload that neither allocates nor varies, and then does extra.
func steady(extra func()) scenarios.Workload {
	var state uint64
	pass := func() {
		state = clock.Chain(state, opsPerPass)
		extra()
	}
	return scenarios.Workload{Ops: opsPerPass, Pass: pass, Checksum: func() uint64 { return state }}
}
