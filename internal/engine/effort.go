package engine

import (
	"time"

	"benchpad/internal/protocol"
	"benchpad/internal/result"
)

// An effort is what a mode spends on a run.
type effort struct {
	// budget is the time that a whole run aims for, unless budgetEach for each variant comes to less.
	budget, budgetEach time.Duration
	// repeats is how many times the measurement is made, with fresh runners.
	// Unless mustRepeat is set, it is made only as often as fits in the budget.
	repeats    int
	mustRepeat bool
	// warmUp is the least time that each runner works before it is timed.
	warmUp time.Duration
	// batch is the shortest batch, where the clock allows it.
	batch time.Duration
	// minRounds counts the rounds of all repeats. After its share of them, a
	// group ends once every ratio is known to within precision.
	minRounds int
	precision float64
	// maxSamples counts those of all variants, and keeps a result small enough to share.
	maxSamples int
	// pointRounds, if set, does the same for a sweep: it is the most rounds of each point.
	pointRounds int
}

var efforts = map[result.Mode]effort{
	result.Quick: {
		budget: 2 * time.Second, repeats: 1,
		warmUp: 40 * time.Millisecond, batch: 2 * time.Millisecond,
		minRounds: 12, precision: 0.03, maxSamples: 300,
	},
	result.Default: {
		budget: 4500 * time.Millisecond, budgetEach: 600 * time.Millisecond, repeats: 3,
		warmUp: 80 * time.Millisecond, batch: 2 * time.Millisecond,
		minRounds: 20, precision: 0.01, maxSamples: 800, pointRounds: 30,
	},
	result.Thorough: {
		budget: 35 * time.Second, repeats: 5, mustRepeat: true,
		warmUp: 250 * time.Millisecond, batch: 3 * time.Millisecond,
		minRounds: 100, precision: 0.005, maxSamples: 4000,
	},
}

const (
	// fewestRounds is what a 95% interval of a median needs.
	fewestRounds = 6
	// longestRounds is how long a group's very slow rounds may take to reach minRounds.
	longestRounds = 30 * time.Second

	// timerStepsPerBatch keeps the clock's rounding under 2% of a sample.
	timerStepsPerBatch = 50
	coarseTimerStep    = 500 * time.Microsecond
)

// of gives a runner that needs longer batches its own.
func (e effort) of(ready protocol.Ready) effort {
	e.batch = max(e.batch, time.Duration(ready.LeastBatchNs))
	return e
}

// batchNs is the shortest batch on a clock with this step.
func (e effort) batchNs(timerStepNs float64) float64 {
	return max(float64(e.batch), timerStepsPerBatch*timerStepNs)
}

// A schedule divides an effort among the groups of a run.
type schedule struct {
	repeats int
	// minRounds and maxRounds hold for each group.
	minRounds, maxRounds int
}

// schedule takes how long the first group took to prepare, and how long its batches will take.
func (e effort) schedule(variants, groups int, preparing, batches time.Duration) schedule {
	minRounds := func(repeats int) int { return max(fewestRounds, (e.minRounds+repeats-1)/repeats) }
	// Messages and drawing add about a third to a round.
	shortestGroup := func(repeats int) time.Duration { return preparing + time.Duration(minRounds(repeats))*batches*4/3 }
	s := schedule{repeats: e.repeats}
	for !e.mustRepeat && s.repeats > 1 && time.Duration(s.repeats*groups)*shortestGroup(s.repeats) > e.budget {
		s.repeats--
	}
	s.minRounds = minRounds(s.repeats)
	s.maxRounds = max(s.minRounds, e.maxSamples/(max(1, variants)*s.repeats))
	return s
}

// roundsBudget is a prepared group's fair share of the time that the run has left.
func (e effort) roundsBudget(spent, preparing time.Duration, groupsLeft int) time.Duration {
	return (e.budget-spent+preparing)/time.Duration(groupsLeft) - preparing
}

// roundsLeft is how many more rounds a group has time for, at its pace so far.
func (s schedule) roundsLeft(rounds int, spent, budget time.Duration) int {
	fitting := func(limit time.Duration) int { return int(limit * time.Duration(rounds) / max(spent, 1)) }
	least := max(fewestRounds, min(s.minRounds, fitting(longestRounds)))
	return max(least, min(s.maxRounds, fitting(budget))) - rounds
}
