package testingb

import (
	"time"

	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/meter"
	"benchpad/internal/runner/protocol"
)

// After a set-up that allocates more than heavySetUp, even a part of a stretch starts with a collection, or its garbage would pile up.
const heavySetUp = 256 << 10

// A leaf is the one benchmark that a runner times. A pass is one iteration.
// Within b.Loop, it waits for requests on the benchmark's own goroutine.
type leaf struct {
	*Harness
	caller
	// take is given the passes that have just run, and returns how many are to follow: none if the reply is ready.
	take  func(protocol.Timing) int
	reply protocol.Reply
	turn  protocol.Turn
	// isEnding is set while a b.Loop is let go, for a turn that asked for that.
	isEnding bool
	// resumed is when a call that yields last went on.
	resumed time.Duration
}

// serve returns only once the engine has finished, and so the benchmark's parents keep what they have set up.
func (h *Harness) serve(b Benchmark) {
	l := &leaf{Harness: h, caller: caller{benchmark: b, locksThread: h.setup.LocksThread, stopsInLoop: h.setup.StopsInLoop}}
	ready := &protocol.Ready{OpsPerPass: 1, TimerStepNs: clock.TimerStepNs()}
	l.reply, l.turn = protocol.Reply{Ready: ready}, protocol.Turn{IsPart: true}
	l.take = func(first protocol.Timing) int {
		ready.First = first
		return 0
	}
	meter.CollectSetUp()
	meter.ClaimHeap()
	for n := 1; !h.isDone; {
		l.isEnding = false
		if last, timing := l.call(n, !l.turn.IsPart || l.setUpBytes > heavySetUp, l.next); !h.isDone {
			n = l.next(last, timing)
		}
	}
}

// next returns how many passes to run, after as many requests as it takes to need some. None ends a b.Loop.
func (l *leaf) next(reading Reading, timing protocol.Timing) int {
	l.check(reading)
	for n := l.take(timing); ; n = l.begin(reading.InLoop) {
		if n > 0 || l.isEnding && reading.InLoop || !l.answer() {
			return n
		}
	}
}

// begin starts on the request that has come, and returns how many passes to run first.
func (l *leaf) begin(isPaused bool) int {
	if l.request.Profile != nil {
		l.take, l.turn, l.isEnding, l.onTick = l.profile(*l.request.Profile), protocol.Turn{}, false, nil
		return 1
	}
	total := &protocol.Timing{}
	l.turn, l.reply = *l.request.Turn, protocol.Reply{Timing: total}
	l.onTick = nil
	if l.turn.YieldsEvery > 0 {
		l.onTick, l.resumed = l.yield, clock.Now()
	}
	l.isEnding = l.turn.Ends && isPaused && l.turn.Passes == 0
	l.take = func(timing protocol.Timing) int {
		total.Add(timing)
		if timing.Passes == 0 {
			return 0
		}
		if more := meter.Overtime(l.turn, *total); more > 0 && timing.IsPaused {
			return more
		}
		meter.Settle(l.turn, total)
		l.isEnding = l.turn.Ends
		return 0
	}
	return l.turn.Passes
}

// yield ends a turn in the middle of a call. Its reply is how long the turn took, and any request starts the next.
func (l *leaf) yield(timer Timer) int {
	// The loops of a set-up go by far more quickly, and need few turns.
	const shortestTurn = time.Millisecond
	if meter.IsCollecting() || clock.Now()-l.resumed < shortestTurn || l.isDone {
		return max(1, l.turn.YieldsEvery/4)
	}
	timer.StopTimer()
	l.meter.Yield()
	stopped, last := clock.Now(), l.reply
	l.reply = protocol.Reply{Timing: &protocol.Timing{TimedNs: float64(stopped - l.resumed), IsPaused: true}}
	l.answer()
	l.reply, l.resumed = last, clock.Now()
	l.began += l.resumed - stopped
	timer.StartTimer()
	return l.turn.YieldsEvery
}

// answer sends the reply, and reports whether there was another request.
func (l *leaf) answer() bool {
	l.lines.Linger(true)
	l.send(l.reply)
	l.isDone = !l.receive()
	l.lines.Linger(l.isDone)
	return !l.isDone
}

func (l *leaf) check(reading Reading) {
	switch {
	case reading.failure() != "":
		l.quit(reading.failure())
	case l.mistake != "":
		l.quit(l.mistake)
	case reading.Skipped:
		l.quit("skipped after its first call: " + reading.reason("skipped"))
	}
}
