package events

import (
	"runtime"
	"slices"

	"benchpad/scenarios"
)

// withFullCache sets up a switch on interfaces as a long-running program has it.
// Native Go caches which case a type takes, but adds a type only once in
// thousands of misses, so 64 types take far longer to settle than any warm-up.
func withFullCache(variant handlers[Tagged]) setupFunc {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		if runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" {
			types := typeCount.In(in.Values)
			for kind := range Kind(types) {
				fillCache(variant[types], kind, types)
				// No part of the queue is built yet, but this shows that set-up has not hung.
				in.Progress(0)
			}
		}
		return setup(variant, boxed)(in)
	}
}

// fillCache delivers eight times the events that a type needs on average: a
// miss is cached once in 1,024 times the cache's size, which is twice the types.
func fillCache(h handler[Tagged], kind Kind, types int) {
	queue := slices.Repeat([]Tagged{boxed(kind, 1)}, 1024)
	for range 8 * 2 * types {
		h.direct(new(Total), queue)
	}
}
