package closures

import "benchpad/scenarios"

const intro = "Every object in a batch is run through a fixed set of handlers, one task for each pair, and all the " +
	"tasks are awaited. A task has to carry its state: in a new closure, in one that is reused, or as an argument."

var text = scenarios.Text{
	Why: "A closure that is handed to an executor outlives the call that made it, so it goes on the heap. " +
		"`job.Run` without brackets is such a closure too. A reusable closure makes its func once and only swaps " +
		"the value, but pays for the atomic operations or the pool that make it safe to share. `state-arg` shares " +
		"nothing, and only copies.\n\n" +
		"A reused closure keeps its last value alive until it is cleared. `pooled` is safe even without clearing, " +
		"because a `sync.Pool` drops anything that stays unused for two collections.",
	When: "When tasks are tiny and very many, and the executor is cheap. Handing a task to another goroutine can " +
		"cost more than its closure, and a new goroutine for each task allocates whichever variant starts it. " +
		"If the executor is yours to change, let the task carry its state.",
	DotNet: "C# allocates an object for the captured variables and a delegate for the method. Go makes one " +
		"object of the two, unless a captured variable is reassigned or is over 128 bytes. `preallocated` is the post's " +
		"`Closure<T>`, and `workers` is the nearest thing to `Task.Run`. The post gives no figures.\n\n" +
		"It also leaves thread safety open. Here `Prepare` claims the closure with an atomic flag, and a caller who " +
		"finds it taken gets a new one. Go's WebAssembly port has one thread, so only a native run has tasks " +
		"running in parallel.",
}

var presets = []scenarios.Preset{
	{
		ID: "garbage", Name: "Reuse makes less work for the collector",
		Point: "Only `capture` and `method-value` make garbage, so only they cause collections.",
		View:  scenarios.View{Metric: scenarios.GCCycles},
	},
	{
		ID: "forget-to-clear", Name: "Forget to Clear",
		Point:    "The program has dropped its objects, but the closures of `preallocated` keep every one alive.",
		Settings: map[string]string{"clear": "false"},
		View:     scenarios.View{Metric: retainedBytes},
	},
	{
		ID: "large-capture", Name: "A large capture allocates twice",
		Point: "Above 128 bytes, a captured variable goes on the heap apart from its closure. " +
			"So does a method value's receiver, but only in generic code such as this.",
		View: scenarios.View{Metric: scenarios.Allocations, Sweep: &scenarios.Sweep{Param: captured.Name}},
	},
	{
		ID: "executors", Name: "Goroutines cost more than closures",
		Point: "A goroutine for each task adds more to every variant than reuse can save.",
		View:  scenarios.View{Sweep: &scenarios.Sweep{Param: executorKind.Name}},
	},
}
