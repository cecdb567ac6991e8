package main

import (
	"testing"

	"benchpad/internal/result"
)

func TestAGateNeedsAConfirmedChangeOverItsLimit(t *testing.T) {
	for _, c := range []struct {
		ratio     float64
		outcome   result.Outcome
		isTripped bool
	}{
		{1.06, result.GotSlower, true}, {1.04, result.GotSlower, false}, {1.5, result.Undecided, false}, {0.5, result.GotFaster, false},
	} {
		row := result.Variant{ID: "A", Versions: result.Versions{Change: &result.Change{Ratio: c.ratio}, Outcome: c.outcome}}
		err := gate{slower: new(0.05), allocs: true}.check([]result.Document{result.NewDocument(result.Run{Variants: []result.Variant{row}})})
		if (err != nil) != c.isTripped {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
