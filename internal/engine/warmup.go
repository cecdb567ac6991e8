package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"benchpad/internal/runner/protocol"
)

const (
	// Many short calls let a browser swap in optimised code, which it never does in the middle of one.
	warmUpCall = time.Millisecond
	// warmUpTimerSteps makes a warm-up call just long enough to show a trend.
	warmUpTimerSteps = 20
	// Times have settled when the last few calls beat the earlier ones by no more than this.
	settledCalls = 3
	settledGain  = 0.03
	// A later runner has not settled while it is this much slower than the first.
	coldFactor = 1.5
	// warmUpPatience is how many times the least warm-up a runner gets to settle in.
	warmUpPatience = 6
	maxGrowth      = 10
	// mostWarmUpCalls ends the warm-up of a runner whose calls never grow longer.
	mostWarmUpCalls = 10_000
	// A heap has nearly its steady size by the end of the second collection after its set-up. Growing the
	// rest of the way takes two more, whose page faults matter to a variant that allocates over fastBytesPerNs.
	warmCollections, warmCollectionsIfFast = 2, 4
	fastBytesPerNs                         = 0.35
)

// warmUp brings a new runner to its steady speed. For a variant's first, it also makes the pace.
func (m *measurement) warmUp(ctx context.Context, member *member) error {
	isFirst, benchmark := member.pace == nil, m.plan.subjects[member.id]
	if isFirst {
		member.pace = newPace(member.ready, benchmark.Benchmark)
	}
	p := member.pace
	if m.plan.isCode && member.hasSlowPasses() && benchmark.First.TimedNs >= float64(slowTurn) {
		// One such iteration is warm-up enough, and its counts are known.
		p.heap, p.alwaysCollects = protocol.Heap{AllocsPerPass: benchmark.First.Allocs, BytesPerPass: benchmark.First.Bytes}, true
		return nil
	}
	passNs, err := p.passNs, error(nil)
	// Natively, the call that set it up has warmed it enough to save a slow second one.
	if !p.hasSlowSetUp() || m.host.Machine.IsWasm() {
		if passNs, err = m.settle(ctx, member, isFirst); err != nil {
			return err
		}
	}
	if isFirst {
		p.passNs = passNs
		passes := passesIn(max(float64(warmUpCall), p.sliceNs/2), p.passNs)
		if p.heap, err = member.remote.count(ctx, passes, 4*p.expectedNs(protocol.Batch{Passes: passes, Slices: 1})); err != nil {
			return err
		}
		p.decide()
	}
	return m.warmCollector(ctx, member)
}

func (m *measurement) leastWarmUp() time.Duration {
	if m.host.Machine.IsWasm() {
		return m.effort.warmUp
	}
	return nativeWarmUp
}

// settle makes calls until their times stop falling, and returns the time of a pass.
func (m *measurement) settle(ctx context.Context, member *member, isFirst bool) (float64, error) {
	p, stepNs := member.pace, member.ready.TimerStepNs
	callNs := max(float64(warmUpCall), warmUpTimerSteps*stepNs)
	if p.calls != nil {
		callNs = max(callNs, p.sliceNs/2)
	}
	passes, passNs := passesIn(callNs, p.passNs), p.passNs
	if isFirst && p.calls == nil {
		// The first pass has not shown how long its timer is stopped.
		passes = 1
	}
	var readings []float64
	var spentNs float64
	for {
		interrupted, err := m.host.Gate.pass(ctx)
		if err != nil {
			return 0, err
		}
		timing, err := member.remote.time(ctx, protocol.Batch{Passes: passes, Slices: 1}, passNs*float64(passes)+p.setupNs())
		if err != nil {
			return 0, err
		}
		if interrupted() {
			continue
		}
		p.stoppedNs = cmp.Or(timing.StoppedNs, p.stoppedNs)
		// A call that the clock could not see took up to one step.
		spanNs := max(p.spanNs(timing.SlicesNs[0], passes), stepNs)
		passNs = max(spanNs/float64(passes), shortestPassNs)
		readings, spentNs = append(readings, passNs), spentNs+spanNs+p.setupNs()
		recent, least := slices.Min(readings[max(0, len(readings)-settledCalls):]), float64(m.leastWarmUp())
		isWarm := hasSettled(readings, stepNs/spanNs) && (isFirst || recent < coldFactor*p.passNs)
		if isSized := spanNs >= callNs/2 || passes == protocol.MostPasses; isSized && (spentNs >= least && isWarm || spentNs >= warmUpPatience*least) {
			if isFirst && spanNs > 2*timing.SlicesNs[0] {
				p.lengthen(float64(longSlice))
			}
			return recent, nil
		}
		if len(readings) > mostWarmUpCalls {
			return 0, errNoTime
		}
		passes = min(passesIn(callNs, passNs), maxGrowth*passes)
	}
}

func hasSettled(readings []float64, rounding float64) bool {
	// Slow passes are few, so half of them may have to stand for "the last few".
	recent := len(readings) - min(settledCalls, len(readings)/2)
	return recent < len(readings) &&
		slices.Min(readings[recent:]) >= slices.Min(readings[:recent])*(1-settledGain-rounding)
}

// warmCollector grows the heap to its steady size, and gives a browser the collector's code to optimise.
func (m *measurement) warmCollector(ctx context.Context, member *member) error {
	p := member.pace
	if p.method != betweenSlices || !p.awaitsCollections() {
		return nil
	}
	cycles := warmCollections
	if p.heap.BytesPerPass > fastBytesPerNs*p.passNs {
		cycles = warmCollectionsIfFast
	}
	for range cycles {
		if _, err := member.untilCollected(ctx); err != nil {
			return err
		}
	}
	return nil
}
