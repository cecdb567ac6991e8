package engine

import (
	"testing"

	"benchpad/internal/runner/protocol"
)

// repeated makes ten turns like this one, after one that was all set-up, and the timing that their runner would send.
func repeated(turn Usage) ([]Usage, protocol.Timing) {
	turns := []Usage{{CPUNs: 8, BusiestNs: 4, WallNs: 4, CPUClockNs: 8, WasAsleep: true}}
	for range 10 {
		turn.CPUClockNs = turns[len(turns)-1].CPUClockNs + turn.CPUNs
		turns = append(turns, turn)
	}
	return turns, protocol.Timing{Passes: 1, TimedNs: 1000, CPUNs: 10 * turn.CPUNs, CPUClockNs: turn.CPUClockNs}
}

func TestAFrozenRunnersTimeIsWhatItWouldTakeAlone(t *testing.T) {
	for name, c := range map[string]struct {
		turn   Usage
		wantNs float64
		waits  bool
	}{
		"one thread":                      {Usage{CPUNs: 4, BusiestNs: 4, WallNs: 4}, 40, false},
		"one thread, on half a CPU":       {Usage{CPUNs: 2, BusiestNs: 2, QueuedNs: 2, WallNs: 4}, 20, false},
		"one thread, on a CPU that stops": {Usage{CPUNs: 2, BusiestNs: 2, WallNs: 4}, 20, false},
		"one thread, and an idle one":     {Usage{CPUNs: 4.2, StirredNs: 0.2, BusiestNs: 4, WallNs: 4.2}, 40, false},
		"with the collector beside it":    {Usage{CPUNs: 5, BusiestNs: 4, WallNs: 4}, 40, false},
		"two threads, on half a CPU each": {Usage{CPUNs: 4, BusiestNs: 2, QueuedNs: 4, WallNs: 4}, 20, false},
		"asleep half the time":            {Usage{CPUNs: 2, BusiestNs: 2, WallNs: 4, WasAsleep: true}, 20, true},
	} {
		turns, timing := repeated(c.turn)
		if near(t, name, new(unfrozen(turns, timing).TimedNs), c.wantNs, 1e-9); waitsIn(turns, timing) != c.waits {
			t.Errorf("%s: it waits: %t", name, !c.waits)
		}
	}
}

func TestAWholeCallLosesOnlyTheTimeThatItQueued(t *testing.T) {
	usage := Usage{CPUNs: 1, BusiestNs: 1, QueuedNs: 1, WallNs: 10}
	near(t, "the time of work", new(usage.ownNs(protocol.Timing{TimedNs: 10, CPUNs: 1}, 0)), 9, 1e-9)
	near(t, "the time of a sleep", new(usage.ownNs(protocol.Timing{TimedNs: 10}, 0)), 10, 1e-9)
	twoThreads := Usage{CPUNs: 12, BusiestNs: 7, QueuedNs: 4, WallNs: 10}
	near(t, "the time of threads that queue beside an idle CPU", new(twoThreads.ownNs(protocol.Timing{TimedNs: 10, CPUNs: 12}, 8)), 10, 1e-9)
}
