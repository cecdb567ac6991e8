package engine

import (
	"math"
	"time"

	"benchpad/internal/runner/protocol"
)

const (
	// shortSlice is seldom interrupted, and leaves the machine no time to change before the next variant's.
	shortSlice = 300 * time.Microsecond
	// timerStepsPerSlice keeps the clock's rounding under 2% of a slice.
	timerStepsPerSlice = 50
	coarseTimerStep    = 500 * time.Microsecond
	// A turn has up to slicesPerTurn slices, if they fit in longestTurn, and their set-ups in longestSetUps.
	slicesPerTurn = 5
	longestTurn   = 10 * time.Millisecond
	longestSetUps = 40 * time.Millisecond

	// A slice is fixedCostFactor times the work that is timed whatever N is, such as a
	// set-up with no ResetTimer, but no longer for that than go test's own second.
	fixedCostFactor = 50
	longestSlice    = time.Second
	// longSlice is for work that takes a while to get going, and for a timer that mostly stands still.
	longSlice = 10 * time.Millisecond

	// A slice is either a small part of the collector's cycle, or spans several.
	slicesPerCycle = 3
	cyclesPerSlice = 3
	// A collection is not waited for if the collector's share is small, or its cycle very long.
	smallGCShare = 0.02
	longestCycle = time.Second
)

// A pace is what a variant's first runner has shown, and says how to time all its runners.
type pace struct {
	// passNs is a rough time of a pass, which includes the stoppedNs for which its timer is stopped.
	passNs, stoppedNs float64
	calls             *protocol.Calls
	heap              protocol.Heap
	// sliceNs is the shortest slice, and leadInNs the work that must come before those of a turn.
	sliceNs, leadInNs float64
	// slices is the number in a turn.
	slices int
	method gcMethod
	// alwaysCollects is set if no slice has been free of the collector.
	alwaysCollects bool
	isCalibrated   bool
}

// newPace works out the shortest slice that the timer and the kind of benchmark allow.
func newPace(ready protocol.Ready, benchmark protocol.Benchmark) *pace {
	p := &pace{passNs: ready.FirstPassNs, calls: ready.Calls}
	p.sliceNs = max(float64(shortSlice), timerStepsPerSlice*ready.TimerStepNs)
	if calls := ready.Calls; calls != nil {
		p.stoppedNs = calls.StoppedNs
		p.lengthen(min(fixedCostFactor*calls.FixedNs, float64(longestSlice)))
		// Every slice has a set-up before it, which should not be nearly all of the run.
		p.lengthen(min(calls.SetupNs/10, float64(longSlice)))
		if p.hasSlowSetUp() {
			// There is no time to find out whether a shorter one would do.
			p.lengthen(float64(longCall))
		}
		if benchmark.IsParallel {
			p.lengthen(float64(longSlice))
		}
		if benchmark.LeftRunning != "" {
			// Every call leaves another.
			p.lengthen(float64(slowTurn))
		}
	}
	p.decide()
	return p
}

func (p *pace) lengthen(sliceNs float64) { p.sliceNs = max(p.sliceNs, sliceNs) }

func (p *pace) setupNs() float64 {
	if p.calls == nil {
		return 0
	}
	return p.calls.SetupNs + p.calls.FixedNs
}

func (p *pace) hasSlowSetUp() bool { return p.calls != nil && p.calls.SetupNs >= float64(slowTurn) }

// spanNs is the whole length of a slice that took this long by its timer.
func (p *pace) spanNs(timedNs float64, passes int) float64 {
	return timedNs + p.stoppedNs*float64(passes)
}

// A gcMethod is a way to count the collector's cost.
type gcMethod int

const (
	// withinSlices is for a variant whose every slice has its share, if it has any.
	withinSlices gcMethod = iota
	// inLongCalls is for a b.N loop with a set-up between its slices: the cost is the excess of a long call.
	inLongCalls
	// betweenSlices times each collection apart.
	betweenSlices
)

func (p *pace) cyclePasses() float64 { return p.heap.CycleBytes / p.heap.BytesPerPass }

// decide chooses how to count the collector, and how many slices make a turn.
func (p *pace) decide() {
	switch {
	case p.heap.BytesPerPass == 0 || p.alwaysCollects || p.cyclePasses() < slicesPerCycle*float64(passesIn(p.sliceNs, p.passNs)):
		p.method = withinSlices
	case p.setupNs() > p.sliceNs/4:
		p.method = inLongCalls
	default:
		p.method = betweenSlices
	}
	sliceNs := p.passNs * float64(p.batch().Passes)
	p.slices = int(max(1, min(slicesPerTurn, float64(longestTurn)/sliceNs, float64(longestSetUps)/p.setupNs())))
}

// estimatedGCNs is a pass's share of a collection that was timed alone.
func (p *pace) estimatedGCNs() float64 {
	if p.method == withinSlices {
		return 0
	}
	return p.heap.CollectNs / p.cyclePasses()
}

func (p *pace) gcMatters() bool { return p.estimatedGCNs() >= smallGCShare*p.passNs }

// awaitsCollections reports whether it is worth running on until one comes.
func (p *pace) awaitsCollections() bool {
	return (p.gcMatters() || p.method == inLongCalls) && p.cyclePasses()*p.passNs <= float64(longestCycle)
}

// batch is one turn of a runner.
func (p *pace) batch() protocol.Batch {
	batch := protocol.Batch{Passes: passesIn(p.sliceNs, p.passNs), Slices: p.slices}
	switch {
	case p.method == betweenSlices:
		batch.CyclePasses = int(min(p.cyclePasses(), protocol.MostPasses))
	case p.method == withinSlices && p.heap.BytesPerPass > 0 && !p.alwaysCollects:
		batch.Passes = max(batch.Passes, int(math.Ceil(cyclesPerSlice*p.cyclePasses())))
	}
	// A pass or a set-up that is longer than the lead-in does as well as one.
	if p.setupNs() < p.leadInNs {
		batch.LeadIn = int(math.Round(p.leadInNs / p.passNs))
	}
	return batch
}

// expectedNs leaves out the collector.
func (p *pace) expectedNs(batch protocol.Batch) float64 {
	return p.passNs*float64(batch.LeadIn+batch.Slices*batch.Passes) + p.setupNs()*float64(batch.Slices)
}

func (p *pace) turnNs() float64 { return p.expectedNs(p.batch()) }

// shortestPassNs is less than any real loop takes.
const shortestPassNs = 0.01

func passesIn(durationNs, passNs float64) int {
	return int(max(1, min(math.Ceil(durationNs/max(passNs, shortestPassNs)), protocol.MostPasses)))
}
