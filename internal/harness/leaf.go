package harness

import (
	"math"
	"runtime"
	"runtime/metrics"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/protocol"
)

const (
	// mostIterations is go test's own limit.
	mostIterations = 1_000_000_000
	// leastBatch makes up for the cold start after the collection that testing forces before every call.
	leastBatch = 6 * time.Millisecond
	// A batch is fixedCostFactor times the work that is timed whatever N is, such
	// as a set-up with no ResetTimer, but no longer for that than go test's own second.
	fixedCostFactor = 50
	longestBatch    = time.Second
	// neverBytes stands for the endless cycle of a collector that is turned off.
	neverBytes = 1e15
)

// A leaf is the one benchmark that a runner times. A pass is one iteration.
type leaf struct {
	*Harness
	benchmark Benchmark
	// once is a warm call of one iteration.
	once call
	// untimedNs is spent in each iteration with the timer stopped.
	untimedNs float64
}

// serve returns only once the engine has finished, and so the benchmark's parents keep what they have set up.
func (h *Harness) serve(b Benchmark) {
	l := &leaf{Harness: h, benchmark: b}
	for reply := (protocol.Reply{Ready: l.probe()}); ; {
		h.lines.Linger(true)
		if h.send(reply); !h.receive() {
			h.isDone = true
			return
		}
		if h.lines.Linger(false); h.request.Time != nil {
			reply = protocol.Reply{Timing: l.time(h.request.Time.Passes)}
		} else {
			reply = protocol.Reply{Heap: l.count(h.request.Count)}
		}
	}
}

func (l *leaf) call(n int) call {
	l.guard.arm(l.request.LimitNs)
	c := l.benchmark.call(max(1, min(n, mostIterations)))
	switch {
	case c.failure != "":
		l.quit(c.failure)
	case c.Skipped:
		l.quit("skipped after its first call: " + c.reason("skipped"))
	}
	return c
}

// probe tells what grows with N from what does not, both inside the timer and outside it.
func (l *leaf) probe() *protocol.Ready {
	stepNs := gauge.TimerStepNs()
	call := func(n int) call {
		// Each call has the whole time limit to itself.
		l.send(protocol.Reply{Progress: new(float64)})
		return l.call(n)
	}
	// The first call pays for what is done only once.
	call(1)
	l.once = call(1)
	goal := max(10*time.Millisecond, 10*time.Duration(stepNs), min(10*l.once.Timed, longestBatch/2), min(3*l.once.untimed(), longestBatch))
	last := l.once
	for last.Timed < goal && (last.n == 1 || last.wall-l.once.untimed() < 5*goal) {
		if last.n >= mostIterations {
			l.quit("takes no longer for more iterations: it needs a loop, such as for b.Loop() { … }" + protocol.At(l.benchmark.place()))
		}
		growth := 1.3 * float64(goal) / float64(max(1, last.Timed))
		last = call(int(float64(last.n) * max(2, min(growth, 10))))
		if last.untimed()-l.once.untimed() > 2*goal {
			// One stall, as while a browser compiles, must not pass for a cost of every iteration.
			if again := call(last.n); again.untimed() < last.untimed() {
				last = again
			}
		}
	}
	n := float64(last.n)
	if last.n > 1 {
		// A browser compiles as it goes, so the first calls overstate the fixed cost.
		if again := call(1); again.Timed < l.once.Timed {
			l.once = again
		}
		if extra := last.untimed() - l.once.untimed(); extra > max(2*last.Timed, 2*goal) {
			l.untimedNs = float64(extra) / n
		}
	}
	passNs := float64(last.Timed) / n
	fixedNs := max(0, float64(l.once.Timed)-passNs-stepNs)
	return &protocol.Ready{
		OpsPerPass: 1, FirstPassNs: passNs + l.untimedNs, TimerStepNs: stepNs, Restarts: true,
		LeastBatchNs: max(float64(leastBatch), min(fixedCostFactor*fixedNs, float64(longestBatch))),
	}
}

func (l *leaf) time(n int) *protocol.Timing {
	c := l.call(n)
	timing := &protocol.Timing{
		Passes: c.n, ElapsedNs: float64(c.Timed), UntimedNs: l.untimedNs * float64(c.n),
		SetupNs: float64(l.once.untimed()), Cycles: max(0, c.cycles-l.once.cycles), Metrics: map[string]float64{},
	}
	if c.Processed > 0 && c.Timed > 0 {
		timing.Metrics["MB/s"] = float64(c.Processed) * float64(c.n) / 1e6 / c.Timed.Seconds()
	}
	for unit, figure := range c.Extra {
		if !math.IsNaN(figure) && !math.IsInf(figure, 0) {
			timing.Metrics[unit] = figure
		}
	}
	return timing
}

// count takes one iteration's allocations off those of many, so that what a call allocates once drops out.
func (l *leaf) count(n int) *protocol.Heap {
	c := l.call(2 * n)
	perPass := func(many, one uint64) float64 {
		// The runtime allocates a little of its own now and then.
		const stray = 0.002
		each := max(0, float64(many)-float64(one)) / float64(c.n-1)
		if whole := math.Round(each); math.Abs(each-whole) <= stray*max(1, whole) {
			return whole
		}
		return each
	}
	heap := &protocol.Heap{PassNs: float64(c.Timed)/float64(c.n) + l.untimedNs, BytesPerPass: perPass(c.Bytes, l.once.Bytes)}
	if heap.BytesPerPass < 0.05 {
		heap.BytesPerPass = 0
		return heap
	}
	heap.AllocsPerPass = perPass(c.Allocs, l.once.Allocs)
	// The last collection was within the call, if any was, and so it saw what the benchmark keeps alive.
	sizes := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(sizes)
	heap.CycleBytes = max(1, min(float64(sizes[0].Value.Uint64())-float64(sizes[1].Value.Uint64()), neverBytes))
	start := time.Now()
	runtime.GC()
	heap.CollectNs = float64(time.Since(start))
	return heap
}
