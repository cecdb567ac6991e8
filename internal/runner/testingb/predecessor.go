package testingb

import "time"

// precede runs a benchmark that comes before the chosen one, up to this N or for about as long as go test would.
// N grows in steps, since RunParallel sizes its work by the last call, and the time may grow faster than N.
func precede(b Benchmark, most int) {
	const growth = 10
	next := func(last Reading) int {
		if last.N >= most || last.failure() != "" {
			return 0
		}
		return min(most, growth*last.N, grow(last.N, float64(last.Timed), time.Second))
	}
	for n, isLoop := max(1, most/growth/growth), false; n > 0 && !isLoop; {
		last := b.Run(Call{N: n, Collects: n > 1, OnPause: func(sofar Reading) int {
			isLoop = true
			return max(0, next(sofar)-sofar.N)
		}})
		// A benchmark may change b.N.
		last.N = n
		n = next(last)
	}
}
