package engine

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"benchpad/internal/protocol"
	"benchpad/internal/result"
	"benchpad/internal/stats"
)

// runRounds stops on precision or on time, never on a verdict: peeking at
// significance would find differences that are not there.
func (m *measurement) runRounds(ctx context.Context, members []*member, budget time.Duration) {
	if len(alive(members)) == 0 || ctx.Err() != nil {
		return
	}
	m.watch.begin()
	defer m.watch.end()
	m.log.beginGroup(alive(members))

	var spent time.Duration
	for rounds := 0; len(alive(members)) > 0; {
		interrupted, err := m.host.Gate.pass(ctx)
		if err != nil {
			return
		}
		start := m.host.now()
		timings := m.timeRound(ctx, alive(members), interrupted)
		referenceNs := m.watch.referenceNs()
		if ctx.Err() != nil {
			return
		}
		if interrupted() {
			continue
		}
		m.log.addRound(timings)
		m.watch.addRound(referenceNs)
		rounds++
		spent += m.host.now().Sub(start)

		left := m.schedule.roundsLeft(rounds, spent, budget)
		if left <= 0 || rounds >= m.schedule.minRounds && m.isPrecise() {
			return
		}
		pace := spent / time.Duration(rounds)
		m.progress.report(ctx, Measuring, float64(rounds)/float64(rounds+left), pace*time.Duration(left))
	}
}

// timeRound times one batch of each member, one at a time and in a new order.
func (m *measurement) timeRound(ctx context.Context, members []*member, interrupted func() bool) map[*member]protocol.Timing {
	timings := make(map[*member]protocol.Timing, len(members))
	for _, member := range shuffled(members) {
		if ctx.Err() != nil || interrupted() {
			break
		}
		if timing, err := m.timeBatch(ctx, member); err != nil {
			m.fail(ctx, member, err)
		} else {
			timings[member] = timing
		}
	}
	return timings
}

// shuffled gives a random order in which variants of like speed stay together.
// A machine's speed drifts within a round, and the close calls are between them.
func shuffled(members []*member) []*member {
	const likeSpeed = 1.5
	opNs := func(m *member) float64 { return m.calibration.passNs / float64(m.ready.OpsPerPass) }
	slices.SortFunc(members, func(a, b *member) int { return cmp.Compare(opNs(a), opNs(b)) })
	var classes [][]*member
	first := 0
	for next := 1; next <= len(members); next++ {
		if next == len(members) || opNs(members[next]) > likeSpeed*opNs(members[next-1]) {
			classes, first = append(classes, shuffle(members[first:next])), next
		}
	}
	return slices.Concat(shuffle(classes)...)
}

func shuffle[T any](items []T) []T {
	rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// timeBatch lengthens the batch of a variant that has outrun its calibration,
// since the clock could no longer time it.
func (m *measurement) timeBatch(ctx context.Context, member *member) (protocol.Timing, error) {
	const attempts = 8
	c, stepNs := &member.calibration, m.log.timerStepNs()
	for range attempts {
		timing, err := member.remote.time(ctx, c.batch, c.passNs)
		if err != nil || timing.SpanNs() >= timerStepsPerBatch/2*stepNs {
			return timing, err
		}
		*c = size(m.effort.of(member.ready).batchNs(stepNs), max(timing.SpanNs(), stepNs)/float64(timing.Passes), c.heap, member.ready.Restarts)
		m.log.warnOf(member.id, result.StillWarming)
	}
	return protocol.Timing{}, errors.New("could not be timed: its batches took no measurable time")
}

// isPrecise judges the rounds of the current group alone. It leaves the
// variance between runners out, since more rounds would not reduce that.
func (m *measurement) isPrecise() bool {
	baseline, others := m.log.groupSamples()
	if len(others) == 0 {
		return stats.Median(baseline).Spread() <= m.effort.precision
	}
	for _, samples := range others {
		if stats.Median(stats.Ratios(samples, baseline)).Spread() > m.effort.precision {
			return false
		}
	}
	return true
}
