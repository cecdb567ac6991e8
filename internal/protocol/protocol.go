// Package protocol declares what the engine and a runner say to each other.
// It is compiled into users' programs too, so it imports only the standard library,
// and uses nothing newer than Go 1.24.
package protocol

// Hung begins the reason of a runner that passed its time limit.
const Hung = "hung"

// A Request asks a runner for one thing. One of Survey, Setup, Time and Count is set.
type Request struct {
	Survey *Survey
	Setup  *Setup
	Time   *Batch
	// Count asks for the allocations of this many passes.
	Count int

	// LimitNs is how long the engine will wait, and MemoryLimit how large the heap may grow.
	LimitNs     float64
	MemoryLimit int64
}

// Setup names the variant that a runner is to hold.
type Setup struct {
	Scenario string
	Variant  string
	Settings map[string]string
}

// A Batch is one timed stretch of whole passes.
type Batch struct {
	// LeadIn passes run first, untimed, to win back the caches.
	LeadIn int
	Passes int
	// Cycles, if set, times the stretch from the end of one collection to the end
	// of this many more. Passes is then the number expected in one cycle.
	Cycles int
	// Resume starts those cycles where the last batch ended, and not after an untimed one.
	Resume bool
}

// A Reply answers a request. Any number of Progress replies may come before the last one.
type Reply struct {
	Progress *float64
	Ready    *Ready
	Timing   *Timing
	Heap     *Heap
	Found    *Finding
	Error    string
}

// Ready answers a set-up.
type Ready struct {
	OpsPerPass int
	Checksum   uint64
	// FirstPassNs times the pass that gave the checksum.
	FirstPassNs float64
	TimerStepNs float64
	// Metrics holds those that the scenario measures itself.
	Metrics map[string]float64
	// Restarts marks a testing.B, whose every batch is a new call after a forced
	// collection. It takes only Passes, and no batch shorter than LeastBatchNs.
	Restarts     bool
	LeastBatchNs float64
}

// Timing answers a batch.
type Timing struct {
	Passes    int
	ElapsedNs float64
	// Cycles counts the collections that ended within the timed stretch.
	Cycles int
	// A testing.B spends UntimedNs within its loop with the timer stopped, and SetupNs outside it.
	UntimedNs float64
	SetupNs   float64
	// Metrics holds what it reported.
	Metrics map[string]float64
}

// SpanNs is the part of a batch's length that grows with its passes.
func (t Timing) SpanNs() float64 { return t.ElapsedNs + t.UntimedNs }

// Heap answers a count.
type Heap struct {
	AllocsPerPass float64
	BytesPerPass  float64
	// PassNs is a rough time, good enough to size a batch by.
	PassNs float64
	// CycleBytes is about how much may be allocated between two collections,
	// and CollectNs is the time of one. Both are zero if nothing was allocated.
	CycleBytes float64
	CollectNs  float64
}
