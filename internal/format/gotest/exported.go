package gotest

import (
	"encoding/json"
	"slices"
	"strings"

	"benchpad/internal/result"
)

// RunComment starts the line on which the bench export keeps what Go's format has no place for.
const RunComment = "# benchpad-run "

// An ExportedRun is the JSON after a [RunComment]. Its variants have no samples, and are there only if one has a failure or a warning.
type ExportedRun struct {
	result.Run
	Source *result.Source `json:"source,omitempty"`
	// Whole is set on a result's first run. It counts the runs, and has what belongs to all of them.
	Whole *result.Part `json:"whole,omitempty"`
}

func parseExported(text string) (*ExportedRun, error) {
	run := &ExportedRun{Run: result.Run{Params: map[string]any{}, Warnings: []result.Warning{}}}
	return run, json.Unmarshal([]byte(text), run)
}

// document gives the described run these samples.
func (e *ExportedRun) document(measured []result.Variant) result.Document {
	run := e.Run
	run.Variants = slices.Clone(run.Variants)
	places := map[string]int{}
	for at, described := range run.Variants {
		places[described.ID] = at
	}
	for _, variant := range measured {
		if run.ScenarioVersion > 0 {
			variant.ID = variant.ID[strings.IndexByte(variant.ID, '/')+1:]
		}
		if at, isDescribed := places[variant.ID]; isDescribed {
			variant.Warnings, variant.Error = run.Variants[at].Warnings, ""
			run.Variants[at] = variant
		} else if variant.ID != "" && variant.IsMeasured() {
			places[variant.ID], run.Variants = len(run.Variants), append(run.Variants, variant)
		}
	}
	// Someone may have deleted a benchmark's lines.
	run.Variants = slices.DeleteFunc(run.Variants, func(v result.Variant) bool {
		return !v.IsMeasured() && v.Error == "" && v.Skipped == "" && !run.Partial
	})
	document := result.NewDocument(run)
	if e.Whole != nil {
		document.Parts = []result.Part{*e.Whole}
	}
	document.Source = e.Source
	return document
}

// rejoinExported puts the runs of each exported result together again, if all of them are there.
func rejoinExported(documents []result.Document) (joined []result.Document) {
	for len(documents) > 0 {
		first, count := documents[0], 1
		if parts := first.Parts; len(parts) > 0 {
			whole := parts[0]
			isOther := func(d result.Document) bool { return d.Parts != nil || d.Runs[0].Scenario != first.Runs[0].Scenario }
			if whole.Runs >= 1 && whole.Runs <= len(documents) && !slices.ContainsFunc(documents[1:whole.Runs], isOther) {
				count, whole.Source = whole.Runs, first.Source
				first.Extras = whole.Extras
			} else {
				// A failed test still counts for the runs that are left.
				first.Suite = whole.Suite
			}
		}
		for _, other := range documents[1:count] {
			first.Runs = append(first.Runs, other.Runs...)
		}
		first.Parts = nil
		joined, documents = append(joined, first), documents[count:]
	}
	return joined
}
