package engine

import (
	"time"

	"benchpad/internal/result"
)

// An effort is what a mode spends on a run.
type effort struct {
	// Rounds go on while an interval is wider than precision, up to the budget. usual is what that tends to take.
	fewestRounds  int
	precision     float64
	usual, budget allowance
	// Rows that are known to within rough get less of the budget, if there are many.
	rough float64
	// long is the length of each variant's first stretch, and short that of its later ones if the time does not move with N.
	long, short time.Duration
	// warmUp is the least time that each runner works before it is timed, in a browser.
	warmUp time.Duration
}

// An allowance is a time for each variant, and the least for a whole run.
type allowance struct{ each, least time.Duration }

func (a allowance) of(variants int) time.Duration {
	return max(a.least, a.each*time.Duration(variants))
}

var efforts = map[result.Mode]effort{
	result.Quick: {
		fewestRounds: 1, precision: 0.03, usual: allowance{least: 2 * time.Second}, budget: allowance{least: 2 * time.Second},
		long: 150 * time.Millisecond, short: 50 * time.Millisecond, warmUp: 40 * time.Millisecond,
	},
	result.Default: {
		fewestRounds: 3, precision: 0.03, usual: allowance{each: 1500 * time.Millisecond}, budget: allowance{each: 3 * time.Second}, rough: 0.05,
		long: 400 * time.Millisecond, short: 150 * time.Millisecond, warmUp: 50 * time.Millisecond,
	},
	result.Thorough: {
		fewestRounds: 8, precision: 0.01, usual: allowance{each: 7 * time.Second}, budget: allowance{each: 12 * time.Second, least: 35 * time.Second},
		long: goTestLength, short: 400 * time.Millisecond, warmUp: 250 * time.Millisecond,
	},
}

// effort is the mode's, with the job's own precision. A finer one needs more time.
func (p *Plan) effort(isWasm bool) effort {
	e, thorough := efforts[p.Mode], efforts[result.Thorough]
	if p.Gate != nil && p.Mode == result.Quick {
		// Its stretches would miss a cost that comes rarely.
		e = efforts[result.Default]
	}
	if p.Gate != nil {
		// A pair that it has to come back to must find its lengths again.
		e.budget.each = max(e.budget.each, OpenPair*3/4)
	}
	if p.Precision > 0 && p.Precision <= e.precision/2 && p.Mode == result.Default {
		e.budget.each = thorough.budget.each
	}
	if p.Precision > 0 {
		e.precision = p.Precision
	}
	if isWasm {
		return e.inBrowser()
	}
	return e
}

// inBrowser allows for a worker, which takes as long to start as to make its stretch, and whose wall clock is noisy.
func (e effort) inBrowser() effort {
	e.short, e.budget.each, e.rough = 2*e.short, 2*e.budget.each, 2*e.rough
	return e
}

// spare is the part of the budget that is not for rows which are roughly known. Among many, one always lies at the edge of a verdict.
func (e effort) spare(variants int) time.Duration {
	return max(0, e.budget.of(variants)-max(e.budget.of(3), e.budget.of(variants)/4))
}

// ownBudget is the mode's, unless a scenario's input is declared to need more.
func (p *Plan) ownBudget(isWasm bool) time.Duration {
	return max(p.effort(isWasm).budget.of(len(p.measurable())), p.fewestRoundsTime(isWasm))
}
