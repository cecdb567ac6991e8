package scenario

import (
	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/meter"
	"benchpad/internal/runner/profiler"
	"benchpad/internal/runner/protocol"
)

type workload struct {
	pass func()
	// setUp is a function in the scenario's own folder.
	setUp any
	meter meter.Meter
}

// run is kept out of line and is called afresh for every turn, since a browser
// never moves a running call to optimised code.
//
//go:noinline
func (w *workload) run(passes int) {
	for range passes {
		w.pass()
	}
}

func (w *workload) take(turn protocol.Turn) protocol.Timing {
	var timing protocol.Timing
	for passes := turn.Passes; passes > 0; passes = meter.Overtime(turn, timing) {
		w.meter.Start()
		start := clock.Now()
		w.run(passes)
		timed := clock.Now() - start
		w.meter.Stop()
		timing.Add(w.meter.Take(passes, timed))
	}
	timing.IsPaused = !turn.Ends
	meter.Settle(turn, &timing)
	return timing
}

func (w *workload) profile(request protocol.Profiling) (*protocol.Profile, error) {
	session, err := profiler.Begin(request, w.setUp)
	if err != nil {
		return nil, err
	}
	for passes := 1; passes > 0; {
		start := clock.Now()
		session.Count(true)
		w.run(passes)
		session.Count(false)
		passes = session.Next(profiler.Stretch{Passes: passes, Took: clock.Now() - start})
	}
	return session.Profile(), nil
}
