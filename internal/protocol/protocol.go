// Package protocol declares what the engine and a runner say to each other, as JSON.
// It is compiled into users' programs too, so it imports only the standard library,
// and uses nothing newer than Go 1.24.
package protocol

// Hung begins the reason of a runner that passed its time limit.
const Hung = "hung"

// A Request asks a runner for one thing. Exactly one field is set.
type Request struct {
	Survey *Survey `json:"survey,omitempty"`
	Setup  *Setup  `json:"setup,omitempty"`
	Time   *Batch  `json:"time,omitempty"`
	// Count asks for the allocations of this many passes.
	Count int `json:"count,omitempty"`

	// LimitNs is how long the engine will wait, and MemoryLimit how large the heap may grow.
	LimitNs     float64 `json:"limitNs,omitempty"`
	MemoryLimit int64   `json:"memoryLimit,omitempty"`
}

// Setup names the variant that a runner is to hold.
type Setup struct {
	Scenario string            `json:"scenario"`
	Variant  string            `json:"variant"`
	Settings map[string]string `json:"settings"`
}

// A Batch is one timed stretch of whole passes.
type Batch struct {
	// LeadIn passes run first, untimed, to win back the caches.
	LeadIn int `json:"leadIn,omitempty"`
	Passes int `json:"passes"`
	// Cycles, if set, times the stretch from the end of one collection to the end
	// of this many more. Passes is then the number expected in one cycle.
	Cycles int `json:"cycles,omitempty"`
	// Resume starts those cycles where the last batch ended, and not after an untimed one.
	Resume bool `json:"resume,omitempty"`
}

// A Reply answers a request. Any number of Progress replies may come before the last one.
type Reply struct {
	Progress *float64 `json:"progress,omitempty"`
	Ready    *Ready   `json:"ready,omitempty"`
	Timing   *Timing  `json:"timing,omitempty"`
	Heap     *Heap    `json:"heap,omitempty"`
	Found    *Finding `json:"found,omitempty"`
	Error    string   `json:"error,omitempty"`
}

// Ready answers a set-up.
type Ready struct {
	OpsPerPass int    `json:"opsPerPass"`
	Checksum   uint64 `json:"checksum"`
	// FirstPassNs times the pass that gave the checksum.
	FirstPassNs float64 `json:"firstPassNs"`
	TimerStepNs float64 `json:"timerStepNs"`
	// Metrics holds those that the scenario measures itself.
	Metrics map[string]float64 `json:"metrics,omitempty"`
	// Restarts marks a testing.B, whose every batch is a new call after a forced
	// collection. It takes only Passes, and no batch shorter than LeastBatchNs.
	Restarts     bool    `json:"restarts,omitempty"`
	LeastBatchNs float64 `json:"leastBatchNs,omitempty"`
}

// Timing answers a batch.
type Timing struct {
	Passes    int     `json:"passes"`
	ElapsedNs float64 `json:"elapsedNs"`
	// Cycles counts the collections that ended within the timed stretch.
	Cycles int `json:"cycles"`
	// A testing.B spends UntimedNs within its loop with the timer stopped, and SetupNs outside it.
	UntimedNs float64 `json:"untimedNs,omitempty"`
	SetupNs   float64 `json:"setupNs,omitempty"`
	// Metrics holds what it reported.
	Metrics map[string]float64 `json:"metrics,omitempty"`
}

// SpanNs is the part of a batch's length that grows with its passes.
func (t Timing) SpanNs() float64 { return t.ElapsedNs + t.UntimedNs }

// Heap answers a count.
type Heap struct {
	AllocsPerPass float64 `json:"allocsPerPass"`
	BytesPerPass  float64 `json:"bytesPerPass"`
	// PassNs is a rough time, good enough to size a batch by.
	PassNs float64 `json:"passNs"`
	// CycleBytes is about how much may be allocated between two collections,
	// and CollectNs is the time of one. Both are zero if nothing was allocated.
	CycleBytes float64 `json:"cycleBytes"`
	CollectNs  float64 `json:"collectNs"`
}
