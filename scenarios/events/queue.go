package events

import (
	"math/rand/v2"
	"slices"

	"benchpad/scenarios"
)

// A queue entry, the event that it points to, and the kinds drawn on the way.
const bytesPerEvent = 32

const eventsPerProgressReport = 1 << 20

func boxed(kind Kind, value float32) Tagged { return Tagged{kind, constructors[kind](value)} }

func inline(kind Kind, value float32) Union { return Union{kind, value} }

// generate uses only PCG's raw output, which is the same in every Go release.
func generate[E any](in scenarios.Input, newEvent func(Kind, float32) E) []E {
	random := rand.NewPCG(uint64(seed.In(in.Values)), 0)
	kinds := drawKinds(in.Values, random)
	queue := make([]E, len(kinds))
	for i, kind := range kinds {
		// Never zero, so that a dropped event changes the sum; 24 bits, so that the sum is exact.
		value := float32(random.Uint64()>>40+1) / (1 << 24)
		queue[i] = newEvent(kind, value)
		if (i+1)%eventsPerProgressReport == 0 {
			in.Progress(float64(i) / float64(len(kinds)))
		}
	}
	return queue
}

func drawKinds(values scenarios.Values, random *rand.PCG) []Kind {
	types := uint64(typeCount.In(values))
	skewed := order.In(values) == "skewed"
	kinds := make([]Kind, eventCount.In(values))
	for i := range kinds {
		switch {
		case !skewed:
			kinds[i] = Kind(random.Uint64() % types)
		case random.Uint64()%10 == 0:
			kinds[i] = Kind(1 + random.Uint64()%(types-1))
		default:
			kinds[i] = KindMouseMove
		}
	}
	if order.In(values) == "sorted" {
		slices.Sort(kinds)
	}
	return kinds
}
