package engine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"benchpad/internal/analysis/stats"
)

// These are how far a long stretch may be from short ones, on the log scale, before its time is taken to move with N.
const (
	// ownMove is for a row's time. ratioMove is for its ratio to a close rival, and plainRatioMove for that in one pilot.
	ownMove, ratioMove, plainRatioMove = 0.1, 0.07, 0.2
	// flankMove is for a row's usual move from short stretches right before and after its long ones.
	flankMove = 0.08
)

// echoesOf returns a copy of one row of each class, to make its pilot again beside the long stretches.
// That shows how the machine's speed has changed since the pilots. In a browser it would cost more than it saves.
func (m *measurement) echoesOf(rows []*row) (echoes []*row) {
	classes := byLikeSpeed(rows)
	if m.host.Machine.IsWasm() || len(m.rows) == 1 || len(rows)+len(classes) > m.fit() || anyOf(rows, func(r *row) bool { return r.isAlone }) {
		return nil
	}
	for _, class := range classes {
		if r := class[0]; r.stretch.Passes > 1 && !r.stretch.isInSequence {
			echo := r.copy()
			echo.passes, echo.shorts, echoes = r.stretch.Passes, []stretch{r.stretch}, append(echoes, echo)
			for _, rival := range class {
				rival.echo = echo
			}
		}
	}
	return echoes
}

// drift is the move that the machine has added to a row's, as far as that is known.
func (r *row) drift() float64 {
	if r.echo == nil || r.echo.hasFailed || r.echo.stretch.Passes == 0 {
		return 0
	}
	return moveBetween(r.echo.shorts[0], r.echo.stretch)
}

// movesAtFirstSight has only the pilots to judge by.
func (m *measurement) movesAtFirstSight(ctx context.Context, class []*row) (bool, error) {
	switch {
	case anyOf(class, func(r *row) bool { return allocateUnlike(r.shorts[0], r.long) || isFilling(r.shorts[0], r.long) }):
		return true, nil
	case !anyOf(class, func(r *row) bool { return r.long.Passes >= 2*r.shorts[0].Passes }):
		// Its passes are slow, and one of them was the pilot.
		return false, nil
	case anyOf(class, func(r *row) bool { return r.long.isInSequence }):
		return m.movesInSequence(ctx, class)
	}
	moves, allowed := movesOf(class, first), ownMove
	for at := range moves {
		moves[at] -= class[0].drift()
	}
	furthest := slices.MaxFunc(moves, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	if m.host.Machine.IsWasm() {
		// A pilot there is noisy, and often slow only because the optimiser was late.
		allowed, furthest = plainRatioMove, max(0, slices.Max(moves))
	} else if hasMoved, err := m.anyMoves(ctx, oddest(class, moves, plainRatioMove), class[0].shorts[0].Passes, ownMove); hasMoved || err != nil {
		return hasMoved, err
	}
	if math.Abs(furthest) <= allowed {
		return false, nil
	}
	r := class[slices.Index(moves, furthest)]
	move, err := m.moveInTurns(ctx, r, min(r.usualPasses, r.long.Passes/3+1), allowed)
	return move*math.Copysign(1, furthest) > allowed, err
}

// movesInTheEnd also has the short stretches of later rounds. The pilot was in the
// long stretch's own runner, so it rules out a runner that was only unlucky.
func (m *measurement) movesInTheEnd(ctx context.Context, class []*row) (bool, error) {
	if len(oddest(class, movesOf(class, first), ratioMove/2)) == 0 {
		return false, nil
	}
	return m.anyMoves(ctx, oddest(class, movesOf(class, stats.Mean), ratioMove), class[0].usualPasses, ownMove/2)
}

func (m *measurement) anyMoves(ctx context.Context, suspects []*row, shortPasses int, allowed float64) (bool, error) {
	for _, r := range suspects {
		if move, err := m.moveInTurns(ctx, r, shortPasses, allowed); math.Abs(move) > allowed || err != nil {
			return true, err
		}
	}
	return false, nil
}

// moveInTurns has a long and a short stretch of one row take turns. Nothing less
// proves a move: a shared machine's speed can halve in a second, and not for all code alike.
func (m *measurement) moveInTurns(ctx context.Context, r *row, shortPasses int, allowed float64) (float64, error) {
	race := func() (float64, error) {
		long, short := r.copy(), r.copy()
		long.passes, long.mayMove, short.passes, short.mayMove = r.long.Passes, true, shortPasses, true
		if areSound, err := m.race(ctx, long, short); !areSound {
			return 0, err
		}
		return moveBetween(short.stretch, long.stretch), nil
	}
	move, err := race()
	if math.Abs(move) <= allowed || math.Abs(move) > plainRatioMove {
		return move, err
	}
	// A small one has to come twice, since it makes the run several times as long.
	again, err := race()
	return median([]float64{0, move, again}), err
}

func first(moves []float64) float64 { return moves[0] }

// oddest returns the two rows whose moves are furthest from the usual one of the others, if that is more than allowed.
func oddest(class []*row, moves []float64, allowed float64) (odd []*row) {
	distances := map[*row]float64{}
	for at, r := range class {
		if others := slices.Delete(slices.Clone(moves), at, at+1); len(others) > 0 && math.Abs(moves[at]-median(others)) > allowed {
			odd, distances[r] = append(odd, r), math.Abs(moves[at]-median(others))
		}
	}
	slices.SortFunc(odd, func(a, b *row) int { return cmp.Compare(distances[b], distances[a]) })
	return odd[:min(2, len(odd))]
}

// movesOf sums up, for each row, the moves from its short stretches to its long one.
func movesOf(class []*row, sumUp func([]float64) float64) (all []float64) {
	for _, r := range class {
		var moves []float64
		for _, short := range r.shorts {
			moves = append(moves, moveBetween(short, r.long))
		}
		all = append(all, sumUp(moves))
	}
	return all
}

func moveBetween(short, long stretch) float64 { return math.Log(long.eachNs() / short.eachNs()) }

// movesInSequence is for long stretches that took no turns, so that their ratios tell nothing.
// Each row makes long calls between short ones, until most of those agree.
func (m *measurement) movesInSequence(ctx context.Context, class []*row) (moves bool, err error) {
	const mostCalls = 7
	repeat := func(r *row, like stretch) stretch {
		if r.ready.First.IsPaused && !r.inWholeCalls {
			// A loop would go on from where it is.
			r.close()
		}
		r.passes = like.Passes
		if err == nil {
			err = m.makeStretches(ctx, []*row{r})
		}
		return r.stretch
	}
	for _, r := range class {
		before, long := r.shorts[0], r.long
		var seen []float64
		for err == nil && !r.hasFailed {
			after := repeat(r, r.shorts[0])
			seen = append(seen, (moveBetween(before, long)+moveBetween(after, long))/2)
			move := median(seen)
			near := slices.DeleteFunc(slices.Clone(seen), func(other float64) bool { return math.Abs(other-move) > flankMove/2 })
			isSettled := len(near) > 1 && 2*len(near) > len(seen) && math.Abs(math.Abs(move)-flankMove) > flankMove/4
			if isSettled || len(seen) == mostCalls || m.hasFixedBudget() && m.timeLeft() < m.budget/2 {
				moves = math.Abs(move) > flankMove
				break
			}
			before, long = after, repeat(r, r.long)
		}
		if moves {
			break
		}
	}
	return moves, err
}

// allocateUnlike ignores the few allocations that the runtime makes for itself.
func allocateUnlike(a, b stretch) bool {
	const strayAllocs, strayBytes = 50, 32 << 10
	differ := func(x, y, least, strays float64) bool {
		// What is allocated once matters only if it still shows in the longer stretch.
		isOnce := max(x, y) <= 1.5*min(x, y)
		x, y = x/float64(max(1, a.Passes)), y/float64(max(1, b.Passes))
		return (!isOnce || min(x, y) > least) && math.Abs(x-y) > max(least, 0.1*max(x, y), strays/float64(max(1, min(a.Passes, b.Passes))))
	}
	return differ(a.Allocs, b.Allocs, 0.05, strayAllocs) || differ(a.Bytes, b.Bytes, 3, strayBytes)
}

// isFilling finds a cache or a log that still grows, and so has yet to show what it costs when full.
func isFilling(short, long stretch) bool { return long.HeapBytes > 1.25*short.HeapBytes+(8<<20) }
