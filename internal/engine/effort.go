package engine

import (
	"time"

	"benchpad/internal/result"
)

// An effort is what a mode spends on a run.
type effort struct {
	// repeats is how many times the whole measurement is made, with fresh runners.
	repeats int
	// warmUp is the least time that each runner works before it is timed.
	warmUp time.Duration
	// batch is the shortest batch, where the clock allows it.
	batch time.Duration
	// After minRounds, a group ends once every ratio is known to within precision,
	// or the budget for its rounds is spent.
	minRounds int
	precision float64
	budget    time.Duration
}

var efforts = map[result.Mode]effort{
	result.Quick: {
		repeats: 1, warmUp: 50 * time.Millisecond, batch: 2 * time.Millisecond,
		minRounds: 8, precision: 0.03, budget: 800 * time.Millisecond,
	},
	result.Default: {
		repeats: 1, warmUp: 100 * time.Millisecond, batch: 3 * time.Millisecond,
		minRounds: 15, precision: 0.01, budget: 2800 * time.Millisecond,
	},
	result.Thorough: {
		repeats: 5, warmUp: 250 * time.Millisecond, batch: 5 * time.Millisecond,
		minRounds: 15, precision: 0.005, budget: 3 * time.Second,
	},
}

const (
	// fewestRounds is what a 95% interval of a median needs.
	fewestRounds = 6
	// mostRounds keeps a result small enough to share.
	mostRounds = 100
	// overrun is how many budgets very slow rounds may take to reach minRounds.
	overrun = 8

	// timerStepsPerBatch keeps the clock's rounding under 2% of a sample.
	timerStepsPerBatch = 50
	coarseTimerStep    = 500 * time.Microsecond
)

// batchNs is the shortest batch on a clock with this step.
func (e effort) batchNs(timerStepNs float64) float64 {
	return max(float64(e.batch), timerStepsPerBatch*timerStepNs)
}

// roundsLeft is how many more rounds a group has time for, at its pace so far.
func (e effort) roundsLeft(rounds int, spent time.Duration) int {
	fitting := func(limit time.Duration) int { return int(limit * time.Duration(rounds) / max(spent, 1)) }
	least := max(fewestRounds, min(e.minRounds, fitting(overrun*e.budget)))
	return max(least, min(mostRounds, fitting(e.budget))) - rounds
}
