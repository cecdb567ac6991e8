package testingb

import (
	"maps"
	"time"

	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
)

const (
	trialLength = 20 * time.Millisecond
	// A trial also ends once its calls have grown by longestTrial, whatever their timer says.
	longestTrial = 300 * time.Millisecond
)

// try runs a benchmark as go test -benchtime=20ms would, and fills in what that shows. It returns the last call.
func (h *Harness) try(b Benchmark, found *protocol.Benchmark) (last Reading, mistake string) {
	c, endWatch := &caller{benchmark: b}, h.watchGoroutines()
	var first protocol.Timing
	var firstTook time.Duration
	for n := 1; n > 0; {
		// Each call has the whole time limit to itself.
		h.send(protocol.Reply{Progress: new(float64)})
		h.guard.arm(h.request.LimitNs)
		var loop, rest protocol.Timing
		c.onTick = func(Timer) int { return max(1, n/4) }
		last, rest = c.call(n, !h.isTidy, func(_ Reading, turn protocol.Timing) int {
			loop.Add(turn)
			if c.mistake != "" {
				return 0
			}
			return max(0, grow(loop.Passes, loop.SpanNs(), trialLength)-loop.Passes)
		})
		found.Trial = loop
		found.Trial.Add(rest)
		took := clock.Now() - c.began
		if n == 1 {
			first, firstTook = found.Trial, took
		}
		if loop.Passes > 0 || last.HasSub || last.failure() != "" || last.Skipped || last.hasNoTime() || c.mistake != "" {
			break
		}
		n = c.nextN(n, first, found.Trial, took-firstTook)
	}
	seen := endWatch()
	found.UsesClock, found.IsConcurrent = seen.sleeper, seen.helper || last.IsParallel
	found.CanYield = c.ticks >= min(last.N, 3) && !last.InLoop
	if len(found.Trial.Metrics) > 0 && !last.HasSub && last.failure() == "" && !last.hasNoTime() {
		// Counts come out the same for the same N, and times do not.
		found.UsesClock = found.UsesClock || found.Trial.TimedNs > float64(longestTrial) ||
			!maps.Equal(found.Trial.Metrics, b.Run(Call{N: last.N}).metrics())
	}
	return last, c.mistake
}

// grow returns the N that should take a little over the goal, or none if this one was enough.
func grow(n int, tookNs float64, goal time.Duration) int {
	const mostGrowth = 100
	if tookNs >= float64(goal) || n >= protocol.MostPasses {
		return 0
	}
	return int(min(float64(n)*min(1.2*float64(goal)/max(1, tookNs), mostGrowth)+1, protocol.MostPasses))
}

// nextN is for a b.N loop, whose last call took so much longer than its first.
func (c *caller) nextN(n int, first, last protocol.Timing, longer time.Duration) int {
	// A call that has stopped its timer for good is still timed for a moment.
	const moment = 20e3
	switch {
	case longer >= longestTrial && !c.stopsInLoop && last.TimedNs <= 2*first.TimedNs+moment+2*clock.TimerStepNs() && last.TimedNs < float64(trialLength):
		c.blame("has its timer stopped while it loops: call StartTimer before the loop")
		return 0
	case n >= protocol.MostPasses && last.SpanNs() < float64(trialLength) && last.Metrics["ns/op"] == 0:
		c.blame("takes the same time for any number of iterations: it needs a loop, such as for b.Loop() { … }")
	case n == 1 && c.hasStopped && last.TimedNs < float64(trialLength):
		// Three iterations tell whether that is a stop in each.
		return 3
	}
	return min(grow(n, last.SpanNs(), trialLength), grow(n, float64(longer), longestTrial))
}
