package engine

import (
	"math"
	"slices"
	"time"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

const (
	// slowTurn is the length of a turn from which the budget comes before the fewest sets and rounds.
	slowTurn = 100 * time.Millisecond
	// loneCall is the length of a first call that go test does not follow with another.
	loneCall = time.Second
)

// A setCost is the time that a set took.
type setCost struct {
	variants int
	// round is that of one round in each of its groups.
	preparing, rounds, round time.Duration
}

func (c *setCost) add(preparing, spent time.Duration, rounds int) {
	c.preparing, c.rounds, c.round = c.preparing+preparing, c.rounds+spent, c.round+spent/time.Duration(max(1, rounds))
}

// least is the time of a set of this many variants that is worth starting.
func (c setCost) least(variants int) time.Duration {
	return (c.preparing + min(c.rounds, 2*c.round)) * time.Duration(variants) / time.Duration(c.variants)
}

// setAsideTheSlow takes a benchmark's first call for its only sample, if there is no time for a runner's first and one more.
func (m *measurement) setAsideTheSlow() {
	if m.plan.procs != 0 && m.plan.procs != m.host.Machine.Procs {
		// That call had another number of threads.
		return
	}
	ids := m.plan.measurable()
	for _, id := range ids {
		first := m.plan.subjects[id].First
		took := time.Duration(first.TimedNs)
		hasRounds := len(m.log.run.Variant(id).SamplesNs) > 0
		if m.log.isTooSlow(id) || !hasRounds && took >= loneCall && 2*took > m.budget/time.Duration(len(ids)) {
			m.log.addLoneCall(id, first)
		}
	}
}

// nextSet returns the variants to measure next, or none if the run is over. It looks at the
// widths of intervals and at the time, never at a verdict: peeking at significance would find
// differences that are not there.
func (m *measurement) nextSet() []string {
	all := m.log.repeatable()
	if m.sets == 0 || len(all) == 0 {
		return all
	}
	elapsed, last := m.log.elapsed(), m.lastSet
	fits := func(variants []string) bool { return elapsed+last.least(len(variants)) <= m.budget }
	switch {
	case m.sets < m.effort.fewestSets && (fits(all) || m.mayOverrun() && last.preparing < m.plan.ownBudget(m.host.Machine.IsWasm())):
		return all
	case m.sets < m.effort.soundSets && fits(all):
		return all
	case m.sets < m.effort.wantedSets && fits(all) && elapsed+last.preparing+last.rounds <= m.usualTime():
		return all
	}
	imprecise := m.imprecise(all, m.effort.precision)
	if m.effort.isHurried && elapsed+last.least(len(imprecise)) > m.usualTime() {
		imprecise = m.imprecise(all, 2*m.effort.precision)
	}
	if len(imprecise) > 0 && !fits(imprecise) {
		m.log.warn(result.OutOfTime)
		return nil
	}
	return imprecise
}

func (m *measurement) usualTime() time.Duration { return m.effort.usual.of(len(m.plan.measurable())) }

// mayOverrun reports whether the fewest sets and rounds come before the budget: they do if the
// budget is only the mode's, and it is not slow operations that use it up.
func (m *measurement) mayOverrun() bool {
	for _, p := range m.paces {
		if p.turnNs() >= float64(slowTurn) {
			return false
		}
	}
	return m.plan.BudgetMs == 0
}

// imprecise returns the variants whose intervals are too wide, and with them the baseline.
func (m *measurement) imprecise(variants []string, precision float64) []string {
	run := m.log.snapshot()
	hasRatios := len(variants) > 1 && run.Arrangement != result.AsSuite && slices.Contains(variants, run.Baseline)
	isPrecise := func(id string) bool {
		v := run.Variant(id)
		low, high := v.MedianLowNs, v.MedianHighNs
		if hasRatios {
			low, high = v.RatioLow, v.RatioHigh
		}
		return hasRatios && id == run.Baseline || low != nil && stats.Estimate{Low: *low, High: *high}.Spread() <= precision
	}
	if !slices.ContainsFunc(variants, func(id string) bool { return !isPrecise(id) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(variants), func(id string) bool { return isPrecise(id) && (!hasRatios || id != run.Baseline) })
}

// groupsExpected is how many groups the run probably has left, those of the set that is beginning included.
func (m *measurement) groupsExpected(inSet int) int {
	sets := max(m.effort.fewestSets, m.effort.soundSets)
	if cost := m.lastSet.preparing + m.lastSet.rounds; cost > 0 {
		sets = max(sets, min(m.effort.wantedSets, m.sets+int((m.usualTime()-m.log.elapsed())/cost)))
	}
	if m.sets >= sets {
		// The run is sharpening its answer, which may take one more.
		return 2 * inSet
	}
	return (sets - m.sets) * inSet
}

// A stint is the time for a group's rounds.
type stint struct {
	// The rounds end once they are the fewest and have taken the wanted time, or else at the limit.
	wanted, limit time.Duration
}

// patience is how many times as long a group's rounds may go on while they disagree: more rounds cost less than more runners.
const patience = 3

// roundsLeft is how many more a group should make, at its pace so far.
func (m *measurement) roundsLeft(members []*member, s stint, rounds int, spent time.Duration) int {
	pace := max(1, spent/time.Duration(rounds))
	left := min(max(fewestRounds-rounds, int((s.wanted-spent+pace/2)/pace)), m.effort.mostRounds-rounds)
	if left <= 0 && !m.effort.isHurried && rounds < patience*m.effort.mostRounds && spent < patience*s.wanted && m.roundsDisagree(members) {
		left = 1
	}
	fitting := int(min((s.limit-spent)/pace, math.MaxInt32))
	if m.sets == 0 && m.plan.BudgetMs == 0 && !slices.ContainsFunc(members, (*member).hasSlowPasses) {
		// A slow set-up is no reason to go without a verdict.
		fitting = max(fitting, stats.FewestRatios-rounds)
	}
	return min(left, fitting)
}

// roundsDisagree reports whether any ratio to the group's first variant is still too uncertain, by its own rounds alone.
func (m *measurement) roundsDisagree(members []*member) bool {
	return len(members) > 1 && m.plan.Arrangement != result.AsSuite && slices.ContainsFunc(members[1:], func(other *member) bool {
		return stats.Median(stats.Ratios(other.trace.passNs, members[0].trace.passNs)).Spread() > m.effort.precision
	})
}

func (m *measurement) stint(members []*member, preparing time.Duration, groupsLeft int) stint {
	// Later sets are longer, so that a run that takes its whole budget still has few samples.
	growth := 1 + float64(max(0, m.sets-m.effort.wantedSets))/4
	// Dear runners are worth more rounds.
	wanted := max(time.Duration(growth*float64(m.effort.roundsEach)*float64(len(members))), preparing/2)
	limit := (m.budget-m.log.elapsed()+preparing)/time.Duration(groupsLeft) - preparing
	if m.sets < m.effort.fewestSets && m.mayOverrun() {
		limit = math.MaxInt64
	}
	return stint{min(wanted, limit), limit}
}
