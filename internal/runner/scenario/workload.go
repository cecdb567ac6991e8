package scenario

import (
	"runtime"
	"time"

	"benchpad/internal/runner/profiler"
	"benchpad/internal/runner/protocol"
	"benchpad/internal/runner/slicer"
)

type workload struct {
	pass func()
	// setUp is a function in the scenario's own folder.
	setUp  any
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

func (w *workload) count(passes int) *protocol.Heap {
	// A pass is many operations, so there may be too few passes for a stray allocation to leave a fraction.
	count := slicer.Count{DoubtsAll: true}
	for {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		w.run(passes)
		runtime.ReadMemStats(&after)
		all := slicer.Allocated{Passes: passes, Allocs: after.Mallocs - before.Mallocs, Bytes: after.TotalAlloc - before.TotalAlloc}
		if heap := count.Take(all, slicer.Allocated{}); heap != nil {
			w.slicer.Weigh(heap, false)
			return heap
		}
	}
}

func (w *workload) profile(request protocol.Profiling) (*protocol.Profile, error) {
	session, err := profiler.Begin(request, w.setUp)
	if err != nil {
		return nil, err
	}
	for passes := 1; passes > 0; {
		start := time.Now()
		session.Count(true)
		w.run(passes)
		session.Count(false)
		passes = session.Next(profiler.Stretch{Passes: passes, Took: time.Since(start)})
	}
	return session.Profile(), nil
}
