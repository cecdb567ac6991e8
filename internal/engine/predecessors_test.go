package engine

import (
	"testing"

	"benchpad/internal/runner/protocol"
)

type fixedAccount struct {
	Freezer
	usage Usage
}

func (f fixedAccount) Account() Usage { return f.usage }

func TestATrialDiffersByItsOwnTimeAndNotByWhatOtherProgramsTook(t *testing.T) {
	pilot := stretch{Timing: protocol.Timing{Passes: 1000, TimedNs: 20e6, CPUNs: 20e6}}
	for _, c := range []struct {
		name  string
		cpuNs float64
		usage Usage
		want  bool
	}{
		{"a busy machine", 20e6, Usage{WallNs: 60e6, CPUNs: 30e6, QueuedNs: 30e6}, false},
		{"more work", 40e6, Usage{WallNs: 60e6, CPUNs: 60e6}, true},
		{"the same work, and a wait", 20e6, Usage{WallNs: 60e6, CPUNs: 30e6}, true},
		{"a wait, with the account of another moment", 20e6, Usage{WallNs: 2e6, CPUNs: 1e6, QueuedNs: 1e6}, true},
	} {
		found := protocol.Benchmark{Trial: protocol.Timing{Passes: 1000, TimedNs: 40e6, CPUNs: c.cpuNs}}
		(&remote{freezer: fixedAccount{usage: c.usage}}).discountQueueing(protocol.Finding{Left: &found})
		if got := new(row).differ(stretch{Timing: found.Trial}, pilot, 1.5); got != c.want {
			t.Errorf("%s: differ is %v", c.name, got)
		}
	}
}
