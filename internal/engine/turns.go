package engine

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"benchpad/internal/runner/protocol"
)

const (
	// A short turn leaves the machine little time to change before a rival's. But each starts
	// with cold caches, so a larger heap needs a longer one: a 10 MB cache took 1.8× in the shortest.
	shortestTurn, longestTurn, turnPerMB = 3 * time.Millisecond, 100 * time.Millisecond, 12 * time.Millisecond
	fewestTurns                          = 2
	// timerStepsPerTurn keeps the clock's rounding small.
	timerStepsPerTurn = 20
)

// A player makes one row's stretch, a turn at a time.
type player interface {
	// done is the finished fraction. It is infinite once the stretch is over.
	done() float64
	takeTurn(context.Context) error
}

// takeTurns always gives the next turn to the row that is furthest behind, so that all meet the same machine.
func (m *measurement) takeTurns(ctx context.Context, rows []*row) error {
	tookNs := m.host.stopwatch()
	defer func() { m.host.spent.TurnsNs += tookNs() }()
	var allNs float64
	for _, r := range rows {
		allNs += r.expectedNs(r.passes)
	}
	for _, class := range byLikeSpeed(rows) {
		m.sizeTurns(class)
	}
	phase := Measuring
	if len(m.log.pilot) == 0 && !m.log.hasAnswer {
		// A run that is stopped during its pilot has nothing to show.
		phase = WarmingUp
	}
	players := make([]player, len(rows))
	for i, r := range rows {
		// A loop that is paused goes on with its stretch.
		if !r.isPaused {
			r.stretch = stretch{}
		}
		players[i] = (&pausing{m, r})
		if r.canFreeze() {
			players[i] = &freezing{row: r, random: m.host.random, othersNs: allNs}
		} else if r.CanYield && !r.inWholeCalls {
			players[i] = &yielding{row: r, pauser: m.host.Pauser}
		}
	}
	for {
		at, done := -1, math.Inf(1)
		for _, i := range m.host.random.Perm(len(rows)) {
			if !rows[i].hasFailed && players[i].done() < done {
				at, done = i, players[i].done()
			}
		}
		if at < 0 {
			return ctx.Err()
		}
		m.progress.report(ctx, phase, min(done, 1), time.Duration(allNs*max(0, 1-done)))
		err := players[at].takeTurn(ctx)
		if err != nil && (!errors.Is(err, errAgain) || rows[at].isCopy) {
			err = m.fail(ctx, rows[at], err)
		}
		if err != nil {
			return err
		}
	}
}

// sizeTurns gives close rivals turns of one size.
func (m *measurement) sizeTurns(class []*row) {
	var liveBytes float64
	for _, r := range class {
		liveBytes = max(liveBytes, r.liveBytes)
	}
	turnNs := min(liveBytes/1e6*float64(turnPerMB), float64(longestTurn), float64(class[0].passes)*typicalPassNs(class)/fewestTurns)
	turnNs = max(turnNs, float64(shortestTurn), timerStepsPerTurn*m.log.timerStepNs())
	for _, r := range class {
		r.turnLength, r.partPasses = time.Duration(turnNs), passesIn(turnNs, typicalPassNs(class))
	}
}

// pausing is the player for a runner that is not frozen. A b.Loop or a scenario pauses between its turns.
// Anything else makes one whole call: short calls in its place would hide a cost that comes rarely.
type pausing struct {
	*measurement
	*row
}

func (p *pausing) done() float64 {
	if p.stretch.Passes >= p.passes {
		return math.Inf(1)
	}
	return float64(p.stretch.Passes) / float64(p.passes)
}

func (p *pausing) takeTurn(ctx context.Context) error {
	turn := protocol.Turn{Passes: p.passes - p.stretch.Passes, Ends: p.inWholeCalls}
	if turn.IsPart = p.isPaused; turn.IsPart {
		turn.Passes = min(turn.Passes, p.partPasses)
	}
	interrupted, err := p.host.Pauser.pass(ctx)
	if err != nil {
		return err
	}
	timing, err := p.take(ctx, turn)
	if err != nil || interrupted() {
		return err
	}
	p.stretch.add(timing)
	p.stretch.isInSequence = !turn.IsPart || turn.Passes >= p.passes
	if !turn.IsPart {
		// It has made its one call, even if it has changed b.N.
		p.passes = min(p.passes, timing.Passes)
	}
	return nil
}

// yielding is the player for a b.N loop that a browser can pause, and that so makes one call.
type yielding struct {
	*row
	pauser           *Pauser
	usedNs, wantedNs float64
}

func (y *yielding) done() float64 {
	if y.stretch.Passes > 0 {
		return math.Inf(1)
	}
	return y.usedNs / max(1, y.wantedNs)
}

func (y *yielding) takeTurn(ctx context.Context) error {
	if _, err := y.pauser.pass(ctx); err != nil {
		return err
	}
	y.wantedNs = y.expectedNs(y.passes)
	timing, err := y.remote.take(ctx, protocol.Turn{Passes: y.passes, YieldsEvery: y.partPasses}, y.wantedNs)
	switch y.usedNs += timing.TimedNs; {
	case err != nil:
		return err
	case timing.Passes > 0:
		y.setUpNs = timing.SetUpNs
		y.stretch.add(timing)
	case !timing.IsPaused:
		return errNoPasses
	case y.usedNs > float64(y.remote.limit):
		return y.remote.hung()
	}
	return nil
}

var errNoPasses = errors.New("could not be timed: it made no iterations")

func (r *row) take(ctx context.Context, turn protocol.Turn) (protocol.Timing, error) {
	timing, err := r.remote.take(ctx, turn, r.expectedNs(turn.Passes))
	if err == nil && timing.Passes == 0 && turn.Passes > 0 {
		err = errNoPasses
	}
	if !r.isPaused {
		r.setUpNs = timing.SetUpNs
	}
	r.isPaused = timing.IsPaused
	return timing, err
}

// endLoop gives a b.Loop's stretch what follows the loop.
func (m *measurement) endLoop(ctx context.Context, r *row) error {
	if !m.plan.isCode() || !r.isPaused {
		return nil
	}
	end, err := r.take(ctx, protocol.Turn{Ends: true})
	r.stretch.Processed, r.stretch.Metrics, r.stretch.Log = end.Processed, end.Metrics, end.Log
	return err
}

func anyOf(rows []*row, holds func(*row) bool) bool { return slices.ContainsFunc(rows, holds) }
