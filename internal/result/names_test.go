package result

import (
	_ "embed"
	"encoding/json"
	"slices"
	"testing"
)

// web/src/model/names.test.ts reads the same file.
//
//go:embed testdata/names.json
var namesJSON []byte

func TestNamesAreThoseOfThePage(t *testing.T) {
	var cases struct {
		Machines []struct {
			Machine     Machine
			Description string
		}
		Sweeps []struct {
			Runs        []Run
			Description string
		}
		Variants []struct {
			Run                Run
			ID, Name           string
			AnswersTo, Ignores []string
		}
	}
	if err := json.Unmarshal(namesJSON, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases.Machines {
		if got := c.Machine.Describe(); got != c.Description {
			t.Errorf("got %q, want %q", got, c.Description)
		}
	}
	for _, c := range cases.Sweeps {
		if got := (Document{Runs: c.Runs}).SharedMachine().Describe(); got != c.Description {
			t.Errorf("got %q, want %q", got, c.Description)
		}
	}
	for _, c := range cases.Variants {
		names := slices.DeleteFunc(slices.Concat(c.AnswersTo, c.Ignores), func(name string) bool { return !c.Run.IsNamed(c.ID, []string{name}) })
		if got := c.Run.WithoutParams(c.ID); got != c.Name || !slices.Equal(names, c.AnswersTo) {
			t.Errorf("%s is %s, and answers to %q", c.ID, got, names)
		}
	}
}
