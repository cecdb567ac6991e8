package result

import (
	"slices"
	"strings"
)

// A Warning says what is wrong with a measurement, and what to do about it.
type Warning struct {
	Code    WarningCode `json:"code"`
	Message string      `json:"message" share:"printed"`
}

// A WarningCode names a kind of warning.
type WarningCode string

// Warnings about one variant.
const (
	EmptyLoop    WarningCode = "empty-loop"
	TimerStopped WarningCode = "timer-stopped"
	DependsOnN   WarningCode = "depends-on-n"
	WholeCalls   WarningCode = "whole-calls"
	OneProcess   WarningCode = "one-process"
	LeftRunning  WarningCode = "left-running"
	TooSlow      WarningCode = "too-slow"
	OneThread    WarningCode = "one-thread"
	OwnTime      WarningCode = "own-time"
	RunsAlone    WarningCode = "runs-alone"
	OnlyScreened WarningCode = "only-screened"
)

// Warnings about a whole run.
const (
	CoarseTimer    WarningCode = "coarse-timer"
	Unpaired       WarningCode = "unpaired"
	TabHidden      WarningCode = "tab-hidden"
	Unoptimised    WarningCode = "unoptimised"
	BaselineFailed WarningCode = "baseline-failed"
	OutOfTime      WarningCode = "out-of-time"
	LacksSetUp     WarningCode = "lacks-setup"
	NativeAssembly WarningCode = "native-assembly"
	// StrayLoop is added by the page, which alone knows of it.
	StrayLoop WarningCode = "stray-loop"
	// UnreadLine is for imported go test output, and has a message of its own each time.
	UnreadLine WarningCode = "unread-line"
)

var warningMessages = map[WarningCode]string{
	EmptyLoop: "About as fast as an empty loop. The compiler may have removed the work: make sure that its result is used.",
	TimerStopped: "It stops the timer inside its loop. Each StopTimer and StartTimer adds the cost of reading the clock " +
		"to the time: prepare the inputs before the loop if you can.",
	DependsOnN:  "Its time per iteration depends on N, and the budget had no room for the N that go test would use. Raise the budget.",
	WholeCalls:  "It waits or reads the clock, so it was timed in whole calls, as in go test. That is less precise.",
	OneProcess:  "It failed beside another process, as code does that holds a lock or a port. So it was timed one process at a time, which is less precise.",
	LeftRunning: "It leaves a goroutine running, which takes time from it and from the other benchmarks. Stop that goroutine before the benchmark returns.",
	TooSlow:     "One iteration takes too long for the time budget, so only its first call was timed, as go test would. Raise --budget for more samples.",
	OneThread: "RunParallel has one thread in a browser, so this time cannot show contention. " +
		"Run it natively, as with benchpad run --cpu 1,2,4.",
	OnlyScreened: "The budget had room only for short stretches, which can miss a cost that comes rarely. So it cannot pass a gate.",
	OwnTime:      "It reports its own ns/op with ReportMetric. As in go test, that is the time that is shown and compared.",
	RunsAlone: "It uses data that earlier benchmarks may prepare, and they are too slow to run in full before it, or leave a goroutine running. " +
		"Its time may differ from go test's: prepare the data outside them.",

	CoarseTimer: "The clock is coarse here, so turns were made longer. A page served with cross-origin isolation gets a finer one.",
	Unpaired: "The variants were too many or too large to run at once, so some did not take turns with each other, " +
		"and their ratios are less precise. Use fewer variants or a smaller input.",
	TabHidden: "The tab was hidden during the run. The run paused, and the interrupted turn was dropped.",
	Unoptimised: "The browser does not seem to be optimising WebAssembly, so the times are not typical. " +
		"Close the developer tools, or turn off its no-JIT security mode, then reload.",
	StrayLoop: "Some code did not answer when it was stopped, and this browser cannot end a busy loop. " +
		"It may still be using a core, and slowing every run. Quit the browser to end it.",
	OutOfTime:      "The time budget ran out before every interval was narrow enough. Measuring for longer narrows them.",
	LacksSetUp:     "The rest of its package does not compile, so the file ran without that package's TestMain and init functions. Run the folder to see the errors.",
	BaselineFailed: "The baseline has no samples, so the first variant that has some took its place.",
}

// Warn returns the warnings with this one among them.
func Warn(warnings []Warning, code WarningCode) []Warning {
	if HasWarning(warnings, code) {
		return warnings
	}
	return append(slices.Clip(warnings), Warning{code, warningMessages[code]})
}

// WarnOfAssembly names the modules whose assembly a browser does not run.
func WarnOfAssembly(modules []string) Warning {
	return Warning{NativeAssembly, "Native figures may differ greatly, since WebAssembly does not use the amd64 or arm64 assembly of " +
		strings.Join(modules, ", ") + ". Run it natively too."}
}

// HasWarning reports whether one of the warnings has this code.
func HasWarning(warnings []Warning, code WarningCode) bool {
	return slices.ContainsFunc(warnings, func(w Warning) bool { return w.Code == code })
}
