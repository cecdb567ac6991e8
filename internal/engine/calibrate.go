package engine

import (
	"context"
	"slices"
	"time"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

const (
	// longCall is as near to go test's second as there is time for.
	longCall = 30 * time.Millisecond
	// Short calls stand for long ones if those take between these parts of their time per pass.
	// Interruptions only add time, and on a busy machine no long call escapes them.
	leastOfLong, mostOfLong, mostOfLongIfBusy = 0.85, 1.3, 3

	// A lead-in is found from leadInTrials turns of leadInSlices slices.
	leadInTrials, leadInSlices = 3, 16
	// coldMargin is how far from its steady time a slice may be once the lead-in is over.
	coldMargin = 0.05
	// likeSpeed is the factor within which two variants are a close call.
	likeSpeed = 1.5
)

// calibrate checks, for variants that are new, that short slices read as a long run does.
// It needs the machine to itself.
func (m *measurement) calibrate(ctx context.Context, members []*member) {
	fresh := slices.DeleteFunc(alive(members), func(member *member) bool { return member.pace.isCalibrated })
	if len(fresh) > 0 {
		m.progress.report(ctx, WarmingUp, 0, 0)
	}
	m.each(ctx, fresh, m.fitCalls)
	m.findLeadIns(ctx, fresh)
	for _, member := range alive(fresh) {
		if member.pace.isCalibrated = true; member.pace.hasSlowSetUp() {
			m.log.warnOf(member.id, result.SlowSetUp)
		}
		m.log.addProfile(member)
	}
	timeAlike(alive(members))
}

// timeAlike gives close rivals turns of one shape. Chance differences between their
// profiles would otherwise be a bias that every later runner repeats.
func timeAlike(members []*member) {
	for _, class := range byLikeSpeed(members) {
		for _, member := range class {
			for _, other := range class {
				p, q := member.pace, other.pace
				if p.leadInNs = max(p.leadInNs, q.leadInNs); p.calls != nil && q.calls != nil {
					p.lengthen(min(q.sliceNs, float64(longCall)))
					p.calls.SetupNs = max(p.calls.SetupNs, q.calls.SetupNs)
				}
				if q.sliceNs <= 2*p.sliceNs {
					p.slices = min(p.slices, q.slices)
				}
				if areAlike(p.heap, q.heap) && (p.calls == nil) == (q.calls == nil) && !q.alwaysCollects {
					p.method = min(p.method, q.method)
				}
			}
		}
	}
}

// fitCalls lengthens the slices of a b.N loop whose time per pass depends on N: a short
// call may stay within a part of its input that the cache holds, or end before its map grows.
func (m *measurement) fitCalls(ctx context.Context, member *member) error {
	p := member.pace
	for p.calls != nil && 3*max(p.sliceNs, p.passNs) <= float64(longCall) {
		fit, err := m.compareCalls(ctx, member)
		if err != nil || fit == 0 {
			return err
		}
		// What only short calls pay is gone from longer ones, but what grows with N may never stop.
		if p.sliceNs = min(maxGrowth*p.sliceNs, float64(longCall)); fit > 0 {
			p.sliceNs = float64(longCall)
			m.log.warnOf(member.id, result.DependsOnN)
		}
		p.decide()
	}
	return nil
}

// compareCalls is 1 if long calls are clearly slower for each pass than short ones, -1 if
// they are clearly faster, and otherwise 0. It takes three attempts in a row to make that clear.
func (m *measurement) compareCalls(ctx context.Context, member *member) (fit int, err error) {
	const attempts = 3
	p := member.pace
	short := protocol.Batch{Passes: passesIn(p.sliceNs, p.passNs), Slices: p.slices}
	long := protocol.Batch{Passes: passesIn(float64(longCall), p.passNs), Slices: 1}
	for attempt := range attempts {
		// A short call on either side shows whether the machine has changed its speed.
		var passNs [3]float64
		for i, batch := range []protocol.Batch{short, long, short} {
			timing, err := member.time(ctx, batch)
			if err != nil {
				return 0, err
			}
			passNs[i] = max(1, slices.Min(timing.SlicesNs)) / float64(batch.Passes)
		}
		// Only the long call meets the collector, whose cost in the midst of work is a few times that of a collection alone.
		over, seen := (passNs[1]-4*p.estimatedGCNs())/max(passNs[0], passNs[2]), 0
		switch {
		case passNs[1] < leastOfLong*min(passNs[0], passNs[2]):
			seen = -1
		case over > mostOfLongIfBusy || over > mostOfLong && !m.watch.isBusy():
			seen = 1
		}
		if seen == 0 || attempt > 0 && seen != fit {
			return 0, nil
		}
		fit = seen
	}
	return fit, nil
}

// findLeadIns sees how long each runner takes, after the others' turns, to come back to its steady speed.
func (m *measurement) findLeadIns(ctx context.Context, members []*member) {
	members = slices.DeleteFunc(alive(members), func(member *member) bool {
		p := member.pace
		if p.slices < slicesPerTurn {
			// With so few slices to a turn, the first has to count.
			p.leadInNs = float64(time.Millisecond)
		}
		return p.leadInNs > 0 || p.setupNs() > p.sliceNs
	})
	trials := map[*member][][]float64{}
	for range leadInTrials {
		m.each(ctx, members, func(ctx context.Context, member *member) error {
			batch := member.pace.batch()
			batch.LeadIn, batch.Slices = 0, leadInSlices
			timing, err := member.time(ctx, batch)
			if len(timing.SlicesNs) == leadInSlices {
				trials[member] = append(trials[member], timing.SlicesNs)
			}
			return err
		})
	}
	for member, turns := range trials {
		member.pace.leadInNs = float64(coldSlices(turns)) * member.pace.sliceNs
	}
}

// coldSlices counts the slices to leave out at the start of a turn, for the best of the next few to be like its last ones.
func coldSlices(turns [][]float64) int {
	const steadyFrom, fillingQueue = 11, 0.7
	best := func(from int) float64 {
		var window []float64
		for _, turn := range turns {
			window = append(window, turn[from:from+slicesPerTurn]...)
		}
		return max(1, stats.LowMean(window))
	}
	for _, cold := range []int{0, 3, 6} {
		// Slices that start fast are filling a queue, which empties between turns.
		if ratio := best(cold) / best(steadyFrom); ratio <= 1+coldMargin && ratio >= fillingQueue {
			return 2 * cold
		}
	}
	return leadInSlices
}
