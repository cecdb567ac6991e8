package engine

import (
	"context"
	"math"
	"slices"

	"benchpad/internal/protocol"
)

const (
	// warmUpTimerSteps makes a warm-up call just long enough to show a trend.
	warmUpTimerSteps = 20
	// Times have settled when the last few calls beat the earlier ones by no more than this.
	settledCalls = 3
	settledGain  = 0.03
	// warmUpPatience is how many times the least warm-up a runner gets to settle in.
	warmUpPatience = 6
	maxGrowth      = 10
	// shortestPassNs is less than any real loop takes.
	shortestPassNs = 0.01

	// A sample of an allocating variant spans cyclesPerBatch collections, after an untimed one.
	cyclesPerBatch = 3
	// Cycles longer than longCycleNs dwarf a cold start, so a sample is just longCyclesPerBatch of them.
	longCycleNs        = 10e6
	longCyclesPerBatch = 2
	// A cycle is not waited for past rareCycleNs if the collector's share is small, and never past longestCycleNs.
	rareCycleNs    = 250e6
	smallGCShare   = 0.03
	longestCycleNs = 1e9
	// A testing.B gets up to mostRestartedCycles, and all of them if its heap is not small.
	mostRestartedCycles = 12
	smallHeapBytes      = 5 << 20
)

// A calibration says how to time a warmed runner.
type calibration struct {
	batch  protocol.Batch
	passNs float64
	heap   protocol.Heap
	// gcShareNs is the collector's cost per pass, where batches span no cycle.
	gcShareNs float64
	// isLong marks a batch of long cycles.
	isLong bool
}

// shortCallNs is the length of a warm-up call. Many short calls let a browser
// swap in optimised code, which it never does in the middle of one.
func shortCallNs(e effort, timerStepNs float64) float64 {
	return max(float64(e.batch)/2, warmUpTimerSteps*timerStepNs)
}

// firstWarmUp brings a new runner to its steady speed, and returns the time of a pass.
func firstWarmUp(ctx context.Context, r *remote, e effort, ready protocol.Ready) (float64, error) {
	e, stepNs := e.of(ready), ready.TimerStepNs
	firstPassNs := max(ready.FirstPassNs, shortestPassNs)
	if !ready.Restarts {
		firstPassNs = max(firstPassNs, stepNs)
	}
	return warmUp(ctx, r, e, firstPassNs, stepNs, func(passNs float64) protocol.Batch {
		return protocol.Batch{Passes: passesIn(shortCallNs(e, stepNs), passNs)}
	})
}

// calibrate counts a warmed runner's allocations and sizes its batch. It needs the machine to itself.
func calibrate(ctx context.Context, m *member, e effort, timerStepNs float64) (calibration, error) {
	r, e, passNs := m.remote, e.of(m.ready), m.warmPassNs
	if _, err := r.gate.pass(ctx); err != nil {
		return calibration{}, err
	}
	passes := passesIn(shortCallNs(e, timerStepNs), passNs)
	heap, err := r.count(ctx, passes, passNs)
	if err != nil {
		return calibration{}, err
	}
	// Noise only adds time, and a batch that is too long does less harm than one too short.
	passNs = min(passNs, max(heap.PassNs, timerStepNs/float64(passes)))
	c := size(e.batchNs(timerStepNs), passNs, heap, m.ready.Restarts)
	if c.batch.Cycles > 0 {
		// The collector needs warming too, and the heap has to grow to its steady size.
		c.passNs, err = warmUp(ctx, r, e, passNs, timerStepNs, func(float64) protocol.Batch { return c.batch })
	}
	return c, err
}

// warmUp makes calls until their times settle, and returns the time of a pass.
func warmUp(ctx context.Context, r *remote, e effort, passNs, timerStepNs float64, next func(passNs float64) protocol.Batch) (float64, error) {
	var readings []float64
	var spentNs float64
	for {
		interrupted, err := r.gate.pass(ctx)
		if err != nil {
			return 0, err
		}
		timing, err := r.time(ctx, next(passNs), passNs)
		if err != nil {
			return 0, err
		}
		if interrupted() {
			continue
		}
		// A call that the clock could not see took up to one step.
		elapsedNs := max(timing.SpanNs(), timerStepNs)
		passNs = max(elapsedNs/float64(timing.Passes), passNs/maxGrowth, shortestPassNs)
		readings = append(readings, passNs)
		spentNs += elapsedNs + timing.SetupNs

		settled := spentNs >= float64(e.warmUp) && hasSettled(readings, timerStepNs/elapsedNs)
		if settled || spentNs >= float64(warmUpPatience*e.warmUp) {
			return slices.Min(readings[max(0, len(readings)-settledCalls):]), nil
		}
	}
}

func hasSettled(readings []float64, rounding float64) bool {
	// Slow passes are few, so half of them may have to stand for "the last few".
	recent := len(readings) - min(settledCalls, len(readings)/2)
	return recent < len(readings) &&
		slices.Min(readings[recent:]) >= slices.Min(readings[:recent])*(1-settledGain-rounding)
}

// size chooses a batch of at least batchNs that leaves none of the collector's cost out.
func size(batchNs, passNs float64, heap protocol.Heap, restarts bool) calibration {
	passes := passesIn(batchNs, passNs)
	c := calibration{batch: protocol.Batch{LeadIn: leadIn(passNs), Passes: passes}, passNs: passNs, heap: heap}
	if heap.BytesPerPass == 0 {
		return c
	}
	passesPerCycle := heap.CycleBytes / heap.BytesPerPass
	cycleNs := passesPerCycle * passNs
	shareNs := heap.CollectNs / passesPerCycle
	switch {
	case passesPerCycle*cyclesPerBatch <= 1:
		// Every pass spans enough cycles by itself.
	case cycleNs > longestCycleNs || cycleNs > max(batchNs, rareCycleNs) && shareNs < smallGCShare*passNs:
		c.gcShareNs = shareNs
	case restarts:
		// A call ends anywhere within a cycle, and the unfinished one goes unpaid. More cycles shrink that error.
		cycles := min(mostRestartedCycles, max(longCyclesPerBatch, 3*longCycleNs/cycleNs))
		if heap.CycleBytes > smallHeapBytes {
			cycles = min(mostRestartedCycles, 2*longestCycleNs/cycleNs)
		}
		c.batch.Passes, c.isLong = max(passes, passesIn(cycles*cycleNs, passNs)), cycleNs > longCycleNs
	case cycleNs > longCycleNs:
		c.isLong = true
		c.batch = protocol.Batch{
			Passes: int(math.Ceil(passesPerCycle)),
			Cycles: max(longCyclesPerBatch, int(math.Ceil(batchNs/cycleNs))),
			Resume: true,
		}
	default:
		c.batch = protocol.Batch{
			Passes: int(math.Ceil(passesPerCycle)),
			Cycles: max(cyclesPerBatch, int(math.Ceil(batchNs/cycleNs))),
		}
	}
	return c
}

// leadIn is about a millisecond of passes. A pass too long for one dwarfs the cost of a cold start.
func leadIn(passNs float64) int {
	const leadInNs = 1e6
	return int(math.Round(leadInNs / passNs))
}

// lengthenLeadIn leaves alone a batch of cycles, which must start at the end of one.
func (c *calibration) lengthenLeadIn() {
	const longLeadInNs = 4e6
	if c.batch.Cycles == 0 {
		c.batch.LeadIn = int(math.Round(longLeadInNs / c.passNs))
	}
}

func passesIn(durationNs, passNs float64) int {
	return int(max(1, math.Ceil(durationNs/passNs)))
}

// batchNs is about how long the runner takes over a batch, its untimed part included.
func (c calibration) batchNs() float64 { return expectedNs(c.batch, c.passNs) }

func expectedNs(batch protocol.Batch, passNs float64) float64 {
	if batch.Resume {
		return passNs * float64(batch.Passes*batch.Cycles)
	}
	return passNs * float64(batch.LeadIn+batch.Passes*(1+batch.Cycles))
}

// samplePassNs is the time per pass of one batch.
func (c calibration) samplePassNs(timing protocol.Timing) float64 {
	// A timer that is stopped and started may sum to nothing on a coarse clock.
	passNs := max(1, timing.ElapsedNs) / float64(timing.Passes)
	if timing.Cycles == 0 {
		passNs += c.gcShareNs
	}
	return passNs
}

// gcIsEstimated reports whether a notable part of each sample is the collector's share.
func (c calibration) gcIsEstimated() bool { return c.gcShareNs >= smallGCShare*c.passNs }

// cyclesIn is the number of collections that a batch's sample pays for.
func (c calibration) cyclesIn(timing protocol.Timing) float64 {
	switch {
	case c.heap.BytesPerPass == 0:
		return 0
	case c.gcShareNs > 0:
		return float64(timing.Passes) * c.heap.BytesPerPass / c.heap.CycleBytes
	default:
		return float64(timing.Cycles)
	}
}
