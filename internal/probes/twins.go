package probes

import (
	"benchpad/scenarios"
	"benchpad/scenarios/events"
)

var twinOf = scenarios.Choice[string]{
	Name: "of", Label: "Variant", Default: events.Scenario.Variants[0].ID, Options: EventVariants(),
	Help: "The variant of events that is listed twice.",
}

// Twins lists one variant of events twice, so the true ratio is 1.
var Twins = &scenarios.Scenario{
	ID: "twins", Version: 1, Title: "Twins", Operation: "event",
	Question: "Is a variant as fast as itself?",
	Params:   []scenarios.Param{twinOf},
	Variants: []scenarios.Variant{
		{ID: "first", Summary: "a variant of events", Setup: twin},
		{ID: "second", Summary: "the same again", Setup: twin},
	},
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
