package protocol

import "encoding/json"

// A Survey asks a user's program what it holds. It is the runner's only request.
type Survey struct {
	// Settings holds flags, and Bench is as in go test -bench.
	Settings map[string]string `json:"settings,omitempty"`
	Bench    string            `json:"bench,omitempty"`
	Tests    bool              `json:"tests,omitempty"`
	// Skip names the benchmarks that are not to be entered.
	Skip []string `json:"skip,omitempty"`
	// Functions, if set, names the only top-level ones that are.
	Functions []string `json:"functions,omitempty"`
}

// A Finding is one step of a survey. Exactly one field is set, or Failed with Ended.
type Finding struct {
	// Began comes before the tests run.
	Began *Contents `json:"began,omitempty"`
	// Entered comes before a benchmark's first call, and Left after it.
	Entered *Benchmark `json:"entered,omitempty"`
	Left    *Benchmark `json:"left,omitempty"`
	// Ended is the last finding of a test binary, and Declared the only one of a scenario.
	Ended    bool            `json:"ended,omitempty"`
	Failed   bool            `json:"failed,omitempty"`
	Declared json.RawMessage `json:"declared,omitempty"`
}

// Contents is what a test binary knows before it runs anything.
type Contents struct {
	// Tests counts examples too.
	Tests int    `json:"tests"`
	Flags []Flag `json:"flags"`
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
	Name string `json:"name"`
	// Place is the file and line of its function.
	Place  string `json:"place,omitempty"`
	HasSub bool   `json:"hasSub,omitempty"`
	// Failure and Skipped give the reason, and Log has what else it logged.
	Failure string `json:"failure,omitempty"`
	Skipped string `json:"skipped,omitempty"`
	Log     string `json:"log,omitempty"`
	// HeapBytes is about how large its heap grows.
	HeapBytes int64 `json:"heapBytes,omitempty"`
}
