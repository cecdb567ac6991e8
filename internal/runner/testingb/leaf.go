package testingb

import (
	"math"
	"runtime"
	"time"

	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
	"benchpad/internal/runner/slicer"
)

const (
	// A set-up longer than heavySetUp starts after a collection, as in go test, or its garbage would pile up.
	heavySetUp = 2 * time.Millisecond
)

// A leaf is the one benchmark that a runner times. A pass is one iteration. Its methods run
// on the benchmark's own goroutine, where they wait for requests between stretches of iterations.
type leaf struct {
	*Harness
	benchmark Benchmark
	slicer    slicer.Slicer
	// take is given the stretch that is running, and returns the length of the next: none if the reply is ready.
	take  func(stretch) int
	reply protocol.Reply
	// These are bound once, so that a slice allocates nothing.
	onward        func(Reading) Call
	onResetInLoop func()
	stretches     int
	// onTimer is set during a profile.
	onTimer func(TimerEvent)

	// running counts the iterations that were asked for at the time began.
	running int
	began   time.Duration
	// sofar is the last reading within b.Loop.
	sofar Reading
	// leastUntimed is the shortest that a call has spent outside its timer.
	leastUntimed time.Duration
}

// A stretch is some iterations, with what was seen of them from outside.
type stretch struct {
	Reading
	n    int
	wall time.Duration
}

func (s stretch) untimed() time.Duration { return max(0, s.wall-s.Timed) }

// stoppedNs is how long a pass has its timer stopped, or zero if the stretch does not tell:
// one stop of a b.N loop may be around its set-up.
func (l *leaf) stoppedNs(s stretch) float64 {
	switch {
	case s.InLoop && s.Stops > 0:
		return float64(s.untimed()) / float64(s.n)
	case s.n > 1 && s.Stops > 2:
		return float64(s.untimed()-l.leastUntimed) / float64(s.n-1)
	}
	return 0
}

// serve returns only once the engine has finished, and so the benchmark's parents keep what they have set up.
func (h *Harness) serve(b Benchmark) {
	l := &leaf{Harness: h, benchmark: b, leastUntimed: math.MaxInt64}
	l.take, l.onward = l.setUp(), l.next
	l.onResetInLoop = func() {
		l.quit("calls ResetTimer within b.Loop, which throws away the time of the iterations before it" + protocol.At(b.place()))
	}
	last := b.Run(l.call(1))
	if h.isDone {
		return
	}
	l.check(last)
	l.reply = protocol.Reply{Timing: reported(protocol.Timing{}, last)}
	for l.answer() {
	}
}

func (l *leaf) call(n int) Call {
	// A browser compiles during the first call, so that one does not tell.
	if l.stretches++; l.stretches > 2 && l.leastUntimed > heavySetUp && !l.sofar.InLoop {
		runtime.GC()
	}
	l.running, l.began = max(1, min(n, protocol.MostPasses)), l.now()
	call := Call{N: l.running, Next: l.onward, Counts: l.request.Count > 0, OnTimer: l.onTimer}
	switch {
	case l.sofar.InLoop:
		call.OnReset = l.onResetInLoop
	case !clock.IsCollecting():
		// A short slice should not pay for a collection that its set-up has started.
		call.OnReset = clock.AwaitCollector
	}
	return call
}

func (l *leaf) next(reading Reading) Call {
	s := stretch{reading, l.running, l.now() - l.began}
	l.check(reading)
	if reading.InLoop {
		s.Timed, s.Allocs, s.Bytes = s.Timed-l.sofar.Timed, s.Allocs-l.sofar.Allocs, s.Bytes-l.sofar.Bytes
		l.sofar = reading
	}
	l.leastUntimed = min(l.leastUntimed, s.untimed())
	if n := l.take(s); n > 0 {
		return l.call(n)
	}
	switch {
	case !l.answer() || l.request.Finish:
		return Call{}
	case l.request.Time != nil:
		l.take = l.time()
		return l.call(l.slicer.Begin(*l.request.Time))
	case l.request.Profile != nil:
		l.take = l.profile(*l.request.Profile)
		return l.call(1)
	default:
		l.take = l.count(l.request.Count)
		return l.call(1)
	}
}

// answer sends the reply, and reports whether there was another request.
func (l *leaf) answer() bool {
	l.lines.Linger(true)
	if l.send(l.reply); !l.receive() {
		l.isDone = true
		return false
	}
	l.lines.Linger(false)
	return true
}

func (l *leaf) check(reading Reading) {
	if failure := reading.failure(); failure != "" {
		l.quit(failure)
	} else if reading.Skipped {
		l.quit("skipped after its first call: " + reading.reason("skipped"))
	}
}

// setUp takes the first iteration.
func (l *leaf) setUp() func(stretch) int {
	ready := &protocol.Ready{OpsPerPass: 1, TimerStepNs: clock.TimerStepNs(l.now)}
	l.reply = protocol.Reply{Ready: ready}
	return func(first stretch) int {
		ready.FirstPassNs = float64(first.Timed)
		if first.InLoop || l.request.Setup.IsRepeat {
			return 0
		}
		l.take = (&probe{leaf: l, ready: ready}).take
		return l.take(first)
	}
}

func (l *leaf) time() func(stretch) int {
	return func(s stretch) int {
		n := l.slicer.Next(s.Timed)
		if n == 0 {
			timing := reported(l.slicer.Timing(), s.Reading)
			timing.Stops, timing.StoppedNs = s.Stops, l.stoppedNs(s)
			l.reply = protocol.Reply{Timing: timing}
		}
		return n
	}
}

func reported(timing protocol.Timing, reading Reading) *protocol.Timing {
	timing.Processed, timing.Metrics = max(0, reading.Processed), reading.metrics()
	timing.MeanNs = float64(reading.Timed) / float64(max(1, reading.N))
	return &timing
}
