package engine

import (
	"cmp"
	"math"
	"slices"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

const (
	// loneCall is the length of a first call that go test does not follow with another.
	loneCall = time.Second
	// A verdict is enough, with an interval of up to this half-width. So is that interval for a time by itself.
	widestInterval = 0.1
	// An effect that is clearGap times its interval's half-width needs no narrower one, up to widestIfFar.
	clearGap, widestIfFar = 3, 0.25
	// A difference ends a run early only if it is this many times that half-width, since each look is a chance of a false alarm.
	clearEffect = 1.25
	// A row within this factor of the baseline is measured for as long as that is, so that both meet the same machine.
	closeRatio = 1.5
	mostRounds = 60
)

// setAsideTheSlow takes a benchmark's first call for its only sample, if there is no time for a runner's first and one more.
func (m *measurement) setAsideTheSlow() {
	if m.plan.procs != 0 && m.plan.procs != m.host.Machine.Procs {
		// That call had another number of threads.
		return
	}
	share := float64(m.budget) / float64(max(1, len(m.rows)))
	isSlow := func(r *row) bool {
		isNew := len(m.log.run.Variant(r.id).SamplesNs) == 0
		return m.log.isTooSlow(r.id) || isNew && r.Trial.Passes == 1 && r.Trial.TimedNs >= float64(loneCall) && 2*r.Trial.TimedNs > share
	}
	// A side that has become very slow is the last that should go without a verdict, so its rival's trial stands too.
	slow := slices.DeleteFunc(slices.Clone(m.rows), func(r *row) bool { return !isSlow(r) && (!m.plan.hasVersions() || !anyOf(m.rows, isSlow)) })
	for _, r := range slow {
		r.stretch.add(r.Trial)
		r.stretch.isInSequence, r.ready.OpsPerPass = true, 1
		m.log.run.ElapsedNs += r.Trial.TimedNs
		if isSlow(r) {
			m.log.warnOf(r.id, result.TooSlow)
		}
	}
	if len(slow) > 0 {
		m.log.addRound(result.Group{Rounds: 1}, slow)
		m.rows = slices.DeleteFunc(m.rows, func(r *row) bool { return slices.Contains(slow, r) })
	}
}

// nextRound returns the rows to measure next, or none if the run is over.
func (m *measurement) nextRound() []*row {
	rows := sound(m.rows)
	if m.rounds == 0 {
		return rows
	}
	if m.areFarApart(rows) {
		return nil
	}
	if m.rounds >= m.effort.fewestRounds {
		rows = m.open(rows)
	}
	roundTime := timeOfRound(rows)
	// The mode's own budget gives way to its fewest rounds, and to the two that a time's interval needs, unless it is slow operations that use it up.
	isOwed := m.rounds < max(2, m.effort.fewestRounds) && m.plan.BudgetMs == 0 && roundTime < m.budget
	timeLeft := m.timeLeft()
	if spare := m.effort.spare(len(m.rows)); roundTime > timeLeft-spare && m.areRoughlyKnown(rows) {
		timeLeft -= spare
	}
	if roundTime > timeLeft && !isOwed && !m.hasFixedBudget() && m.plan.Gate == nil && !m.plan.IsHistory {
		if claimed := m.openToClaims(m.log.snapshot(true), rows); m.hasLargeDoubt() {
			timeLeft += 2 * m.budget
		} else if len(claimed) > 0 {
			rows, roundTime, timeLeft = m.withBaseline(claimed), timeOfRound(claimed), timeLeft+2*m.budget
		}
	}
	if len(rows) > 0 && !isOwed && (roundTime > timeLeft || m.rounds == mostRounds) {
		if len(m.open(rows)) > 0 {
			m.log.warn(result.OutOfTime)
		}
		return nil
	}
	return rows
}

// areFarApart reports whether each gap between rows is so large that more rounds would add nothing to the answer.
func (m *measurement) areFarApart(rows []*row) bool {
	// The luck of an address can add a nanosecond to a loop.
	const luckNs = 1
	// One worker can be far off, so a browser needs a second round.
	if m.plan.asksForMore() || len(rows) < 2 || m.host.Machine.IsWasm() && m.rounds < 2 || anyOf(rows, (*row).isErratic) {
		return false
	}
	run := m.log.snapshot(true)
	if run.IsSuite() || len(m.openToClaims(run, rows)) > 0 || m.plan.isPaired() && hasUnclearCounts(&run) {
		return false
	}
	rows = slices.SortedFunc(slices.Values(rows), func(a, b *row) int { return cmp.Compare(*run.Variant(a.id).TimeNs, *run.Variant(b.id).TimeNs) })
	for at, r := range rows[1:] {
		faster, slower := run.Variant(rows[at].id), run.Variant(r.id)
		gap := analysis.Between(&run, slower, faster)
		if gap.RatioLow == nil || clearGap*spreadOf(gap) > math.Log((*slower.TimeNs+luckNs)/(*faster.TimeNs+luckNs)) {
			return false
		}
	}
	return true
}

func (m *measurement) areRoughlyKnown(rows []*row) bool {
	if m.plan.asksForMore() || m.hasFixedBudget() {
		return false
	}
	run := m.log.snapshot(true)
	return !anyOf(rows, func(r *row) bool {
		v := run.Variant(r.id)
		return r.id != run.Baseline && (v.RatioLow == nil || run.IsSuite() || spreadOf(v.Comparison) > m.effort.rough)
	})
}

// asksForMore reports whether a job wants anything but the usual answer.
func (j Job) asksForMore() bool {
	return j.Mode != result.Default || j.Precision > 0 || j.Gate != nil || j.IsHistory || j.IsOverGo || len(j.Earlier) > 0
}

func spreadOf(c result.Comparison) float64 {
	return stats.Estimate{Low: *c.RatioLow, High: *c.RatioHigh}.Spread()
}

func timeOfRound(rows []*row) (total time.Duration) {
	for _, r := range rows {
		total += time.Duration(2*r.setUpNs + r.passNs*float64(r.usualPasses))
	}
	return total
}

// withBaseline adds that row, since a time that is measured without it would not divide to its ratio.
func (m *measurement) withBaseline(rows []*row) []*row {
	return slices.DeleteFunc(sound(m.rows), func(r *row) bool { return r.id != m.plan.Baseline && !slices.Contains(rows, r) })
}

// hasLargeDoubt reports whether a row is unsure, and yet seems far from the baseline. That is the worst answer to stop at.
func (m *measurement) hasLargeDoubt() bool {
	run := m.log.snapshot(true)
	return !run.IsSuite() && !m.plan.IsOverGo && slices.ContainsFunc(run.Variants, func(v result.Variant) bool {
		return v.Verdict == result.Unsure && math.Abs(math.Log(*v.Ratio)) > widestInterval
	})
}

func (m *measurement) timeLeft() time.Duration { return m.budget - m.log.elapsed() }

// hasFixedBudget reports whether the budget comes before the length of a stretch.
func (m *measurement) hasFixedBudget() bool {
	return m.plan.BudgetMs > 0 || m.plan.Mode == result.Quick && m.plan.Gate == nil
}

// open returns the rows whose intervals are too wide, with the baseline and the rows that are close to it.
func (m *measurement) open(rows []*row) []*row {
	run := m.log.snapshot(true)
	wants, hasSay := m.gateWants(run)
	if m.plan.IsHistory {
		// All revisions stay in every round, so that their times can be set side by side.
		wants, hasSay = m.plan.hasOpenSteps(&run), true
	} else if m.plan.IsOverGo {
		wants, hasSay = m.hasOpenVersions(run), true
	}
	if hasSay && wants {
		return rows
	} else if hasSay {
		return nil
	}
	hasRatios := len(rows) > 1 && !run.IsSuite() && anyOf(rows, func(r *row) bool { return r.id == run.Baseline })
	effectOf := func(r *row) float64 { return math.Abs(math.Log(*run.Variant(r.id).Ratio)) }
	allowed := cmp.Or(m.plan.Precision, widestInterval)
	if m.plan.Mode == result.Thorough {
		allowed = m.effort.precision
	}
	claimed := m.openToClaims(run, rows)
	isOpen := func(r *row) bool {
		if slices.Contains(claimed, r) {
			return true
		}
		v := run.Variant(r.id)
		low, high := v.TimeLowNs, v.TimeHighNs
		if hasRatios && r.id == run.Baseline {
			return m.plan.isPaired() && hasUnclearCounts(&run)
		} else if hasRatios {
			low, high = v.RatioLow, v.RatioHigh
		}
		if low == nil {
			return true
		}
		allowed := allowed
		if hasRatios && !r.isErratic() && !m.plan.asksForMore() {
			allowed = max(allowed, min(effectOf(r)/clearGap, widestIfFar))
		}
		return stats.Estimate{Low: *low, High: *high}.Spread() > allowed || hasRatios && !isClear(v.Comparison) && m.plan.Precision == 0
	}
	if !anyOf(rows, isOpen) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return !isOpen(r) && (!hasRatios || effectOf(r) > math.Log(closeRatio)) })
}

// isClear reports whether a verdict is safe to stop at.
func isClear(c result.Comparison) bool {
	if c.Verdict.IsDifference() && c.RatioLow != nil && c.RatioHigh != nil {
		return math.Abs(math.Log(*c.Ratio)) >= clearEffect*spreadOf(c)
	}
	return c.Verdict == result.Same
}

// roundsExpected is how many the run probably has left, with the one that is beginning.
func (m *measurement) roundsExpected() int { return max(2, m.effort.fewestRounds-m.rounds) }
