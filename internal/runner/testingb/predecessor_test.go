package testingb

import (
	"slices"
	"testing"
	"time"
)

func TestAPredecessorGrowsItsN(t *testing.T) {
	for name, c := range map[string]struct {
		most  int
		timed func(n, lastN int) int
		want  []int
	}{
		"one iteration": {1, func(n, _ int) int { return n }, []int{1}},
		"steady":        {1e8, func(n, _ int) int { return 12 * n }, []int{1e6, 1e7, 1e8}},
		"slow until a call has sized its work": {1e8, func(n, lastN int) int {
			if lastN == 0 {
				return 120 * n
			}
			return 12 * n
		}, []int{1e6, 1e7, 1e8}},
		"quadratic": {1e6, func(n, _ int) int { return n * n / 10 }, []int{1e4, 1e5}},
	} {
		calls := []int{0}
		precede(Benchmark{Run: func(call Call) Reading {
			calls = append(calls, call.N)
			return Reading{N: call.N, Timed: time.Duration(c.timed(call.N, calls[len(calls)-2]))}
		}}, c.most)
		if !slices.Equal(calls[1:], c.want) {
			t.Errorf("%s: called with %v, want %v", name, calls[1:], c.want)
		}
	}
}

func TestAPredecessorWithALoopIsCalledOnce(t *testing.T) {
	var ends []int
	precede(Benchmark{Run: func(call Call) (sofar Reading) {
		for more := call.N; more > 0; more = call.OnPause(sofar) {
			sofar.N, sofar.Timed = sofar.N+more, sofar.Timed+time.Duration(more)
		}
		ends = append(ends, sofar.N)
		return sofar
	}}, 5000)
	if !slices.Equal(ends, []int{5000}) {
		t.Errorf("its calls ended at %v", ends)
	}
}
