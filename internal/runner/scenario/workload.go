package scenario

import (
	"runtime"
	"time"

	"benchpad/internal/runner/protocol"
	"benchpad/internal/runner/slicer"
)

type workload struct {
	pass   func()
	slicer slicer.Slicer
}

// run is kept out of line and is called afresh for every slice, since a browser
// never moves a running call to optimised code.
//
//go:noinline
func (w *workload) run(passes int) {
	for range passes {
		w.pass()
	}
}

func (w *workload) time(batch protocol.Batch) protocol.Timing {
	for passes := w.slicer.Begin(batch); passes > 0; {
		start := time.Now()
		w.run(passes)
		passes = w.slicer.Next(time.Since(start))
	}
	return w.slicer.Timing()
}

func (w *workload) count(passes int) protocol.Heap {
	heap := w.countOnce(passes)
	if heap.AllocsPerPass > 0 {
		// The runtime allocates a little of its own now and then, but seldom twice running.
		if again := w.countOnce(passes); again.AllocsPerPass < heap.AllocsPerPass {
			heap = again
		}
	}
	if heap.AllocsPerPass > 0 {
		heap.CollectNs = w.slicer.TimeCollection()
		slicer.SizeHeap(&heap)
	}
	return heap
}

func (w *workload) countOnce(passes int) protocol.Heap {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w.run(passes)
	runtime.ReadMemStats(&after)
	return protocol.Heap{
		AllocsPerPass: float64(after.Mallocs-before.Mallocs) / float64(passes),
		BytesPerPass:  float64(after.TotalAlloc-before.TotalAlloc) / float64(passes),
	}
}
