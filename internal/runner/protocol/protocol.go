// Package protocol defines what the engine and a runner say to each other.
//
// The engine sends a [Request]: find the benchmarks, set up a variant, take a [Turn], or make
// a profile. The runner sends a [Reply], which [Reply.Check] validates, since a user's code can send
// anything. wire.go encodes both without encoding/json, so that a runner starts quickly, and [Lines] carries
// them on the standard streams.
//
// It is compiled into users' programs, so it imports only the standard library, and uses nothing newer than Go
// 1.24.
package protocol

// Module is the path of Benchpad's module, as go.mod has it.
const Module = "benchpad"

// Hung begins the reason of a runner that passed its time limit.
const Hung = "hung"

// MostPasses is go test's own limit on the iterations of a call.
const MostPasses = 1_000_000_000

// A Request asks a runner for one thing. One of Survey, Setup, Turn and Profile is set.
type Request struct {
	Survey  *Survey
	Setup   *Setup
	Turn    *Turn
	Profile *Profiling

	// LimitNs is how long the engine will wait, and MemoryLimit how large the heap may grow.
	LimitNs     float64
	MemoryLimit int64
}

// Setup names the variant that a runner is to hold.
type Setup struct {
	Scenario string
	Variant  string
	Settings map[string]string
	// Procs, if set, is GOMAXPROCS.
	Procs int
	// LocksThread keeps the work on one thread, which the host can then keep on one CPU.
	LocksThread bool
	// StopsInLoop is what the trial showed. A call of one or two passes cannot show it.
	StopsInLoop bool
	// Tests is a pattern for the tests to run first, and Predecessors has the benchmarks to run after those, each with its largest N.
	Tests        string
	Predecessors map[string]int
}

// A Turn asks for passes. A b.N benchmark makes one call for them. A b.Loop or a scenario goes on from where it paused.
type Turn struct {
	Passes int
	// YieldsEvery, if set, has a b.N loop pause after about so many. It replies with no passes then, and any request resumes it.
	YieldsEvery int
	// Ends lets a b.Loop end after them, so that its next turn is a new call.
	Ends bool
	// IsPart marks one of many short turns that add up to a stretch. No collection is
	// forced before it, and one that it starts is finished in its own time.
	IsPart bool
}

// A Reply answers a request. Any number of Progress replies may come before the last one.
type Reply struct {
	Progress *float64
	Ready    *Ready
	Timing   *Timing
	Found    *Finding
	Profile  *Profile
	Error    string
}

// Ready answers a set-up.
type Ready struct {
	OpsPerPass  int
	Checksum    uint64
	TimerStepNs float64
	// IsConcurrent is a scenario's word for what a trial finds out about a benchmark.
	IsConcurrent bool
	// First is its first pass, with the metrics that a scenario measures itself.
	First Timing
}

// Timing answers a turn. Its totals are of the time for which the timer ran.
type Timing struct {
	Passes  int
	TimedNs float64
	// CPUNs is the whole process's, and CPUClockNs what that clock read when the timer last stopped.
	// CollectorNs is the runtime's own estimate. All three are zero in a browser.
	CPUNs, CPUClockNs, CollectorNs float64
	Allocs, Bytes                  float64
	Collections                    int
	// Switches counts the times that the thread gave its CPU up. It is of use only for a locked one, on Linux.
	Switches float64
	// Stops counts the times that the timer was stopped and started again, and StoppedNs is how long they lasted.
	// Both are zero unless the loop does that.
	Stops     int
	StoppedNs float64
	// SetUpNs is what the call spent outside its loop.
	SetUpNs float64
	// HeapBytes is the most memory that the heap has had, and LiveBytes about how much of it is in use.
	HeapBytes, LiveBytes float64
	// IsPaused is set if the next turn will go on with the same loop.
	IsPaused bool
	// Processed is from SetBytes, and Metrics from ReportMetric.
	Processed int64
	Metrics   map[string]float64
	Log       string
}

// Add takes in the turn that followed.
func (t *Timing) Add(next Timing) {
	next.Passes += t.Passes
	next.TimedNs += t.TimedNs
	next.CPUNs += t.CPUNs
	next.CollectorNs += t.CollectorNs
	next.Allocs += t.Allocs
	next.Bytes += t.Bytes
	next.Collections += t.Collections
	next.Switches += t.Switches
	next.Stops += t.Stops
	next.StoppedNs += t.StoppedNs
	*t = next
}

// SpanNs is how long the loop took, with its timer running or not.
func (t Timing) SpanNs() float64 { return t.TimedNs + t.StoppedNs }
