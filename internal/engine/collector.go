package engine

import (
	"context"
	"math"
	"slices"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/runner/protocol"
)

const (
	// fewestCollections are timed in every group, for each kind of heap.
	fewestCollections = 2
	// tellingCollections of its own can set a variant apart from those with a like heap.
	tellingCollections = 3
	// Before that, only a forced collection can, which is timed beside other runners' set-ups.
	likeForced = 4
	// A long call spans longCallCycles, unless that takes over half of longestCycle.
	longCallCycles = 8

	// Two heaps are alike if their sizes are within likeHeap of each other, but for the runtime's own heapSlack.
	likeHeap  = 1.25
	heapSlack = 256 << 10
)

// awaitCollection times one, if the rounds have met too few.
func (m *measurement) awaitCollection(ctx context.Context, member *member) error {
	p := member.pace
	t := member.trace
	if !p.awaitsCollections() || len(t.passNs) == 0 {
		return nil
	}
	isUnknown := len(t.gcNsPerByte) == 0 && len(collectionsOf(m.log.traces[t.id], anyGroup)) < tellingCollections
	if !isUnknown && len(m.log.collectionsLike(t, t.group)) >= fewestCollections {
		return nil
	}
	if p.method == betweenSlices {
		timing, err := member.untilCollected(ctx)
		t.addCollections(timing.Collections)
		return err
	}
	if m.watch.isBusy() {
		// The excess would be mostly other programs' time.
		return nil
	}
	cycles := max(1, min(longCallCycles, float64(longestCycle)/2/(p.cyclePasses()*p.passNs)))
	passes := max(passesIn(float64(longCall), p.passNs), int(min(cycles*p.cyclePasses(), protocol.MostPasses)))
	timing, err := member.time(ctx, protocol.Batch{Passes: passes, Slices: 1})
	if err == nil {
		t.addCollections([]protocol.Collection{{Passes: passes, ElapsedNs: timing.SlicesNs[0], Period: passes}})
	}
	return err
}

// addCollections keeps what each cost, beyond its passes' usual time, for each byte that led up to it.
func (t *trace) addCollections(collections []protocol.Collection) {
	const mostKept = 200
	p := t.pace
	for _, c := range collections[:min(len(collections), mostKept-len(t.gcNsPerByte))] {
		period := float64(c.Period)
		// The garbage of a b.N loop's set-up brings collections on that a long call would not have.
		if period == 0 || p.calls != nil && period < p.cyclePasses()/2 {
			period = p.cyclePasses()
		}
		excessNs := c.ElapsedNs - float64(c.Passes)*t.usualNs(len(t.passNs)-1)
		t.gcNsPerByte = append(t.gcNsPerByte, excessNs/(period*p.heap.BytesPerPass))
	}
}

// gcNs is the collector's cost for a pass of this runner, and whether it is only an estimate.
func (r *record) gcNs(t *trace) (ns float64, isEstimate bool) {
	if t.pace.method == withinSlices {
		return 0, false
	}
	costs := r.collectionsLike(t, t.group)
	if len(costs) == 0 {
		costs = r.collectionsLike(t, anyGroup)
	}
	if len(costs) == 0 {
		return t.pace.estimatedGCNs(), true
	}
	ns = stats.Midmean(costs) * t.pace.heap.BytesPerPass
	if t.pace.method == inLongCalls {
		// A long call can be the quicker, since a short one starts cold.
		return max(ns, -slices.Min(t.passNs)/2), false
	}
	return max(ns, 0), false
}

const anyGroup = -1

// collectionsLike returns the costs of a group's collections in this runner, and in those with a heap like its own.
// A collection is timed far less precisely than a slice, and between two such variants the difference would be all noise.
func (r *record) collectionsLike(t *trace, group int) (costs []float64) {
	for _, id := range r.plan.variants {
		if traces := r.traces[id]; len(traces) > 0 && (id == t.id || r.collectAlike(t, traces[0])) {
			costs = append(costs, collectionsOf(traces, group)...)
		}
	}
	return costs
}

func collectionsOf(traces []*trace, group int) (costs []float64) {
	for _, t := range traces {
		if group == anyGroup || t.group == group {
			costs = append(costs, t.gcNsPerByte...)
		}
	}
	return costs
}

// collectAlike goes by counts, which are exact, unless the times clearly say otherwise: a list is slower to mark than an array.
func (r *record) collectAlike(a, b *trace) bool {
	first, second := a.pace.heap, b.pace.heap
	if a.pace.method != b.pace.method || !areAlike(first, second) ||
		max(first.CollectNs, second.CollectNs) > likeForced*min(first.CollectNs, second.CollectNs)+float64(longSlice) {
		return false
	}
	x, y := r.gcRange(a.id), r.gcRange(b.id)
	return max(x.Low, y.Low) <= likeHeap*min(x.High, y.High)
}

func areAlike(a, b protocol.Heap) bool {
	areNear := func(x, y, slack float64) bool { return max(x, y) <= likeHeap*min(x, y)+slack }
	return a.BytesPerPass > 0 && b.BytesPerPass > 0 && areNear(a.BytesPerPass/a.AllocsPerPass, b.BytesPerPass/b.AllocsPerPass, 0) &&
		areNear(a.CycleBytes, b.CycleBytes, heapSlack) && areNear(a.ScanBytes, b.ScanBytes, heapSlack)
}

// gcRange is where the cost of a variant's collections probably lies.
func (r *record) gcRange(id string) stats.Estimate {
	costs := collectionsOf(r.traces[id], anyGroup)
	if len(costs) < tellingCollections {
		return stats.Estimate{High: math.Inf(1)}
	}
	// The middle half, or of a few all.
	slices.Sort(costs)
	return stats.Estimate{Low: costs[len(costs)/4], High: max(0, costs[len(costs)-1-len(costs)/4])}
}
