package testingb

import (
	"runtime"
	"time"

	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/meter"
	"benchpad/internal/runner/protocol"
)

// A caller calls one benchmark, and reads what its iterations have cost.
type caller struct {
	benchmark   Benchmark
	meter       meter.Meter
	locksThread bool
	// onTimer is set during a profile.
	onTimer func(TimerEvent)
	// onTick is called only where the loop may yield: other goroutines would work on for free. ticks is how often since the timer was reset.
	onTick            func(Timer) int
	ticks, goroutines int
	// began is when the call did, and setUp how long it spent outside its loop.
	began, setUp time.Duration
	setUpBytes   float64
	// resets counts those since the last reading of this call, which was sofar.
	resets int
	sofar  Reading
	// hasStopped is set if the last reading had any stop, and stopsInLoop once the loop is known to have some.
	hasStopped, stopsInLoop bool
	// mistake names a use of the timer that leaves nothing to measure.
	mistake string
}

// call gives a b.Loop as many more iterations as onPause returns. The timing is of those after the last pause.
func (c *caller) call(n int, collects bool, onPause func(Reading, protocol.Timing) int) (Reading, protocol.Timing) {
	c.began, c.resets, c.sofar = clock.Now(), 0, Reading{}
	c.goroutines = runtime.NumGoroutine() + 1
	call := Call{N: min(n, protocol.MostPasses), Collects: collects, LocksThread: c.locksThread, OnTimer: c.tell}
	call.OnPause = func(reading Reading) int { return onPause(reading, c.read(reading)) }
	if c.onTick != nil {
		call.OnTick = c.tick
	}
	before := c.meter.Allocated()
	last := c.benchmark.Run(call)
	timing := c.read(last)
	c.setUpBytes = c.meter.Allocated() - before - timing.Bytes
	return last, timing
}

func (c *caller) tick(timer Timer) int {
	if runtime.NumGoroutine() > c.goroutines {
		c.ticks = 0
		return protocol.MostPasses
	}
	c.ticks++
	return c.onTick(timer)
}

func (c *caller) tell(event TimerEvent) {
	if c.onTimer != nil && event != Started {
		c.onTimer(event)
	}
	switch event {
	case Started:
		c.meter.Start()
	case Stopped:
		c.meter.Stop()
	case Reset:
		c.meter.Reset()
		c.resets, c.ticks = c.resets+1, 0
	}
	if c.onTimer != nil && event == Started {
		c.onTimer(event)
	}
}

func (c *caller) read(reading Reading) protocol.Timing {
	// A set-up may reset the timer a few times.
	const fewestInLoop = 8
	passes, timed := reading.N-c.sofar.N, reading.Timed-c.sofar.Timed
	switch {
	case c.sofar.InLoop && reading.InLoop && c.resets > 0:
		c.blame("calls ResetTimer within b.Loop, which throws away the time of the iterations before it")
	case passes >= fewestInLoop && c.resets >= passes:
		c.blame("calls ResetTimer in every iteration, so only the last one is timed")
	}
	timing := c.meter.Take(max(0, passes), max(0, timed))
	// A set-up and a clean-up explain two stops, but none between the pauses of a b.Loop.
	c.hasStopped = timing.Stops > 0
	c.stopsInLoop = c.stopsInLoop || timing.Stops > 2 || c.hasStopped && reading.InLoop
	if !c.stopsInLoop {
		timing.Stops, timing.StoppedNs = 0, 0
	}
	if !c.sofar.InLoop {
		c.setUp = max(0, clock.Now()-c.began-time.Duration(timing.SpanNs()))
	} else if !reading.InLoop {
		// The timer has run only for the loop to end.
		timing = protocol.Timing{HeapBytes: timing.HeapBytes, CPUClockNs: timing.CPUClockNs}
	}
	c.sofar, c.resets = reading, 0
	timing.SetUpNs, timing.IsPaused = float64(c.setUp), reading.InLoop
	timing.Processed, timing.Metrics, timing.Log = max(0, reading.Processed), reading.metrics(), clip(reading.Log)
	return timing
}

func (c *caller) blame(mistake string) { c.mistake = mistake + protocol.At(c.benchmark.place()) }
