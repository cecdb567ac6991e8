package engine

import (
	"context"
	"math/rand/v2"
	"runtime"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
	"benchpad/scenarios"
)

// A Host is where runners live: a browser, or an operating system.
type Host struct {
	// Scenarios are those that its runners hold, if a job brings no code.
	Scenarios scenarios.List
	// Start makes a runner of one of the job's builds, with no variant yet. It may be called from several goroutines.
	// Where it can, it lays the program's code out differently for each number that it is given.
	Start func(build, layout int) (Conn, error)
	// Link, if set, makes that layout of every program. Without it, each runner has a layout of its own.
	Link func(ctx context.Context, layout int) error
	// Machine describes the host, all but its timer.
	Machine result.Machine
	// Environment has the settings of the build and the runtime that are not the defaults.
	Environment map[string]string
	// MemoryBudget is how many bytes the runners may hold together.
	MemoryBudget int64
	// RunnerLimit, if set, is how many one runner may hold when it runs alone.
	RunnerLimit int64
	// ReadCPU, if set, turns a runner's CPU profile into stacks.
	ReadCPU func(sent protocol.Profile, depth int) (protocol.Profile, error)
	// Pauser pauses the run. It may be nil.
	Pauser *Pauser
	// Report, if set, is shown the run's progress. No turn is taken until it
	// returns, so it is the place to draw.
	Report Reporter

	spent *result.Spent
	// These stand in for the real machine in simulations.
	random *rand.Rand
	now    func() time.Time
	turnNs func(clock.Loop, time.Duration) float64
}

// complete fills in what a real host leaves out.
func (h Host) complete() Host {
	if h.Pauser == nil {
		h.Pauser = new(Pauser)
	}
	if h.now == nil {
		h.now, h.turnNs = h.Pauser.now, clock.TurnNs
		h.random = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return h.account()
}

// ThisMachine describes the program that calls it, for [Host.Machine].
func ThisMachine(runtimeName string, cores int) result.Machine {
	return result.Machine{
		Runtime: runtimeName, Cores: cores,
		GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, GoVersion: runtime.Version(),
	}
}

// A Conn is the engine's line to one runner.
type Conn interface {
	// Send passes on a request. A failure shows in Messages.
	Send(request []byte)
	// Messages yields the runner's replies, and then its end.
	Messages() <-chan Message
	// Close ends the runner at once, whatever it is doing.
	Close()
	// Output returns the start and the end of what it has printed. It may be called after Close.
	Output() string
}

// A Freezer is a [Conn] whose runner can be stopped at any point, with all its threads.
type Freezer interface {
	// Thaw lets it go on.
	Thaw(Pinning)
	// Freeze stops it, and returns what it has used since it was thawed.
	Freeze() Usage
	// Account returns what it has used since it was thawed or last asked, and leaves it running.
	Account() Usage
	// IdleNs is how long the CPUs that it may use have had nothing to do, so far. It is too coarse for a short turn.
	IdleNs() float64
}

// Pinning says which of a runner's threads stay on the CPU that its rivals use. Another CPU may be half as fast just then.
type Pinning int

const (
	// PinNone leaves them all free.
	PinNone Pinning = iota
	// PinBusiest is for one that has lately done most of the work, if there is one.
	PinBusiest
	// PinAll is for the first turn of a call, which has yet to show that thread.
	PinAll
)

// Usage is the system's account of a runner's turn.
type Usage struct {
	// CPUNs is that of all its threads, and BusiestNs of one. CPUClockNs is the total of its life.
	CPUNs, BusiestNs, CPUClockNs float64
	// StirredNs is the part of CPUNs for which idle threads ran, only to be thawed and frozen.
	StirredNs float64
	// QueuedNs is how long its working threads were ready to run, and had no CPU.
	QueuedNs, WallNs float64
	// WasAsleep is set if no thread was ready to run at the end.
	WasAsleep bool
}

// A Message is a reply from a runner, or the reason why it has ended.
type Message struct {
	Reply []byte
	Ended error
}
