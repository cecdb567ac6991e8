package testingb

import (
	"fmt"
	"math"
	"path"
	"strings"
	"time"

	"benchpad/internal/runner/profiler"
	"benchpad/internal/runner/protocol"
)

// A Benchmark is a testing.B, as package testing hands it over.
type Benchmark struct {
	Name string
	Func any
	// Run returns once Func has returned and nothing more is asked for, or once it has failed.
	Run func(Call) Reading
}

// A Call asks for N iterations of a benchmark.
type Call struct {
	N int
	// Counts counts their allocations, as package testing always does.
	Counts bool
	// OnReset, if set, is called by ResetTimer.
	OnReset func()
	// OnTimer, if set, is told of each call of StartTimer, StopTimer and ResetTimer.
	OnTimer func(TimerEvent)
	// Next, if set, is asked what follows them: from within b.Loop, or else once Func has returned.
	Next func(Reading) Call
}

// A TimerEvent is what a benchmark does to its timer.
type TimerEvent int

// The events.
const (
	Started TimerEvent = iota
	Stopped
	Reset
)

// A Reading is what a testing.B holds after some iterations.
type Reading struct {
	// InLoop is set within b.Loop, where the next three sum all iterations so far.
	InLoop        bool
	Timed         time.Duration
	Allocs, Bytes uint64
	// N is b.N.
	N int
	// Stops counts how often the benchmark has stopped and started its timer.
	Stops int
	// Processed is from SetBytes, and Extra from ReportMetric.
	Processed                           int64
	Extra                               map[string]float64
	Failed, Skipped, HasSub, IsParallel bool
	Log                                 string
	// Panic and Stack are set if the function panicked.
	Panic any
	Stack string
}

// metrics has those of Extra that are numbers.
func (r Reading) metrics() map[string]float64 {
	metrics := map[string]float64{}
	for unit, figure := range r.Extra {
		if !math.IsNaN(figure) && !math.IsInf(figure, 0) {
			metrics[unit] = figure
		}
	}
	return metrics
}

// failure is empty if there was none.
func (r Reading) failure() string {
	switch {
	case r.Panic != nil:
		return clip(fmt.Sprintf("panic: %v", r.Panic)) + protocol.At(protocol.UsersLine(r.Stack))
	case r.Failed:
		return r.reason("failed")
	}
	return ""
}

// reason is the log, whose lines begin with their place, or else the bare word.
func (r Reading) reason(word string) string {
	if text := strings.TrimSpace(clip(r.Log)); text != "" {
		return strings.ReplaceAll(text, "\n    ", "\n")
	}
	return word + " without a message"
}

func (b Benchmark) place() string {
	file, line := profiler.PlaceOf(b.Func)
	if file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", path.Base(file), line)
}

func clip(text string) string {
	const longest = 2000
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
