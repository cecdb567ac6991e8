package result

import (
	"slices"
	"strings"
)

// A Warning says what is wrong with a measurement, and what to do about it.
type Warning struct {
	Code    WarningCode `json:"code"`
	Message string      `json:"message"`
}

// A WarningCode names a kind of warning.
type WarningCode string

// Warnings about one variant.
const (
	EmptyLoop    WarningCode = "empty-loop"
	StillWarming WarningCode = "still-warming"
	TwoModes     WarningCode = "two-modes"
	Noisy        WarningCode = "noisy"
	GCEstimated  WarningCode = "gc-estimated"
	TimerStopped WarningCode = "timer-stopped"
	RareCost     WarningCode = "rare-cost"
	HiddenCost   WarningCode = "hidden-cost"
	SlowSetUp    WarningCode = "slow-setup"
	DependsOnN   WarningCode = "depends-on-n"
	LeftRunning  WarningCode = "left-running"
	TooSlow      WarningCode = "too-slow"
	OneThread    WarningCode = "one-thread"
	OwnTime      WarningCode = "own-time"
	RunsAlone    WarningCode = "runs-alone"
)

// Warnings about a whole run.
const (
	CoarseTimer    WarningCode = "coarse-timer"
	Unpaired       WarningCode = "unpaired"
	TabHidden      WarningCode = "tab-hidden"
	Drift          WarningCode = "drift"
	Unoptimised    WarningCode = "unoptimised"
	OneRunner      WarningCode = "one-runner"
	BaselineFailed WarningCode = "baseline-failed"
	OutOfTime      WarningCode = "out-of-time"
	LacksSetUp     WarningCode = "lacks-setup"
	NativeAssembly WarningCode = "native-assembly"
	// UnreadLine is for imported go test output, and has a message of its own each time.
	UnreadLine WarningCode = "unread-line"
)

var warningMessages = map[WarningCode]string{
	EmptyLoop:    "About as fast as an empty loop. The compiler may have removed the work: make sure that its result is used.",
	StillWarming: "Still getting faster during the rounds, so its time may be too high. Thorough mode has the longest warm-up.",
	TwoModes:     "The samples fall into two clusters, and the median shows only one. Look at the samples, and run again.",
	Noisy:        "The samples are widely spread. Close other programs, and run again.",
	GCEstimated:  "Garbage collections were too far apart to wait for, so their cost is estimated from one forced collection.",
	TimerStopped: "It stops the timer inside its loop. Each StopTimer and StartTimer adds the cost of reading the clock " +
		"to the time: prepare the inputs before the loop if you can.",
	RareCost: "A few of its iterations take far longer than the rest. Their cost is included, but is measured less precisely.",
	HiddenCost: "It stalls more than the others, but the stalls look like the machine's own interruptions. " +
		"Its time excludes them, so it may be too low: look at its Mean, and run it again on a quiet machine.",
	SlowSetUp: "Its set-up is slow, and a b.N loop repeats it for every sample, so there is time for only a few samples. With b.Loop the set-up runs once.",
	DependsOnN: "Its time per iteration depends on b.N, so go test, with a larger N, may report another time. " +
		"Give each iteration the same work, or use b.Loop.",
	LeftRunning: "It leaves a goroutine running, which takes time from it and from the other benchmarks. Stop that goroutine before the benchmark returns.",
	TooSlow:     "One iteration takes too long for the time budget, so only its first call was timed, as go test would. Raise --budget for more samples.",
	OneThread: "RunParallel has one thread in a browser, so this time cannot show contention. " +
		"Run it natively, as with benchpad run --cpu 1,2,4.",
	OwnTime: "It reports its own ns/op with ReportMetric. As in go test, that is the time that is shown and compared.",
	RunsAlone: "Unlike in go test, some earlier benchmarks did not run before it, because they are slow or leave a goroutine running. " +
		"If it uses data that they prepare, its time is wrong: prepare the data outside them.",

	CoarseTimer: "The clock is coarse here, so slices were made longer and the run took more time. " +
		"A page served with cross-origin isolation gets a finer one.",
	Unpaired: "The variants were too many or too large to run at once, so some were not timed in the same rounds, and " +
		"between those a change in the machine's speed can look like a difference. Use fewer variants or a smaller input.",
	TabHidden: "The tab was hidden during the run. The run paused, and the interrupted round was dropped.",
	Drift: "The machine's speed changed during the run. Ratios allow for that, but absolute times do not. " +
		"Look for a battery saver, heat or other programs.",
	Unoptimised: "The browser does not seem to be optimising WebAssembly, so the times are not typical. " +
		"Close the developer tools, or turn off its no-JIT security mode, then reload.",
	OneRunner: "There was time for only one worker per variant, and sometimes a worker is slow by chance. " +
		"Confirm a difference under 20% by measuring more.",
	OutOfTime:      "The time budget ran out before every interval was narrow enough. Press Measure more in the page, or raise --budget.",
	LacksSetUp:     "The rest of its package does not compile, so the file ran without that package's TestMain and init functions. Run the folder to see the errors.",
	BaselineFailed: "The chosen baseline has no samples, so the first variant that has some took its place.",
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

// DisturbsItself reports whether a benchmark leaves a goroutine running. Other programs are then not to blame for noise.
func (r *Run) DisturbsItself() bool {
	return slices.ContainsFunc(r.Variants, func(v Variant) bool { return HasWarning(v.Warnings, LeftRunning) })
}
