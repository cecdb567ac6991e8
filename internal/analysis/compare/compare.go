// Package compare puts results side by side. It never merges runs of different things, and says what differs
// between them.
//
// [Of] makes a [Comparison]: a [Table] for results from several machines, and a [Change] for before and after
// on one machine. [Distinct] first drops duplicates. A [Grid] is either kind as rows of text, for the terminal
// and the exports.
package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
)

// A Comparison refers to results by their place among those that it was made of.
type Comparison struct {
	// Names has a distinct name for each result.
	Names       []string `json:"names"`
	Differences []string `json:"differences,omitempty"`
	Tables      []Table  `json:"tables,omitempty"`
	Changes     []Change `json:"changes,omitempty"`
}

// Of compares results that are complete and [Distinct].
func Of(results []result.Document) Comparison {
	names := namesOf(results)
	return Comparison{names, differences(results, names), tables(results, names), changes(results, names)}
}

// Alone reports whether a result has no part in any table or change.
func (c Comparison) Alone(index int) bool {
	return !slices.ContainsFunc(c.Tables, func(t Table) bool { return slices.Contains(t.Results, index) }) &&
		!slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Before == index || change.After == index })
}

// Arrange gives a result the arrangement and the baseline, of which either may be empty.
// It reports false if a baseline is named and the result has no such variant.
func Arrange(document *result.Document, arrangement result.Arrangement, baseline string) bool {
	analysis.Rearrange(document, arrangement, baseline)
	name := document.NameOf(baseline)
	has := baseline != "" && slices.ContainsFunc(document.Runs, func(run result.Run) bool { return run.Like(name) != nil })
	if has {
		analysis.Rebase(document, baseline)
	}
	return has || baseline == ""
}

func namesOf(results []result.Document) []string {
	names, taken := make([]string, len(results)), map[string]int{}
	sharing := map[string]int{}
	for _, document := range results {
		sharing[document.Name]++
	}
	for i, document := range results {
		name := cmp.Or(document.Name, "Source only")
		if len(document.Runs) > 0 {
			name = nameOf(document.Name, &document.Runs[0], sharing[document.Name] > 1)
		}
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, taken[name])
		}
		names[i] = name
	}
	return names
}

func nameOf(given string, run *result.Run, isShared bool) string {
	name := run.Machine.Name()
	if given != "" && run.Machine.Label != "" {
		name += ", " + given
	} else if given != "" {
		name = given
	}
	// One file may hold several packages.
	if isShared && run.Imported {
		name += " " + run.Scenario[strings.LastIndexByte(run.Scenario, '/')+1:]
		if run.Machine.Procs > 0 && run.Params[result.ProcsParam] == nil {
			name += fmt.Sprint("-", run.Machine.Procs)
		}
	}
	return name
}

// machineKey leaves out the versions of Go and of the browser, which may be the very change that is measured.
func machineKey(m result.Machine) string {
	return fmt.Sprintln(m.Label, strings.TrimRight(m.Runtime, " 0123456789"), m.GOOS, m.GOARCH, m.OS, m.Arch, m.CPU, m.Cores, max(1, m.Procs))
}

// familiesOf groups the results of one scenario, package or source. A file keeps its family under another name.
func familiesOf(results []result.Document) (families [][]int) {
	byKey := map[string]int{}
	for i, document := range results {
		if len(document.Runs) == 0 {
			continue
		}
		name, source := "name "+document.Runs[0].Scenario, "source "+document.Source.ID()
		at, known := byKey[source]
		if !known || document.Source.ID() == "" {
			at, known = byKey[name]
		}
		if !known {
			at, families = len(families), append(families, nil)
		}
		byKey[name], byKey[source], families[at] = at, at, append(families[at], i)
	}
	return families
}
