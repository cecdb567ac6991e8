package probes

import (
	"fmt"

	"benchpad/scenarios"
	"benchpad/scenarios/events"
)

var twinOf = scenarios.Choice[string]{
	Name: "of", Label: "Variant", Default: events.Scenario.Variants[0].ID, Options: EventVariants(),
	Help: "The variant of events that is copied.",
}

var copies = scenarios.Choice[int]{
	Name: "copies", Label: "Copies", Default: 2, Options: []int{2, 9},
	Help: "Nine make a run as crowded as one of events.",
}

// Twins lists one variant of events several times, so every true ratio is 1.
var Twins = &scenarios.Scenario{
	ID: "twins", Version: 1, Title: "Twins", Operation: "event",
	Question: "Is a variant as fast as itself?",
	Params:   []scenarios.Param{twinOf, copies},
	Variants: twinVariants(),
}

func twinVariants() []scenarios.Variant {
	variants := make([]scenarios.Variant, 9)
	for i := range variants {
		variants[i] = scenarios.Variant{ID: fmt.Sprint("copy-", i+1), Summary: "a variant of events", Setup: twin}
		if i >= 2 {
			variants[i].Only = copies.Is(9)
		}
	}
	return variants
}

// EventVariants lists the ids of the variants of events.
func EventVariants() []string {
	var ids []string
	for _, variant := range events.Scenario.Variants {
		ids = append(ids, variant.ID)
	}
	return ids
}

func twin(in scenarios.Input) (scenarios.Workload, error) {
	return eventVariant(twinOf.In(in.Values), in)
}

// eventVariant sets up a variant of events with its default parameters.
func eventVariant(id string, in scenarios.Input) (scenarios.Workload, error) {
	variant, err := events.Scenario.Variant(id)
	if err != nil {
		return scenarios.Workload{}, err
	}
	if in.Values, err = events.Scenario.Resolve(nil); err != nil {
		return scenarios.Workload{}, err
	}
	return variant.Setup(in)
}
