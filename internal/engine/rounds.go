package engine

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// runRounds returns how many it made.
func (m *measurement) runRounds(ctx context.Context, members []*member, s stint) (rounds int) {
	if len(alive(members)) == 0 || ctx.Err() != nil {
		return 0
	}
	m.watch.begin()
	m.log.beginGroup(alive(members))

	var spent time.Duration
	for len(alive(members)) > 0 {
		interrupted, err := m.host.Gate.pass(ctx)
		if err != nil {
			return rounds
		}
		start := m.host.now()
		turns := m.timeRound(ctx, members, s.wanted/time.Duration(m.effort.mostRounds), interrupted)
		loops := m.watch.timeLoops(longestTurnOf(alive(members)))
		if ctx.Err() != nil {
			return rounds
		}
		if interrupted() {
			continue
		}
		m.log.addRound(turns)
		m.watch.addRound(loops)
		rounds++
		spent += m.host.now().Sub(start)

		left := m.roundsLeft(alive(members), s, rounds, spent)
		if left <= 0 {
			break
		}
		m.progress.report(ctx, Measuring, float64(rounds)/float64(rounds+left), spent/time.Duration(rounds)*time.Duration(left))
	}
	hasTail := func(member *member) bool { return member.trace.tail.exceeds(m.log.machineTail, m.log.wasBusy) }
	if slices.ContainsFunc(alive(members), hasTail) {
		// A scheduler spares the engine's short loops more than it does a runner's turn, so this asks with a long one.
		m.watch.lookForLoad()
	}
	if m.log.elapsed() < m.budget || m.mayOverrun() {
		m.each(ctx, members, m.awaitCollection)
	}
	return rounds
}

// A turn is a batch with its answer.
type turn struct {
	passes int
	protocol.Timing
}

// timeRound lets the members take turns, one at a time and in ever new orders, for about this long.
func (m *measurement) timeRound(ctx context.Context, members []*member, length time.Duration, interrupted func() bool) map[*member][]turn {
	turns := make(map[*member][]turn, len(members))
	share := length / time.Duration(len(members))
	for start, lap := m.host.now(), 1; ; lap++ {
		// Variants of like speed stay together, since a machine's speed drifts even within a round.
		var playing []*member
		for _, class := range shuffle(m.host.random, byLikeSpeed(alive(members))) {
			// Those whose turn is longer than their share of the round have had it.
			if lap == 1 || longestTurnOf(class) <= 2*share {
				playing = append(playing, shuffle(m.host.random, class)...)
			}
		}
		for _, member := range playing {
			if ctx.Err() != nil || interrupted() {
				return nil
			}
			if taken, err := m.takeTurn(ctx, member); err != nil {
				m.fail(ctx, member, err)
				delete(turns, member)
			} else {
				turns[member] = append(turns[member], taken)
			}
		}
		spent := m.host.now().Sub(start)
		if len(playing) == 0 || spent+spent/time.Duration(2*lap) >= length {
			return turns
		}
	}
}

// byLikeSpeed sorts members into classes, within which the calls are close.
func byLikeSpeed(members []*member) (classes [][]*member) {
	members = slices.SortedFunc(slices.Values(members), func(a, b *member) int { return cmp.Compare(a.opNs(), b.opNs()) })
	first := 0
	for next := 1; next <= len(members); next++ {
		if next == len(members) || members[next].opNs() > likeSpeed*members[next-1].opNs() {
			classes, first = append(classes, members[first:next]), next
		}
	}
	return classes
}

func shuffle[T any](random *rand.Rand, items []T) []T {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

var errNoTime = errors.New("could not be timed: its slices took no measurable time")

// takeTurn mends the pace of a variant that has outrun it, and tries again.
func (m *measurement) takeTurn(ctx context.Context, member *member) (turn, error) {
	const attempts = 8
	p, stepNs := member.pace, m.log.timerStepNs()
	for range attempts {
		batch := p.batch()
		// Slices of one length would all be rounded alike by the timer.
		batch.Passes += m.host.random.IntN(1 + batch.Passes/8)
		timing, err := member.time(ctx, batch)
		if err != nil {
			return turn{}, err
		}
		if len(timing.SlicesNs) == 0 {
			p.alwaysCollects, p.method = true, withinSlices
			continue
		}
		spanNs := p.spanNs(slices.Max(timing.SlicesNs), batch.Passes)
		if spanNs >= timerStepsPerSlice/2*stepNs {
			return turn{batch.Passes, timing}, nil
		}
		p.passNs = max(spanNs, stepNs) / float64(batch.Passes)
		m.log.warnOf(member.id, result.StillWarming)
	}
	return turn{}, errNoTime
}

func longestTurnOf(members []*member) (longest time.Duration) {
	for _, member := range members {
		longest = max(longest, time.Duration(member.pace.turnNs()))
	}
	return longest
}
