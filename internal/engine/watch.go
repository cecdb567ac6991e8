package engine

import (
	"math"
	"slices"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/result"
	"benchpad/internal/stats"
)

const (
	// loopTimerSteps times a loop well enough to see a drift.
	loopTimerSteps = 10
	shortestLoop   = time.Millisecond
	loopWarmUp     = 10 * time.Millisecond
	driftLimit     = 0.15
	// Optimised, a turn of the empty loop takes well under this part of a reference turn.
	unoptimisedShare = 0.5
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
	w.host.turnNs(gauge.Empty, loopWarmUp)
	w.host.turnNs(gauge.Reference, loopWarmUp)
}

func (w *machineWatch) addRound(referenceNs float64) { w.reference = append(w.reference, referenceNs) }

// end times the empty loop last, when a browser has had every chance to optimise it.
func (w *machineWatch) end() {
	if len(w.reference) == 0 {
		return
	}
	emptyNs := min(w.loopNs(gauge.Empty), w.loopNs(gauge.Empty), w.loopNs(gauge.Empty))
	w.log.run.EmptyLoopNs = emptyNs
	if w.host.Machine.IsWasm() && emptyNs > unoptimisedShare*slices.Min(w.reference) {
		w.log.warn(result.Unoptimised)
	}
	if math.Abs(math.Log(stats.Trend(w.reference))) > driftLimit {
		w.log.warn(result.Drift)
	}
}
