// Package testingb turns a test binary into a runner for one testing.B benchmark.
//
// Package gotool adds a few lines to package testing that call [Start], and then [Harness.Visit] where b.Run
// would run a benchmark. The harness either lists the benchmarks, or stays in the chosen one and answers the
// engine's requests (leaf.go). watchdog.go and goroutines.go report hangs and leaked goroutines.
//
// Package testing imports it, so it cannot import testing, and uses nothing newer than Go 1.24.
package testingb

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
)

// RunnerVariable is set in the environment of a runner. Without it the binary behaves as
// ever, which a test that starts its own binary again relies on.
const RunnerVariable = "BENCHPAD_RUNNER"

// A Harness serves one survey, or the batches of one benchmark.
type Harness struct {
	lines   *protocol.Lines
	request protocol.Request
	guard   watchdog
	// now is the clock of package testing, which on Windows is finer than that of package time.
	now clock.Clock
	// wanted names the benchmark to time, and predecessors those to call once on the way to it.
	wanted       string
	predecessors []string
	// function is the top-level benchmark that was visited last. A sub-benchmark may be a library's code.
	function any
	// isTidy is set while a survey has left too little garbage to be worth collecting.
	isTidy bool
	// failures counts the benchmarks that have failed, which tells a parent's own failure from a child's.
	failures int
	// blamed holds the goroutines that a benchmark has left running, so that its parent is not blamed too.
	blamed map[string]bool
	// isDone is set while a runner unwinds, so that deferred clean-ups and the rest of TestMain run.
	isDone bool
}

// Start waits for the first request, and turns it into the flags of go test.
// It returns nil in a process that is no runner.
func Start(now clock.Clock) *Harness {
	if os.Getenv(RunnerVariable) == "" {
		return nil
	}
	os.Unsetenv(RunnerVariable)
	h := &Harness{lines: protocol.OpenLines(), now: now, blamed: map[string]bool{}}
	h.guard.bark = func(reason string) { h.quit(reason) }
	if !h.receive() {
		os.Exit(0)
	}

	os.Args = append(os.Args[:1], h.arguments()...)
	h.explainBadFlags()
	memoryLimit := h.request.MemoryLimit
	protocol.InBackground(func() { protocol.EnforceMemoryLimit(memoryLimit) })
	return h
}

// arguments has the user's flags first, so that the harness's own win.
func (h *Harness) arguments() (arguments []string) {
	var settings map[string]string
	var own []string
	if survey := h.request.Survey; survey != nil {
		settings, own = survey.Settings, []string{"-test.bench=" + cmp.Or(survey.Bench, ".")}
		if !survey.Tests {
			own = append(own, "-test.run=^$")
		}
	} else {
		setup := h.request.Setup
		h.wanted, h.predecessors, settings = setup.Variant, setup.Predecessors, setup.Settings
		runtime.GOMAXPROCS(setup.Procs)
		tests := slices.DeleteFunc(slices.Clone(setup.Predecessors), func(name string) bool { return !strings.HasPrefix(name, "Test") })
		own = []string{"-test.bench=.", "-test.run=^(" + strings.Join(tests, "|") + ")$"}
	}
	for name, value := range settings {
		arguments = append(arguments, "-"+name+"="+value)
	}
	return append(arguments, own...)
}

func (h *Harness) explainBadFlags() {
	complaint := new(strings.Builder)
	flag.CommandLine.SetOutput(complaint)
	flag.CommandLine.Usage = func() {
		names := []string{}
		for _, declared := range usersFlags() {
			names = append(names, declared.Name)
		}
		if len(names) == 0 {
			names = append(names, "none")
		}
		h.quit(fmt.Sprintf("%s; the code's flags are %s", strings.TrimSpace(complaint.String()), strings.Join(names, ", ")))
	}
}

func usersFlags() []protocol.Flag {
	flags := []protocol.Flag{}
	flag.VisitAll(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") {
			boolean, can := f.Value.(interface{ IsBoolFlag() bool })
			flags = append(flags, protocol.Flag{
				Name: f.Name, Usage: f.Usage, Default: f.DefValue, Value: f.Value.String(), IsBool: can && boolean.IsBoolFlag(),
			})
		}
	})
	return flags
}

// Begin is called as M.Run starts, with the number of tests that it will run, and End as it returns.
func (h *Harness) Begin(tests int) {
	if h.request.Survey != nil {
		h.found(protocol.Finding{Began: &protocol.Contents{Tests: tests, Flags: usersFlags()}})
	}
}

// End is described at [Harness.Begin].
func (h *Harness) End(failed bool) {
	if h.request.Survey != nil {
		h.lines.Linger(true)
		h.found(protocol.Finding{Ended: true, Failed: failed})
	} else if !h.isDone {
		h.quit("was not reached again: its name must not change from run to run")
	}
}

// Visit stands in for all that B.Run does with a benchmark that it has made.
func (h *Harness) Visit(b Benchmark) {
	if survey := h.request.Survey; survey != nil {
		function, _, _ := strings.Cut(b.Name, "/")
		if !slices.Contains(survey.Skip, b.Name) && (survey.Functions == nil || slices.Contains(survey.Functions, function)) {
			h.survey(b)
		}
		return
	}
	if !strings.Contains(b.Name, "/") {
		h.function = b.Func
	}
	switch {
	case h.isDone:
	case h.wanted == b.Name:
		if len(h.predecessors) > 0 {
			runtime.GC()
		}
		h.serve(b)
	case strings.HasPrefix(h.wanted, b.Name+"/"):
		// One whose own name has a slash in it only looks like a parent, and this returns.
		if call := b.Run(Call{N: 1}); call.HasSub && call.failure() != "" && !h.isDone {
			h.quit(call.failure())
		}
	case slices.ContainsFunc(h.predecessors, func(name string) bool { return strings.HasPrefix(name+"/", b.Name+"/") }):
		b.Run(Call{N: 1})
	}
}

func (h *Harness) survey(b Benchmark) {
	found := protocol.Benchmark{Name: b.Name, Place: b.place()}
	h.found(protocol.Finding{Entered: &found})
	failures, before := h.failures, goroutinesNow()
	if !h.isTidy {
		runtime.GC()
	}
	start := h.now()
	call := b.Run(Call{N: 1, Counts: true})
	found.First = protocol.FirstCall{
		TimedNs: float64(call.Timed), Allocs: float64(call.Allocs), Bytes: float64(call.Bytes), WallNs: float64(h.now() - start), Metrics: call.metrics(),
	}
	found.HasSub, found.IsParallel, found.LeftRunning = call.HasSub, call.IsParallel, h.leftRunning(before)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	found.HeapBytes = int64(min(memory.NextGC, 2*memory.HeapAlloc))
	h.isTidy = memory.HeapAlloc < 2<<20
	ownNs, reportsTime := call.Extra["ns/op"]
	switch failedItself := h.failures == failures || call.Panic != nil; {
	case call.failure() != "" && failedItself:
		found.Failure = call.failure()
		h.failures++
	case call.Skipped:
		found.Skipped = call.reason("skipped")
	case reportsTime && ownNs == 0:
		found.Skipped = "it reports metrics, and no time"
	default:
		found.Log = clip(call.Log)
	}
	h.found(protocol.Finding{Left: &found})
}

func (h *Harness) found(finding protocol.Finding) {
	h.send(protocol.Reply{Found: &finding})
	h.guard.arm(h.request.LimitNs)
}

// receive reports whether there was another request.
func (h *Harness) receive() bool {
	h.guard.disarm()
	data, open := <-h.lines.Requests
	if !open {
		return false
	}
	var err error
	if h.request, err = protocol.DecodeRequest(data); err != nil {
		h.quit("unreadable request: " + err.Error())
	}
	h.guard.arm(h.request.LimitNs)
	return true
}

func (h *Harness) send(reply protocol.Reply) { h.lines.Send(reply.Encode()) }

// quit does not return.
func (h *Harness) quit(reason string) {
	h.send(protocol.Reply{Error: reason})
	os.Exit(1)
}
