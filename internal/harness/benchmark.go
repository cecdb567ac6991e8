package harness

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/protocol"
)

// A Benchmark is a testing.B, as package testing hands it over.
type Benchmark struct {
	Name string
	Func any
	// Run calls Func once, for n iterations, as package testing itself would.
	Run func(n int) Reading
}

// A Reading is what a testing.B holds after a call.
type Reading struct {
	Timed         time.Duration
	Allocs, Bytes uint64
	// Processed is from SetBytes, and Extra from ReportMetric.
	Processed               int64
	Extra                   map[string]float64
	Failed, Skipped, HasSub bool
	Log                     string
	// Panic and Stack are set if the function panicked.
	Panic any
	Stack string
}

// A call is a reading with what was seen from outside.
type call struct {
	Reading
	n       int
	wall    time.Duration
	cycles  int
	failure string
}

var collections gauge.Collections

func (b Benchmark) call(n int) call {
	cycles, start := collections.Done(), time.Now()
	c := call{Reading: b.Run(n), n: n}
	c.wall, c.cycles = time.Since(start), collections.Done()-cycles
	if c.Panic != nil {
		c.failure = clip(fmt.Sprintf("panic: %v", c.Panic)) + protocol.At(protocol.UsersLine(c.Stack))
	} else if c.Failed {
		c.failure = c.reason("failed")
	}
	return c
}

// reason is the log, whose lines begin with their place, or else the bare word.
func (c call) reason(word string) string {
	if text := strings.TrimSpace(clip(c.Log)); text != "" {
		return strings.ReplaceAll(text, "\n    ", "\n")
	}
	return word + " without a message"
}

func (c call) untimed() time.Duration { return c.wall - c.Timed }

func (b Benchmark) place() string {
	function := runtime.FuncForPC(reflect.ValueOf(b.Func).Pointer())
	if function == nil {
		return ""
	}
	file, line := function.FileLine(function.Entry())
	return fmt.Sprintf("%s:%d", path.Base(file), line)
}

func clip(text string) string {
	const longest = 2000
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
