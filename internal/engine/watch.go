package engine

import (
	"math"
	"time"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
	"benchpad/internal/runner/clock"
)

const (
	// loopTimerSteps times a loop well enough to see a drift.
	loopTimerSteps = 10
	shortestLoop   = 100 * time.Microsecond
	longestLoop    = 5 * time.Millisecond
	loopWarmUp     = 5 * time.Millisecond
	driftLimit     = 0.15
	// A machine is busy if it takes a long loop busyShare longer than short ones.
	busyShare = 0.15
	// A call takes about half a reference turn in optimised code, and two or three otherwise.
	unoptimisedCall = 1.6
	// On a busy machine a browser's optimiser is late, so a slow call is tried again for this long.
	optimiserGrace = 300 * time.Millisecond
)

// A machineWatch times loops of known work in every round, to notice a machine that changes
// speed, interrupts or does not optimise, and a variant that does no more than an empty loop.
type machineWatch struct {
	host   Host
	log    *record
	rounds []loopTimes
}

// loopTimes holds the times of one turn of each loop.
type loopTimes struct {
	emptyNs, pacedNs, referenceNs float64
	// long is the reference loop again, for as long as a variant's turn.
	longNs float64
	long   time.Duration
}

func (w *machineWatch) shortest() time.Duration {
	return max(shortestLoop, time.Duration(loopTimerSteps*w.log.timerStepNs()))
}

func (w *machineWatch) loopNs(loop clock.Loop) float64 { return w.host.turnNs(loop, w.shortest()) }

func (w *machineWatch) begin() {
	if len(w.rounds) == 0 {
		for _, loop := range []clock.Loop{clock.Empty, clock.EmptyPaced, clock.Reference, clock.Calls} {
			w.host.turnNs(loop, loopWarmUp)
		}
	}
}

func (w *machineWatch) timeLoops(turn time.Duration) loopTimes {
	times := loopTimes{emptyNs: w.loopNs(clock.Empty), referenceNs: w.loopNs(clock.Reference)}
	if w.log.plan.isCode {
		times.pacedNs = w.loopNs(clock.EmptyPaced)
	}
	if times.longNs = times.referenceNs; turn > w.shortest() && w.shortest() < longestLoop {
		start := w.host.now()
		times.longNs = w.host.turnNs(clock.Reference, min(turn, longestLoop))
		times.long = w.host.now().Sub(start)
	}
	return times
}

func (w *machineWatch) addRound(times loopTimes) {
	w.rounds = append(w.rounds, times)
	long := float64(times.long)
	w.log.machineTail.add(long, long*min(1, times.referenceNs/times.longNs))
	w.log.run.EmptyLoopNs = stats.Midmean(w.all(func(t loopTimes) float64 { return t.emptyNs }))
	w.log.pacedLoopNs = stats.Midmean(w.all(func(t loopTimes) float64 { return t.pacedNs }))
}

func (w *machineWatch) all(pick func(loopTimes) float64) []float64 {
	values := make([]float64, len(w.rounds))
	for i, times := range w.rounds {
		values[i] = pick(times)
	}
	return values
}

func (w *machineWatch) bestNs(loop clock.Loop) float64 {
	return min(w.loopNs(loop), w.loopNs(loop), w.loopNs(loop))
}

// isBusy reports whether other programs take the processor now, or have been seen to in this run.
func (w *machineWatch) isBusy() bool {
	w.lookForLoad()
	return w.log.wasBusy
}

func (w *machineWatch) lookForLoad() {
	w.log.wasBusy = w.log.wasBusy || w.host.turnNs(clock.Reference, longCall) > (1+busyShare)*w.bestNs(clock.Reference)
}

// conclude times calls last, when a browser has had every chance to optimise them.
func (w *machineWatch) conclude() {
	if len(w.rounds) == 0 {
		return
	}
	reference := w.all(func(t loopTimes) float64 { return t.referenceNs })
	areCallsSlow := func() bool { return w.bestNs(clock.Calls) > unoptimisedCall*stats.Midmean(reference) }
	if w.host.Machine.IsWasm() && areCallsSlow() {
		if w.host.turnNs(clock.Calls, optimiserGrace); areCallsSlow() {
			w.log.warn(result.Unoptimised)
		}
	}
	if math.Abs(math.Log(stats.Trend(reference))) > driftLimit && !w.log.run.DisturbsItself() {
		w.log.warn(result.Drift)
	}
}
