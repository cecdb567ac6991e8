package engine

import (
	"cmp"
	"time"

	"benchpad/internal/result"
)

// An effort is what a mode spends on a run. A run is made of sets: each has a fresh runner
// for every variant that is still being measured.
type effort struct {
	// Every variant is in fewestSets sets, in soundSets if they fit in the budget, and in wantedSets if they fit in the usual time.
	fewestSets, soundSets, wantedSets int
	usual                             allowance
	// After those, sets go on for the variants whose intervals are wider than precision, up to the budget.
	precision float64
	budget    allowance
	// isHurried, once the usual time is up, makes do with intervals of twice that width.
	isHurried bool
	// roundsEach is the least time that a set's rounds have for each variant.
	roundsEach time.Duration
	// mostRounds, in a set, keeps a result small enough to share.
	mostRounds int
	layouts    int
	// warmUp is the least time that each runner works before it is timed, in a browser.
	warmUp time.Duration
}

// An allowance is a time for each variant, within limits for the whole run.
type allowance struct{ each, least, most time.Duration }

func (a allowance) of(variants int) time.Duration {
	total := max(a.least, a.each*time.Duration(variants))
	return min(total, cmp.Or(a.most, total))
}

var efforts = map[result.Mode]effort{
	result.Quick: {
		fewestSets: 1, wantedSets: 3, usual: allowance{least: 2 * time.Second},
		precision: 0.03, budget: allowance{least: 2 * time.Second},
		roundsEach: 40 * time.Millisecond, mostRounds: 12, layouts: 3, warmUp: 40 * time.Millisecond,
	},
	result.Default: {
		fewestSets: 2, soundSets: 3, wantedSets: 6, usual: allowance{each: 600 * time.Millisecond, least: 1200 * time.Millisecond},
		precision: 0.03, budget: allowance{each: 3 * time.Second},
		roundsEach: 50 * time.Millisecond, mostRounds: 12, layouts: 5, warmUp: 50 * time.Millisecond,
	},
	result.Thorough: {
		fewestSets: 5, wantedSets: 12, usual: allowance{least: 35 * time.Second},
		precision: 0.01, budget: allowance{each: 6 * time.Second, least: 35 * time.Second},
		roundsEach: 200 * time.Millisecond, mostRounds: 12, layouts: 12, warmUp: 250 * time.Millisecond,
	},
}

const (
	// fewestRounds is what a 95% interval of a median needs.
	fewestRounds = 6
	// longestScenario is how long a reader waits for a scenario's answer in the default mode.
	longestScenario = 4500 * time.Millisecond
	// nativeWarmUp has only the caches and the heap to fill.
	nativeWarmUp = 10 * time.Millisecond
)

// effort is the mode's, with the job's own precision.
func (p *Plan) effort() effort {
	e := efforts[p.Mode]
	e.precision = cmp.Or(p.Precision, e.precision)
	e.isHurried = !p.isCode && p.Precision == 0 && p.BudgetMs == 0
	if !p.isCode && p.Mode == result.Default {
		e.usual.most, e.soundSets = longestScenario, e.fewestSets
		if p.Sweep != nil {
			// A short sweep should fit in a link.
			e.wantedSets, e.mostRounds = 4, fewestRounds
		}
	}
	return e
}

// ownBudget is the mode's, unless a scenario's input is declared to need more.
func (p *Plan) ownBudget(isWasm bool) time.Duration {
	return max(p.effort().budget.of(len(p.measurable())), p.fewestSetsTime(isWasm))
}
