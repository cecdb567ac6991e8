// Package testingb turns a test binary into a runner for one testing.B benchmark.
//
// Package gotool adds a few lines to package testing that call [Start], and then [Harness.Visit] where b.Run
// would run a benchmark. The harness either lists the benchmarks, or stays in the chosen one and answers the
// engine's requests (leaf.go). trial.go makes the short run by which a benchmark is listed, predecessor.go runs those
// before the chosen one, and call.go reads any call. watchdog.go and goroutines.go report hangs, and goroutines
// that are leaked, help, or wait for a timer.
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

	"benchpad/internal/runner/protocol"
)

// RunnerVariable is set in the environment of a runner. Without it the binary behaves as
// ever, which a test that starts its own binary again relies on.
const RunnerVariable = "BENCHPAD_RUNNER"

// A Harness serves one survey, or the turns of one benchmark.
type Harness struct {
	lines   *protocol.Lines
	request protocol.Request
	guard   watchdog
	// setup names the benchmark to time, and those to run on the way to it.
	setup protocol.Setup
	// function is the top-level benchmark that was visited last. A sub-benchmark may be a library's code.
	function any
	// older has the goroutines from before that benchmark, in a survey.
	older goroutines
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
func Start() *Harness {
	if os.Getenv(RunnerVariable) == "" {
		return nil
	}
	os.Unsetenv(RunnerVariable)
	h := &Harness{lines: protocol.OpenLines(), blamed: map[string]bool{}}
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
		h.setup, settings = *h.request.Setup, h.request.Setup.Settings
		protocol.SetProcs(h.setup.Procs)
		own = []string{"-test.bench=.", "-test.run=" + cmp.Or(h.setup.Tests, "^$")}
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
	case h.setup.Variant == b.Name:
		h.serve(b)
	case strings.HasPrefix(h.setup.Variant, b.Name+"/"):
		// One whose own name has a slash in it only looks like a parent, and this returns.
		if call := b.Run(Call{N: 1}); call.failure() != "" && !h.isDone {
			h.quit(call.failure())
		}
	default:
		for name, n := range h.setup.Predecessors {
			if name == b.Name {
				precede(b, n)
				return
			} else if strings.HasPrefix(name, b.Name+"/") {
				b.Run(Call{N: 1})
				return
			}
		}
	}
}

func (h *Harness) survey(b Benchmark) {
	found := protocol.Benchmark{Name: b.Name, Place: b.place()}
	h.found(protocol.Finding{Entered: &found})
	failures, before := h.failures, goroutinesNow()
	if !strings.Contains(b.Name, "/") {
		h.older = before
	}
	call, mistake := h.try(b, &found)
	found.HasSub, found.IsParallel, found.LeftRunning = call.HasSub, call.IsParallel, h.leftRunning(before)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	found.HeapBytes = int64(min(memory.NextGC, 2*memory.HeapAlloc))
	h.isTidy = memory.HeapAlloc < 2<<20
	switch failedItself := h.failures == failures || call.Panic != nil; {
	case call.failure() != "" && failedItself || mistake != "":
		found.Failure, found.Trial.Log = cmp.Or(call.failure(), mistake), ""
		h.failures++
	case call.Skipped:
		found.Skipped, found.Trial.Log = call.reason("skipped"), ""
	case call.hasNoTime():
		found.Skipped = "it reports metrics, and no time"
	}
	h.found(protocol.Finding{Left: &found})
}

func (h *Harness) found(finding protocol.Finding) {
	h.send(protocol.Reply{Found: &finding})
	h.guard.arm(h.request.LimitNs)
}

// receive reports whether there was another request.
func (h *Harness) receive() bool {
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

// send ends the watch first, since the engine may freeze the process for long as soon as it has the reply.
func (h *Harness) send(reply protocol.Reply) {
	h.guard.disarm()
	h.lines.Send(reply.Encode())
}

// quit does not return. It leaves the watchdog alone, since that calls it from a goroutine of its own.
func (h *Harness) quit(reason string) {
	h.lines.Send(protocol.Reply{Error: reason}.Encode())
	os.Exit(1)
}
