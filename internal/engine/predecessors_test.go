package engine

import (
	"testing"

	"benchpad/internal/runner/protocol"
)

func TestATrialThatOtherProgramsSlowedIsNoSignOfAPredecessor(t *testing.T) {
	of := func(timedNs, cpuNs float64) stretch {
		return stretch{Timing: protocol.Timing{Passes: 1000, TimedNs: timedNs, CPUNs: cpuNs}}
	}
	for _, c := range []struct {
		name         string
		trial, pilot stretch
		waits, want  bool
	}{
		{"a busy machine", of(50e6, 20e6), of(20e6, 20e6), false, false},
		{"more work", of(50e6, 50e6), of(20e6, 20e6), false, true},
		{"a longer wait", of(50e6, 1e6), of(20e6, 1e6), true, true},
		{"a browser, which has no CPU clock", of(50e6, 0), of(20e6, 0), false, true},
	} {
		if got := (&row{waits: c.waits}).differ(c.trial, c.pilot, 1.5); got != c.want {
			t.Errorf("%s: differ is %v", c.name, got)
		}
	}
}
