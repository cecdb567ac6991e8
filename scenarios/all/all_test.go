package all

import (
	"slices"
	"testing"

	"benchpad/scenarios/scenariotest"
)

// The page keeps these in the address, beside a scenario's parameters.
var reservedNames = []string{"mode", "baseline", "scale"}

func TestDeclarationsAreWhole(t *testing.T) {
	for _, s := range Scenarios {
		if s.Version < 1 || slices.Contains([]string{s.ID, s.Title, s.Question, s.Intro, s.Operation}, "") {
			t.Errorf("scenario %q lacks a version or a text", s.ID)
		}
		taken := slices.Clone(reservedNames)
		for _, param := range s.Params {
			d := param.Declaration()
			if d.Label == "" || d.Help == "" || slices.Contains(taken, d.Name) {
				t.Errorf("%s: parameter %q lacks a text, or its name is taken", s.ID, d.Name)
			}
			taken = append(taken, d.Name)
		}
		taken = nil
		for _, variant := range s.Variants {
			if variant.Summary == "" || slices.Contains(taken, variant.ID) {
				t.Errorf("%s: variant %q lacks a summary, or its id is taken", s.ID, variant.ID)
			}
			taken = append(taken, variant.ID)
		}
		scenariotest.Checksum(t, s, nil)
	}
}
