package protocol

// A Survey asks a user's program what it holds. It is the runner's only request.
type Survey struct {
	// Settings holds flags, and Bench is as in go test -bench.
	Settings map[string]string
	Bench    string
	Tests    bool
	// Skip names the benchmarks that are not to be entered.
	Skip []string
	// Functions, if set, names the only top-level ones that are.
	Functions []string
}

// A Finding is one step of a survey. Exactly one field is set, or Failed with Ended.
type Finding struct {
	// Began comes before the tests run.
	Began *Contents
	// Entered comes before a benchmark's first call, and Left after it.
	Entered *Benchmark
	Left    *Benchmark
	// Ended is the last finding of a test binary, and Declared, in JSON, the only one of a scenario.
	Ended    bool
	Failed   bool
	Declared string
}

// Contents is what a test binary knows before it runs anything.
type Contents struct {
	// Tests counts examples too.
	Tests int
	Flags []Flag
}

// A Flag is one that the user's code has declared.
type Flag struct {
	Name    string `json:"name"`
	Usage   string `json:"usage"`
	Default string `json:"default"`
	// Value is the one in force. It is empty for a flag that has only been read from source.
	Value  string `json:"value,omitempty"`
	IsBool bool   `json:"isBool,omitempty"`
}

// A Benchmark is a testing.B and, once it has been called, what came of that.
type Benchmark struct {
	// Name is in full, as in BenchmarkScan/size=4.
	Name string
	// Place is the file and line of its function.
	Place  string
	HasSub bool
	// Failure and Skipped give the reason.
	Failure string
	Skipped string
	// HeapBytes is about how large its heap grows.
	HeapBytes int64
	// Trial is a short run of it, after all that go test runs before it.
	Trial Timing
	// UsesClock is set if its metrics or its goroutines seem to go by the wall clock.
	UsesClock bool
	// CanYield is set if its b.N loop can be paused in the middle of a call.
	CanYield bool
	// IsParallel is set if it called RunParallel, and IsConcurrent if other goroutines were seen at its work.
	IsParallel, IsConcurrent bool
	// LeftRunning is the place of a goroutine that it started, and that outlived it.
	LeftRunning string
}
