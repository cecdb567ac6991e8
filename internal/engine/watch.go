package engine

import (
	"math"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/result"
	"benchpad/internal/stats"
)

const (
	// loopTimerSteps times a loop well enough to see a drift.
	loopTimerSteps = 10
	shortestLoop   = time.Millisecond
	loopWarmUp     = 5 * time.Millisecond
	driftLimit     = 0.15
	// A call takes about half a reference turn in optimised code, and two or three otherwise.
	unoptimisedCall = 1.6
	// On a busy machine a browser's optimiser is late, so a slow call is tried again for this long.
	optimiserGrace = 300 * time.Millisecond
)

// A machineWatch times loops of known work between rounds, to notice a machine
// that changes speed or does not optimise.
type machineWatch struct {
	host      Host
	log       *record
	reference []float64
}

func (w *machineWatch) loopNs(loop gauge.Loop) float64 {
	return w.host.turnNs(loop, max(shortestLoop, time.Duration(loopTimerSteps*w.log.timerStepNs())))
}

func (w *machineWatch) referenceNs() float64 { return w.loopNs(gauge.Reference) }

func (w *machineWatch) begin() {
	for _, loop := range []gauge.Loop{gauge.Empty, gauge.Reference, gauge.Calls} {
		w.host.turnNs(loop, loopWarmUp)
	}
}

func (w *machineWatch) addRound(referenceNs float64) { w.reference = append(w.reference, referenceNs) }

// end times the other loops last, when a browser has had every chance to optimise them.
func (w *machineWatch) end() {
	if len(w.reference) == 0 {
		return
	}
	bestNs := func(loop gauge.Loop) float64 { return min(w.loopNs(loop), w.loopNs(loop), w.loopNs(loop)) }
	w.log.run.EmptyLoopNs = bestNs(gauge.Empty)
	areCallsSlow := func() bool { return bestNs(gauge.Calls) > unoptimisedCall*stats.Median(w.reference).Value }
	if w.host.Machine.IsWasm() && areCallsSlow() {
		if w.host.turnNs(gauge.Calls, optimiserGrace); areCallsSlow() {
			w.log.warn(result.Unoptimised)
		}
	}
	if math.Abs(math.Log(stats.Trend(w.reference))) > driftLimit {
		w.log.warn(result.Drift)
	}
}
