package state

import "benchpad/scenarios"

const intro = "A callback needs a value from its caller. It can capture the value in a closure, have it as a constant, " +
	"or be passed it by the callee: as `any`, or as a type parameter."

var text = scenarios.Text{
	Why: "A closure holds a code pointer and what it captured. It goes on the heap only if it may outlive the " +
		"function that made it, so it is free when the compiler can see that the callee only calls it. " +
		"Outside generic code, a func that captures nothing is never allocated.\n\n" +
		"An `any` holds a pointer to its value. That value goes on the heap with either callee, because the " +
		"compiler cannot tell what an unknown callback will do with it. Integers from 0 to 255 are the exception: " +
		"the runtime points into a table of them. A type parameter passes the value itself.",
	When: "On a hot path whose callee stores the callback, or is reached through an interface or a func value. " +
		"There, pass the state as a type parameter. Elsewhere a closure costs next to nothing, and swapping it for " +
		"`any` makes things worse. `go build -gcflags=-m` says what escapes.",
	DotNet: "In the post a capturing lambda allocates twice, a display class and a delegate, and passing 42 as " +
		"`object` boxes it. Here a closure allocates once if it escapes and not at all if it does not, and boxing " +
		"42 is free. The post's advice, to pass state generically, holds in both. Go has no `static` lambdas to " +
		"forbid a capture. `get-or-add` stands for `ConcurrentDictionary.GetOrAdd`. The post gives no times for these variants.",
}

var allocations = scenarios.View{Metric: scenarios.Allocations}

var presets = []scenarios.Preset{
	{
		ID: "small", Name: "Boxing 42 is free",
		Point:    "With the post's 42, `boxed` allocates nothing, since Go has the integers under 256 ready. Only `capture` still does.",
		Settings: map[string]string{"value": "small"},
		View:     allocations,
	},
	{
		ID: "no-escape", Name: "A closure that does not escape is free",
		Point:    "This callee only calls the callback, so `capture` stays on the stack. `boxed` still allocates.",
		Settings: map[string]string{"callee": "calls"},
		View:     allocations,
	},
	{
		ID: "cache", Name: "A cache hit pays for the factory too",
		Point:    "The factory runs for under one call in a hundred, but `capture` and `boxed` allocate for every one.",
		Settings: map[string]string{"site": "get-or-add"},
		View:     allocations,
	},
	{
		ID: "values", Name: "A type parameter is free for any state",
		Point: "The garbage of `capture` and `boxed` grows with the state. `generic` makes none, whatever it is passed.",
		View: scenarios.View{
			Metric: scenarios.Bytes,
			Sweep:  &scenarios.Sweep{Param: value.Name, Values: []string{"small", "large", "struct"}},
		},
	},
}
