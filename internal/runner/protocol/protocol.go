// Package protocol defines what the engine and a runner say to each other.
//
// The engine sends a [Request]: find the benchmarks, set up a variant, time a [Batch] of slices, count
// allocations, or make a profile. The runner sends a [Reply], which [Reply.Check] validates, since a user's code can send
// anything. wire.go encodes both without encoding/json, so that a runner starts quickly, and [Lines] carries
// them on the standard streams.
//
// It is compiled into users' programs, so it imports only the standard library, and uses nothing newer than Go
// 1.24.
package protocol

// Hung begins the reason of a runner that passed its time limit.
const Hung = "hung"

// MostPasses is go test's own limit on the iterations of a call.
const MostPasses = 1_000_000_000

// A Request asks a runner for one thing. One of Survey, Setup, Time, Profile, Count and Finish is set.
type Request struct {
	Survey  *Survey
	Setup   *Setup
	Time    *Batch
	Profile *Profiling
	// Count asks for the allocations of this many passes.
	Count int
	// Finish lets a b.Loop end, and asks for the metrics that follow it.
	Finish bool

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
	// IsRepeat is set for all but a variant's first runner, which need not work out their [Calls].
	IsRepeat bool
	// Predecessors names the tests and benchmarks to call once first.
	Predecessors []string
}

// A Batch is one turn of a runner: a few slices, each timed by itself.
type Batch struct {
	// LeadIn passes run first, untimed, to win back the caches.
	LeadIn int
	// Passes is the length of each slice.
	Passes int
	Slices int
	// CyclePasses, if set, has collections timed apart from the slices. It is
	// about how many passes lie between two of them.
	CyclePasses int
	// UntilCollected, with CyclePasses, goes on to the end of a collection.
	UntilCollected bool
}

// A Reply answers a request. Any number of Progress replies may come before the last one.
type Reply struct {
	Progress *float64
	Ready    *Ready
	Timing   *Timing
	Heap     *Heap
	Found    *Finding
	Profile  *Profile
	Error    string
}

// Ready answers a set-up.
type Ready struct {
	OpsPerPass int
	Checksum   uint64
	// FirstPassNs is a rough time of a pass, with any for which its timer is stopped.
	FirstPassNs float64
	TimerStepNs float64
	// Metrics holds those that the scenario measures itself.
	Metrics map[string]float64
	// Calls is set for a benchmark that loops to b.N, and so is called anew for every slice.
	Calls *Calls
}

// Calls is what a call of a benchmark costs whatever N is.
type Calls struct {
	// FixedNs is inside the timer, and SetupNs outside it.
	FixedNs float64
	SetupNs float64
	// StoppedNs is how long each pass has the timer stopped.
	StoppedNs float64
}

// Timing answers a batch, or with only Processed and Metrics, Finish.
type Timing struct {
	// SlicesNs is short of those that collections took the place of without end.
	SlicesNs []float64
	// Cycles counts the collections that ended within those slices.
	Cycles      int
	Collections []Collection
	// In the last slice, a testing.B stopped its timer so often and, if that tells, for so long in each pass.
	Stops     int
	StoppedNs float64
	// Processed is from its SetBytes, and Metrics from its ReportMetric.
	Processed int64
	Metrics   map[string]float64
	// MeanNs is the ns/op that package testing would have printed beside those metrics.
	MeanNs float64
}

// A Collection is the passes that ran while the collector was marking.
type Collection struct {
	Passes    int
	ElapsedNs float64
	// Period counts all passes since the end of the one before, or is zero if that was not seen.
	Period int
}

// Heap answers a count.
type Heap struct {
	AllocsPerPass float64
	BytesPerPass  float64
	// The rest is zero if nothing was allocated. CycleBytes is about how much may be allocated
	// between two collections, ScanBytes what one has to read, and CollectNs the time of one.
	CycleBytes float64
	ScanBytes  float64
	CollectNs  float64
}
