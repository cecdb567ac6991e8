package engine

import (
	"context"
	"slices"
	"time"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

const (
	// goTestLength is about that of go test's last call.
	goTestLength = 1200 * time.Millisecond
	// budgetIfMoving is added to the mode's budget for each row that needs that length.
	budgetIfMoving = 12 * time.Second
	// leastLength comes before any budget. In fewer turns, twins differ by more than the intervals allow for.
	leastLength = 10 * shortestTurn
	// A pilot is this many times shorter than the long stretch that follows it.
	longPerPilot = 8
	// A later round's N is within this fraction of the usual one.
	variation = 0.2
)

// findLengths makes the first round: a pilot of each row, and then a long stretch. Later rounds make
// shorter ones, unless the time per pass moves with N (moves.go). Then they go on to go test's N.
func (m *measurement) findLengths(ctx context.Context, rows []*row) error {
	if m.isScreening {
		return m.glance(ctx, rows)
	}
	length := m.effort.long
	if m.hasFixedBudget() && m.plan.Gate == nil {
		// A round that has had to start again may be late, and still needs a stretch that means something.
		length = min(length, max(leastLength, max(m.timeLeft(), m.budget/2)/time.Duration(3*len(m.rows))))
	}
	for _, r := range rows {
		r.mayMove, r.stretch, r.echo = false, stretch{}, nil
	}
	if err := m.reach(ctx, rows, length/longPerPilot); err != nil {
		return err
	}
	m.log.showPilot(sound(m.rows))
	if err := m.checkPredecessors(ctx, sound(rows)); err != nil {
		return err
	}
	echoes := m.echoesOf(rows)
	defer closeAll(echoes)
	for _, r := range rows {
		r.mayMove, r.shorts = true, []stretch{r.stretch}
	}
	if err := m.reach(ctx, rows, length, echoes...); err != nil {
		return err
	}
	if err := m.finish(ctx, slices.Concat(rows, echoes)); err != nil {
		return err
	}
	var again error
	for _, class := range byLikeSpeed(rows) {
		// No N is known to be enough that is under the pilot's, which a rare cost can make as long as the long stretch.
		var usual, warmUp int
		for _, r := range class {
			shortened := passesIn(float64(r.stretch.Passes)*float64(m.effort.short), float64(m.effort.long))
			usual = max(usual, shortened, passesIn(float64(r.shorts[0].Passes), 1-variation))
			warmUp = max(warmUp, r.warmedPasses)
		}
		for _, r := range class {
			r.long, r.usualPasses, r.warmUpPasses = r.stretch, usual, warmUp
		}
		moves, err := m.movesAtFirstSight(ctx, class)
		if err != nil {
			return err
		}
		for _, r := range class {
			r.stretch, r.mayMove, r.rivals = r.long, false, class
		}
		if moves && m.lengthen(class) {
			again = errAgain
		}
	}
	for _, r := range rows {
		r.hasLength = true
	}
	return again
}

// checkLengths looks once more, when later rounds have added to the pilots. If rows move with N after all, the run starts again.
func (m *measurement) checkLengths(ctx context.Context, rows []*row) error {
	const roundsToJudgeBy = 2
	if 2*m.effort.short > m.effort.long {
		return nil
	}
	for _, r := range sound(rows) {
		if r.shorts != nil {
			r.shorts = append(r.shorts, r.stretch)
		}
	}
	for _, r := range sound(rows) {
		class := sound(r.rivals)
		if len(r.shorts) <= roundsToJudgeBy || anyOf(class, func(r *row) bool { return r.long.isInSequence }) {
			continue
		}
		if moves, err := m.movesInTheEnd(ctx, class); err != nil {
			return err
		} else if moves && m.lengthen(class) {
			m.rounds = 0
			m.log.rewind(sound(m.rows))
		}
		for _, rival := range class {
			rival.shorts = nil
		}
	}
	return nil
}

// lengthen gives a class go test's N, or the long stretch's if the budget has no room for more. It reports whether N has grown.
func (m *measurement) lengthen(class []*row) bool {
	// The fastest row gets the largest N from go test, but that must not make the slowest wait much longer.
	passes := passesIn(float64(goTestLength), max(bySpeed(class)[0].passNs, typicalPassNs(class)/(1+variation)))
	hasGrown := float64(passes) > 1.3*float64(class[0].long.Passes)
	if !m.hasFixedBudget() {
		m.budget += budgetIfMoving * time.Duration(len(class))
	} else if hasGrown && m.timeLeft() < 2*goTestLength*time.Duration(len(m.rows)) {
		passes, hasGrown = class[0].long.Passes, false
		m.log.warnOfN(class)
		if m.plan.Gate != nil {
			m.log.warnOfScreening(class)
		}
	}
	for _, r := range class {
		r.mayMove, r.usualPasses, r.shorts = true, passes, nil
	}
	return hasGrown
}

// reach raises N until the stretches are about this long, as go test does. Close rivals get the same N.
// The echoes take turns with the first stretches.
func (m *measurement) reach(ctx context.Context, rows []*row, length time.Duration, echoes ...*row) error {
	const mostGrowth = 100
	// Later there is more slack, or rows at the edge of a class would be made again each time that they crossed it.
	for isFirst, nearEnough := true, 0.6; ; isFirst, nearEnough, echoes = false, 0.5, nil {
		var wanting []*row
		for _, class := range byLikeSpeed(rows) {
			passes, has := passesIn(float64(length), typicalPassNs(class)), class[0].stretch.Passes
			if has > 0 {
				passes = min(passes, mostGrowth*has)
			}
			if anyOf(class, func(r *row) bool {
				return float64(r.stretch.Passes) < nearEnough*float64(passes) && (isFirst || r.passes < passes)
			}) {
				wanting = append(wanting, class...)
			}
			for _, r := range class {
				r.passes = passes
			}
		}
		if len(wanting) == 0 {
			return nil
		}
		if err := m.makeStretches(ctx, slices.Concat(wanting, echoes)); err != nil {
			return err
		}
		if unlock(wanting, sound(rows)) {
			return errAgain
		}
		for _, r := range wanting {
			r.learnPassTime(r.stretch.Timing)
		}
	}
}

// typicalPassNs is the typical time of a pass in a class. Before its first runner, a scenario has none.
func typicalPassNs(class []*row) float64 {
	var times []float64
	for _, r := range class {
		times = append(times, r.passNs)
	}
	if slices.Min(times) == 0 {
		return result.LargestSample
	}
	return stats.GeoMean(times)
}

// varyLengths gives each round another N, so that a cost which comes now and then is not cut off at the same point in all.
func (m *measurement) varyLengths(rows []*row) {
	factor := 1 + variation*(2*m.host.random.Float64()-1)
	for _, r := range rows {
		r.passes = passesIn(factor*float64(r.usualPasses), 1)
	}
}
