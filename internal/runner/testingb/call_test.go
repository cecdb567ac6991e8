package testingb

import (
	"testing"
	"time"
)

func TestOnlyTheStopsOfALoopCount(t *testing.T) {
	stopping := func(stops func(n int) int) Benchmark {
		return Benchmark{Run: func(call Call) Reading {
			for range stops(call.N) + 1 {
				call.OnTimer(Started)
				call.OnTimer(Stopped)
			}
			return Reading{N: call.N, Timed: time.Microsecond}
		}}
	}
	inEach, around := stopping(func(n int) int { return n }), stopping(func(int) int { return 2 })
	for name, c := range map[string]struct {
		caller caller
		calls  []int
		want   int
	}{
		"a set-up and a clean-up":       {caller{benchmark: around}, []int{100}, 0},
		"two passes after the trial":    {caller{benchmark: inEach, stopsInLoop: true}, []int{2}, 2},
		"two passes after a longer one": {caller{benchmark: inEach}, []int{3, 2}, 2},
	} {
		var stops int
		for _, n := range c.calls {
			_, timing := c.caller.call(n, false, nil)
			stops = timing.Stops
		}
		if stops != c.want {
			t.Errorf("%s: %d stops, want %d", name, stops, c.want)
		}
	}
}
