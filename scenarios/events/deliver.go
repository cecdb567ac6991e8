package events

import (
	"math"

	"benchpad/scenarios"
)

// A handler is one variant, for one number of event types.
type handler[E any] struct {
	handle func(*Total, E)
	// direct is the delivery loop with handle called by name.
	direct func(*Total, []E)
}

// handlers holds a variant's handler for each number of event types.
type handlers[E any] map[int]handler[E]

type setupFunc = func(scenarios.Input) (scenarios.Workload, error)

func setup[E any](variant handlers[E], newEvent func(Kind, float32) E) setupFunc {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		queue := generate(in, newEvent)
		chosen := variant[typeCount.In(in.Values)]
		total := new(Total)
		pass := func() { deliver(total, queue, chosen.handle) }
		if delivery.In(in.Values) == "direct" {
			pass = func() { chosen.direct(total, queue) }
		}
		checksum := func() uint64 { return math.Float64bits(total.Sum) }
		return scenarios.Workload{Ops: len(queue), Pass: pass, Checksum: checksum}, nil
	}
}

// deliver stays out of line so that handle is a real call through a func value.
//
//go:noinline
func deliver[E any](total *Total, queue []E, handle func(*Total, E)) {
	for _, event := range queue {
		handle(total, event)
	}
}
