package runner

import (
	"runtime"
	"runtime/metrics"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/protocol"
)

const (
	// checksPerCycle is how often a batch looks for the end of a collection.
	checksPerCycle = 64
	// cyclePatience ends a batch whose collections fail to come, as when a pool has filled.
	cyclePatience = 4
	// briefCollection is short enough for one interruption to double it, and to time again.
	briefCollection = 20 * time.Millisecond
)

type workload struct {
	pass        func()
	collections gauge.Collections
	cycles      []metrics.Sample
	// atCycleEnd is set while the last pass that ran is the one that ended a collection.
	atCycleEnd bool
}

func newWorkload(pass func()) *workload {
	return &workload{pass: pass, cycles: []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}}
}

// run is kept out of line and is called afresh for every batch, since a browser
// never moves a running call to optimised code.
//
//go:noinline
func (w *workload) run(passes int) {
	w.atCycleEnd = false
	for range passes {
		w.pass()
	}
}

// cyclesDone is quick enough to call within a timed stretch.
func (w *workload) cyclesDone() int {
	metrics.Read(w.cycles)
	return int(w.cycles[0].Value.Uint64())
}

func (w *workload) time(batch protocol.Batch) protocol.Timing {
	timed := func() int { w.run(batch.Passes); return batch.Passes }
	if batch.Cycles > 0 {
		// The collector may have caught up while this runner was idle. Starting
		// and ending at the same point of a cycle counts exactly its steady cost.
		if !batch.Resume || !w.atCycleEnd {
			w.runCycles(1, batch.Passes)
		}
		timed = func() int { return w.runCycles(batch.Cycles, batch.Passes) }
	}
	w.run(batch.LeadIn)
	before := w.collections.Done()
	start := time.Now()
	passes := timed()
	elapsed := time.Since(start)
	return protocol.Timing{Passes: passes, ElapsedNs: float64(elapsed), Cycles: w.collections.Done() - before}
}

// runCycles runs passes until this many collections have ended, and returns how many it ran.
func (w *workload) runCycles(cycles, passesPerCycle int) int {
	step := max(1, passesPerCycle/checksPerCycle)
	goal := w.cyclesDone() + cycles
	for passes := step; ; passes += step {
		w.run(step)
		if w.atCycleEnd = w.cyclesDone() >= goal; w.atCycleEnd || passes >= cyclePatience*cycles*passesPerCycle {
			return passes
		}
	}
}

func (w *workload) count(passes int) protocol.Heap {
	heap := w.countOnce(passes)
	if heap.AllocsPerPass > 0 {
		// The runtime allocates a little of its own now and then, but seldom twice running.
		if again := w.countOnce(passes); again.AllocsPerPass < heap.AllocsPerPass {
			heap = again
		}
	}
	if heap.AllocsPerPass == 0 {
		return heap
	}
	// The first collection takes the garbage and any cycle under way out of the second.
	runtime.GC()
	collecting := timeCollection()
	if collecting < briefCollection {
		collecting = min(collecting, timeCollection(), timeCollection())
	}
	heap.CollectNs = float64(collecting)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	heap.CycleBytes = max(1, float64(memory.NextGC)-float64(memory.HeapAlloc))
	return heap
}

func timeCollection() time.Duration {
	start := time.Now()
	runtime.GC()
	return time.Since(start)
}

func (w *workload) countOnce(passes int) protocol.Heap {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	w.run(passes)
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return protocol.Heap{
		PassNs:        float64(elapsed) / float64(passes),
		AllocsPerPass: float64(after.Mallocs-before.Mallocs) / float64(passes),
		BytesPerPass:  float64(after.TotalAlloc-before.TotalAlloc) / float64(passes),
	}
}
