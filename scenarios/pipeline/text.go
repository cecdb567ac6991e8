package pipeline

import "benchpad/scenarios"

const intro = "A message passes through a chain of behaviours, one of which decodes it into another type of context. " +
	"Each behaviour is given the context and a func, `next`, that runs the rest. The variants differ in where that func comes from."

var text = scenarios.Text{
	Why: "A behaviour is called through an interface, so the compiler has to assume that it keeps `next`. A closure " +
		"made for that call goes on the heap, and `closure-per-call` makes one at every step of every message.\n\n" +
		"Those closures hold nothing that depends on the message, so `prebuilt` makes them once. `context-state` " +
		"passes plain funcs, which look up the next behaviour in the context. Neither allocates as a message " +
		"goes through, and their times are close.",
	When: "When behaviours are many and do next to nothing. What is saved is one small allocation for each, which " +
		"is lost beside a microsecond of real work, let alone a database or a network.",
	DotNet: "`context-state` is the post's fix for NServiceBus. There, code generated at start-up gives each step its " +
		"index as a constant. Go cannot generate code as it runs, so the index is stored in the context too. The context " +
		"is passed by value, which lets a behaviour retry `next`, even after a panic.\n\n" +
		"`prebuilt` is not in the post. It is how Go middleware is usually written, and it gets the same gain " +
		"without touching the context. Calls here are synchronous and return an error, where the post's return a `Task`.",
}

var presets = []scenarios.Preset{
	{
		ID: "depth", Name: "One allocation for every behaviour",
		Point: "The garbage of `closure-per-call` grows with the pipeline. The other two make none at any depth.",
		View:  scenarios.View{Metric: scenarios.Allocations, Sweep: &scenarios.Sweep{Param: depth.Name}},
	},
	{
		ID: "real-work", Name: "Real work hides the gain",
		Point: "The saving stays the same as each behaviour does more, so the ratios approach one.",
		View:  scenarios.View{Metric: scenarios.Ratio, Sweep: &scenarios.Sweep{Param: work.Name}},
	},
	{
		ID: "build", Name: "Prebuilt pays up front",
		Point:    "`prebuilt` makes its closures when the pipeline is built, so build it once and keep it.",
		Settings: map[string]string{"phase": "build"},
	},
	{
		ID: "endings", Name: "Errors are free, and panics are not",
		Point: "An error comes back as fast as a success. A panic has to walk the stack, in every variant.",
		View:  scenarios.View{Sweep: &scenarios.Sweep{Param: ending.Name}},
	},
}

var published = []scenarios.Published{{
	Label: ".NET", Settings: map[string]string{"phase": "run", "work": "0"},
	Times: map[string]float64{"closure-per-call": 5, "context-state": 1},
	Note: "The post reports five times the throughput in NServiceBus's raw pipeline, and no garbage from closures. " +
		"It gives no times, depth, runtime version or machine. The tenfold gain that it also mentions came from " +
		"an earlier change, and belongs to no variant here.",
}}
