package engine

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"benchpad/internal/runner/protocol"
)

// freezing is the player for a runner that makes one call, and is frozen between its turns.
// Its own timer runs on meanwhile, so its time comes from the system's account of those turns.
type freezing struct {
	*row
	random *rand.Rand
	// othersNs is about how long all rows' stretches take together.
	othersNs float64

	turns    []Usage
	wantedNs float64
	usedNs   float64
	isOver   bool
}

func (f *freezing) done() float64 {
	if f.isOver || f.stretch.Passes >= f.passes {
		return math.Inf(1)
	}
	return f.usedNs / max(1, f.wantedNs)
}

func (f *freezing) takeTurn(ctx context.Context) error {
	pinning := PinBusiest
	if f.turns == nil {
		pinning = PinAll
		passes := f.passes - f.stretch.Passes
		f.wantedNs = f.expectedNs(passes)
		f.remote.send(protocol.Request{Turn: &protocol.Turn{Passes: passes}}, f.wantedNs+f.othersNs/3)
	}
	if f.isUnpinned {
		pinning = PinNone
	}
	// Turns of one length could fall in step with the system's tick.
	turn, end := context.WithTimeout(ctx, f.turnLength*3/4+time.Duration(f.random.Int64N(int64(f.turnLength/2))))
	defer end()
	f.remote.freezer.Thaw(pinning)
	timing, err := await(turn, f.remote, pickTiming)
	usage := f.remote.freezer.Freeze()
	f.turns, f.usedNs = append(f.turns, usage), f.usedNs+usage.WallNs*usage.ownShare()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded) && time.Duration(len(f.turns))*f.turnLength*3/4 > f.remote.limit:
		return f.remote.hung()
	case errors.Is(err, context.DeadlineExceeded):
		return nil
	case err != nil:
		return err
	case timing.Passes == 0:
		return errNoPasses
	}
	if f.waits = waitsIn(f.turns, timing); f.waits {
		return errAgain
	}
	f.isOver, f.isPaused = true, timing.IsPaused
	f.stretch.add(unfrozen(f.turns, timing))
	return nil
}

func (u Usage) workNs() float64 { return u.CPUNs - u.StirredNs }

// threads is how many of a turn's threads wanted a CPU at once.
func (u Usage) threads() float64 { return max(1, (u.workNs()+u.QueuedNs)/max(1, u.WallNs)) }

// ownShare is the part of a turn that other programs did not take.
func (u Usage) ownShare() float64 { return 1 - u.QueuedNs/u.threads()/max(1, u.WallNs) }

// ownNs is a whole call's time, less what other programs took. Of code that
// mostly sleeps they can take little, whatever its threads queued for meanwhile.
func (u Usage) ownNs(timing protocol.Timing, idleNs float64) float64 {
	// A thread that queued while a CPU was idle stood behind the runner's own, as it would in go test.
	u.QueuedNs = max(0, u.QueuedNs-idleNs)
	return max(timing.TimedNs*u.ownShare(), timing.TimedNs-timing.CPUNs)
}

// aloneNs is how long a turn's work takes with the machine to itself, if it never waits.
func (u Usage) aloneNs() float64 { return max(u.workNs()/u.threads(), u.BusiestNs) }

// timedShare is how much of a turn's work lay between the start of the timer and its last stop.
func (u Usage) timedShare(timing protocol.Timing, spanCPUNs float64) float64 {
	from, to := max(u.CPUClockNs-u.CPUNs, timing.CPUClockNs-spanCPUNs), min(u.CPUClockNs, timing.CPUClockNs)
	return max(0, to-from) / max(1, u.CPUNs)
}

// spanCPUNs is the CPU time of a loop, with its timer running or not.
func spanCPUNs(timing protocol.Timing) float64 {
	return timing.CPUNs * timing.SpanNs() / max(1, timing.TimedNs)
}

// unfrozen turns a timing's CPU time into the time that its timer would have shown, had it never been frozen.
func unfrozen(turns []Usage, timing protocol.Timing) protocol.Timing {
	var aloneNs, workNs, cpuNs float64
	for _, turn := range turns {
		share := turn.timedShare(timing, spanCPUNs(timing))
		aloneNs, workNs, cpuNs = aloneNs+share*turn.aloneNs(), workNs+share*turn.workNs(), cpuNs+share*turn.CPUNs
	}
	timedNs := timing.CPUNs
	if cpuNs > 0 {
		timedNs, timing.CPUNs = timing.CPUNs*aloneNs/cpuNs, timing.CPUNs*workNs/cpuNs
	}
	scale := timedNs / max(1, timing.TimedNs)
	timing.TimedNs, timing.StoppedNs, timing.CollectorNs = timedNs, scale*timing.StoppedNs, scale*timing.CollectorNs
	return timing
}

// waitsIn reports whether a loop was seen asleep: twice, or for half a turn. It would go on waiting while it is frozen.
func waitsIn(turns []Usage, timing protocol.Timing) bool {
	const notableIdle = 0.08
	seen := 0
	for _, turn := range turns {
		isTimed := turn.CPUClockNs > timing.CPUClockNs-spanCPUNs(timing) && turn.CPUClockNs < timing.CPUClockNs
		if idle := 1 - (turn.CPUNs+turn.QueuedNs)/max(1, turn.WallNs); isTimed && turn.WasAsleep && idle > notableIdle {
			seen += 1 + int(2*idle)
		}
	}
	return seen >= 2
}
