package engine

import (
	"context"
	"slices"
	"time"

	"benchpad/internal/runner/protocol"
)

const (
	// A browser switches to optimised code only between calls, so they are short.
	warmUpCall = time.Millisecond
	// Times have settled when the last few calls beat the earlier ones by no more than this.
	settledCalls, settledGain = 3, 0.03
	// warmUpPatience is how many times the least warm-up a runner gets to settle in.
	warmUpPatience = 6
	// The collector has to be optimised too, if one that follows smallestHeap is due within that time.
	warmCollections, smallestHeap = 2, 4 << 20
)

// warmUp brings a new runner to where go test's would be at the start of its last call.
func (m *measurement) warmUp(ctx context.Context, r *row) error {
	if err := m.settle(ctx, r); err != nil {
		return err
	}
	isLoop := r.ready.First.IsPaused
	// A loop's first iterations count, unless it is known that they are like the rest.
	if r.inWholeCalls || m.plan.isCode() && isLoop && (!r.hasLength || r.mayMove) && r.warmedPasses > 0 {
		if err := m.endLoop(ctx, r); err != nil {
			return err
		}
	}
	var err error
	if isLoop && !r.isPaused && !r.inWholeCalls {
		_, err = r.take(ctx, protocol.Turn{Passes: 1})
	} else if !isLoop && r.mayMove && r.passes/10 > r.warmedPasses {
		_, err = r.take(ctx, protocol.Turn{Passes: r.passes / 10, IsPart: true, Ends: true})
	}
	return err
}

// settle makes short turns until the heap has the memory that it needs and, in a browser, until their times stop falling.
func (m *measurement) settle(ctx context.Context, r *row) error {
	const mostGrowth = 10
	stepNs, leastNs := r.ready.TimerStepNs, float64(m.effort.warmUp)
	callNs := max(float64(warmUpCall), timerStepsPerTurn*stepNs)
	isWasm := m.host.Machine.IsWasm()
	// Natively, only a loop that allocates beyond the heap that its runner has claimed needs it, and a call that sizes its work by the last one.
	outgrowsHeap := 2*r.Trial.LiveBytes > smallestHeap && r.Trial.Bytes*warmUpPatience*leastNs > smallestHeap*r.Trial.TimedNs
	isIdle := !isWasm && m.plan.isCode() && !outgrowsHeap && !r.IsParallel
	r.warmedPasses = 0
	if isIdle {
		return nil
	}
	var all protocol.Timing
	var readings []float64
	var isWarm bool
	for passes, spentNs := 1, r.ready.First.TimedNs; spentNs < warmUpPatience*leastNs; {
		if _, err := m.host.Pauser.pass(ctx); err != nil {
			return err
		}
		spentNs += r.expectedNs(0)
		timing, err := r.take(ctx, protocol.Turn{Passes: passes, IsPart: true, Ends: r.inWholeCalls})
		if err != nil {
			return err
		}
		all.Add(timing)
		r.warmedPasses = all.Passes
		// A call that the clock could not see took up to one step.
		spanNs := max(timing.SpanNs(), stepNs)
		readings, spentNs = append(readings, spanNs/float64(timing.Passes)), spentNs+max(spanNs, callNs/mostGrowth)
		recent := max(0, len(readings)-settledCalls)
		passNs := slices.Min(readings[recent:])
		if !m.plan.isCode() && !r.hasLength {
			r.passNs = max(passNs, shortestPassNs)
		}
		hasSettled := recent > 0 && passNs >= slices.Min(readings[:recent])*(1-settledGain-stepNs/spanNs)
		isWarm = isWarm || spentNs >= leastNs && hasSettled || !isWasm && spanNs >= callNs/2
		if isWasm && r.hasLength {
			// A browser optimises by how much a function has run, and goes on for long. So all stop at the same point.
			isWarm = all.Passes >= r.warmUpPasses
		}
		bytesPerNs := max(all.Bytes/spentNs, r.long.Bytes/max(1, r.long.TimedNs))
		if isWarm && (all.Collections >= warmCollections || bytesPerNs*warmUpPatience*leastNs <= smallestHeap) {
			break
		}
		// Calls grow with the warm-up, since each costs a round trip to the engine.
		passes = min(passesIn(max(callNs, r.expectedNs(0), spentNs/mostGrowth), passNs), mostGrowth*passes)
		if isWasm && !isWarm && r.hasLength {
			passes = min(passes, r.warmUpPasses-all.Passes)
		}
	}
	return nil
}
