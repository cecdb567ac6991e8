package harness

import (
	"math"
	"runtime"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/protocol"
	"benchpad/internal/slicer"
)

const (
	// mostIterations is go test's own limit.
	mostIterations = 1_000_000_000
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
	// onward is the method next, bound once so that a slice allocates nothing.
	onward    func(Reading) Call
	stretches int

	// running counts the iterations that were asked for at the time began.
	running int
	began   time.Time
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

// stopsInLoop is none for a benchmark that stops its timer only around its set-up.
func (s stretch) stopsInLoop() int {
	const outsideLoop = 4
	return max(0, s.Stops-outsideLoop)
}

// serve returns only once the engine has finished, and so the benchmark's parents keep what they have set up.
func (h *Harness) serve(b Benchmark) {
	l := &leaf{Harness: h, benchmark: b, leastUntimed: math.MaxInt64}
	l.take, l.onward = l.setUp(), l.next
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
	l.running, l.began = max(1, min(n, mostIterations)), time.Now()
	call := Call{N: l.running, Next: l.onward, Counts: l.request.Count > 0}
	if !gauge.IsCollecting() {
		// A short slice should not pay for a collection that its set-up has started.
		call.EndSetUp = gauge.AwaitCollector
	}
	return call
}

func (l *leaf) next(reading Reading) Call {
	s := stretch{reading, l.running, time.Since(l.began)}
	l.check(reading)
	if reading.InLoop {
		// A ResetTimer within the loop starts the sums again.
		if reading.Timed >= l.sofar.Timed && reading.Bytes >= l.sofar.Bytes {
			s.Timed, s.Allocs, s.Bytes = s.Timed-l.sofar.Timed, s.Allocs-l.sofar.Allocs, s.Bytes-l.sofar.Bytes
		}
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
	ready := &protocol.Ready{OpsPerPass: 1, TimerStepNs: gauge.TimerStepNs()}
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
			if timing.Stops = s.stopsInLoop(); timing.Stops > 0 {
				timing.StoppedNs = float64(s.untimed() - l.leastUntimed)
			}
			l.reply = protocol.Reply{Timing: timing}
		}
		return n
	}
}

func reported(timing protocol.Timing, reading Reading) *protocol.Timing {
	timing.Processed, timing.Metrics = max(0, reading.Processed), map[string]float64{}
	for unit, figure := range reading.Extra {
		if !math.IsNaN(figure) && !math.IsInf(figure, 0) {
			timing.Metrics[unit] = figure
		}
	}
	return &timing
}

// count takes one iteration's allocations off those of many, so that what a call allocates once drops out.
func (l *leaf) count(passes int) func(stretch) int {
	var one *stretch
	return func(s stretch) int {
		if one == nil {
			one = &s
			return passes + 1
		}
		perPass := func(many, once uint64) float64 {
			// The runtime allocates a little of its own now and then.
			const stray = 0.002
			each := max(0, float64(many)-float64(once)) / float64(s.n-1)
			if s.InLoop {
				each = float64(many) / float64(s.n)
			}
			if whole := math.Round(each); math.Abs(each-whole) <= stray*max(1, whole) {
				return whole
			}
			return each
		}
		heap := &protocol.Heap{}
		if bytes := perPass(s.Bytes, one.Bytes); bytes >= 0.05 {
			heap.BytesPerPass, heap.AllocsPerPass = bytes, perPass(s.Allocs, one.Allocs)
			l.sizeHeap(heap, s.InLoop)
		}
		l.reply = protocol.Reply{Heap: heap}
		return 0
	}
}

func (l *leaf) sizeHeap(heap *protocol.Heap, inLoop bool) {
	// What a call kept alive is garbage once it has returned, and only a collection within it saw that.
	slicer.SizeHeap(heap)
	if heap.CollectNs = l.slicer.TimeCollection(); inLoop {
		slicer.SizeHeap(heap)
	}
}
