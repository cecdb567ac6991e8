// Package events compares ways of finding out which kind of event has arrived.
//
// Go has no sealed classes. Here "sealed" is an assertion to a concrete type,
// which nothing else can satisfy, and "open" is an assertion to an interface,
// which any type that embeds the event satisfies too.
package events

import (
	"math"

	"benchpad/scenarios"
)

//go:generate go run ./gen

var (
	targets = scenarios.Choice[string]{
		Name: "targets", Label: "Targets", Default: "both", Options: []string{"both", "sealed", "open"},
		Help: "Sealed variants accept only the concrete types. Open ones also accept a type that embeds one.",
	}
	eventCount = scenarios.Count{
		Name: "events", Label: "Events", Unit: "events", Default: 100_000, Min: 1, Max: 1 << 25,
		Help: "The length of the queue. The branch predictor learns a short one by heart.",
	}
	typeCount = scenarios.Choice[int]{
		Name: "types", Label: "Event types", Unit: "types", Default: 16, Options: []int{4, 16, 64},
		Help: "How many kinds of event there are. Each switch has this many cases.",
	}
	order = scenarios.Choice[string]{
		Name: "order", Label: "Order", Default: "random", Options: []string{"random", "skewed", "sorted"},
		Help: "Skewed makes nine events in ten one kind. Sorted groups them by kind.",
	}
	delivery = scenarios.Choice[string]{
		Name: "delivery", Label: "Delivery", Default: "func", Options: []string{"func", "direct"},
		Help: "Call the handler through a func value, as a toolkit would, or by name.",
	}
	seed = scenarios.Count{
		Name: "seed", Label: "Seed", Default: 1, Min: 0, Max: math.MaxInt32,
		Help: "The same seed gives the same events on every machine.",
	}

	sealed = targets.Is("both", "sealed")
	open   = targets.Is("both", "open")
)

const frameNs = 16e6

// Scenario is the declaration of events.
var Scenario = &scenarios.Scenario{
	ID:       "events",
	Version:  1,
	Title:    "Sealed types or interface dispatch",
	Question: "Is it faster to match events on concrete types or on interfaces?",
	Intro: "A handler is given a queue of window events and sums a float held by each event's own type. " +
		"Go has no sealed classes, so “sealed” is an assertion to a concrete type, and “open” is an " +
		"assertion to an interface, which a platform's own event also satisfies by embedding. " +
		"Go's WebAssembly port has neither the cache that speeds up a switch on interfaces nor jump " +
		"tables, so type-open falls much further behind there than it does natively.",
	Credit: "“Enum Matching vs. Type Matching: Benchmarked”, OpenTK blog; " +
		"its .NET code is in the repository utkumaden/OpenTK.EventDeliveryTest",
	Operation: "event",
	Params:    []scenarios.Param{targets, eventCount, typeCount, order, delivery, seed},
	Variants: []scenarios.Variant{
		{ID: "enum-sealed", Only: sealed, Setup: setup(enumSealed, boxed), Summary: "switch on a stored tag, assert the concrete type"},
		{ID: "enum-open", Only: open, Setup: setup(enumOpen, boxed), Summary: "switch on a stored tag, assert an interface"},
		{ID: "virtual-sealed", Only: sealed, Setup: setup(virtualSealed, boxed), Summary: "switch on a Kind() call, assert the concrete type"},
		{ID: "virtual-open", Only: open, Setup: setup(virtualOpen, boxed), Summary: "switch on a Kind() call, assert an interface"},
		{ID: "type-sealed", Only: sealed, Setup: setup(typeSealed, boxed), Summary: "type switch on concrete types"},
		{ID: "type-open", Only: open, Setup: withFullCache(typeOpen), Summary: "type switch on interfaces"},
		{ID: "method", Only: open, Setup: setup(method, boxed), Summary: "one interface method, no switch"},
		{ID: "table", Only: sealed, Setup: setup(table, boxed), Summary: "a table of functions, indexed by tag"},
		{ID: "union", Only: sealed, Setup: setup(union, inline), Summary: "switch on a tagged value, no interface"},
	},
	Metrics: []scenarios.Metric{{
		Name:  "events-per-frame",
		Label: "Events / frame",
		Help: "How many events fit in a 16 ms frame. A window sees 20 or 30 in one, " +
			"and at that rate the choice does not matter.",
		FromTime: func(ns float64) float64 { return frameNs / ns },
	}},
	Memory: func(values scenarios.Values) int64 { return int64(eventCount.In(values)) * bytesPerEvent },
}
