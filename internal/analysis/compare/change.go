package compare

import (
	"fmt"
	"strings"

	"benchpad/internal/analysis"
	"benchpad/internal/analysis/stats"
	"benchpad/internal/format/units"
	"benchpad/internal/result"
)

// A Change is a result against the first with its parameters from the same machine.
type Change struct {
	Title  string `json:"title"`
	Before int    `json:"before"`
	After  int    `json:"after"`
	// Differs says what else has changed, such as the source or Go's version.
	Differs []string    `json:"differs,omitempty"`
	Rows    []ChangeRow `json:"rows"`
	// GeoMean is that of the rows' ratios.
	GeoMean float64 `json:"geoMean"`
	Answer  string  `json:"answer"`
	// Method says how the verdicts were reached.
	Method string `json:"method"`
}

// A ChangeRow has the ratio of after over before. A variant that only one of them has, has none.
type ChangeRow struct {
	ID           string   `json:"id"`
	BeforeNs     *float64 `json:"beforeNs,omitempty"`
	AfterNs      *float64 `json:"afterNs,omitempty"`
	BeforeAllocs *float64 `json:"beforeAllocs,omitempty"`
	AfterAllocs  *float64 `json:"afterAllocs,omitempty"`
	result.Comparison
}

func changes(results []result.Document, names []string) (changes []Change) {
	for _, family := range familiesOf(results) {
		firsts := map[string]int{}
		for _, i := range family {
			settings := results[i].Runs[0].OwnSettings()
			if sweep := results[i].Sweep; sweep != nil {
				delete(settings, sweep.Param)
			}
			key := machineKey(results[i].Runs[0].Machine) + fmt.Sprint(settings)
			if first, has := firsts[key]; !has {
				firsts[key] = i
			} else if change, overlaps := newChange(results[first], results[i]); overlaps {
				change.Before, change.After = first, i
				change.Title = fmt.Sprintf("%s, from %s to %s", results[i].Runs[0].Scenario, names[first], names[i])
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// measuredIn names each variant so that it is the same in both results, and distinct within a sweep.
func measuredIn(document result.Document) (ids []string, variants map[string]*result.Variant) {
	variants = map[string]*result.Variant{}
	for i, run := range document.Runs {
		for j, variant := range run.Variants {
			id := variant.ID
			if sweep := document.Sweep; sweep != nil && len(sweep.Labels) == 0 {
				id += "/" + sweep.Param + "=" + sweep.Values[i]
			} else if procs, varies := run.Params[result.ProcsParam]; varies {
				id += fmt.Sprint("-", procs)
			}
			if variant.IsMeasured() && variants[id] == nil {
				ids, variants[id] = append(ids, id), &run.Variants[j]
			}
		}
	}
	return ids, variants
}

// hasIndependentSamples is true of go test -count, and false of Benchpad's own rounds.
func hasIndependentSamples(run result.Run) bool { return run.Mode == "" && len(run.Groups) == 0 }

func newChange(before, after result.Document) (change Change, overlaps bool) {
	areIndependent := hasIndependentSamples(before.Runs[0]) && hasIndependentSamples(after.Runs[0])
	earlierIDs, earlier := measuredIn(before)
	laterIDs, later := measuredIn(after)
	var ratios []float64
	for i, id := range append(earlierIDs, laterIDs...) {
		row, was, is := ChangeRow{ID: id}, earlier[id], later[id]
		if i >= len(earlierIDs) && was != nil {
			continue
		}
		if was != nil {
			row.BeforeNs, row.BeforeAllocs = was.MedianNs, was.AllocsPerOp
		}
		if is != nil {
			row.AfterNs, row.AfterAllocs = is.MedianNs, is.AllocsPerOp
		}
		if was != nil && is != nil {
			row.Comparison = analysis.Change(is, was, areIndependent)
			ratios = append(ratios, *row.Ratio)
		}
		change.Rows = append(change.Rows, row)
	}
	if len(ratios) == 0 {
		return change, false
	}
	change.GeoMean, change.Differs = stats.GeoMean(ratios), whatDiffers(withVersions(after), withVersions(before))
	change.Answer = change.answer(after.Runs[0].Machine, areIndependent)
	change.Method = "The verdicts are benchstat's: a Mann-Whitney U test at 0.05, which needs four samples on each side."
	if !areIndependent {
		change.Method = fmt.Sprintf("The rounds of one run are not independent runs, so p overstates the evidence. The intervals "+
			"and verdicts allow for a machine whose speed moves by about %.0f%% between runs.", 100*stats.RunNoise)
	}
	return change, true
}

func withVersions(document result.Document) map[string]string {
	all, machine := traits(document), document.Runs[0].Machine
	all["Go"], all["the runtime"] = machine.GoVersion, machine.Runtime
	return all
}

func (c Change) answer(machine result.Machine, areIndependent bool) string {
	byVerdict := map[result.Verdict][]string{}
	for _, row := range c.Rows {
		byVerdict[row.Verdict] = append(byVerdict[row.Verdict], row.ID)
	}
	var claims []string
	for _, verdict := range []result.Verdict{result.Faster, result.Slower} {
		if ids := byVerdict[verdict]; len(ids) > 0 {
			claims = append(claims, fmt.Sprintf("%s now %s", analysis.Subject(ids), verdict))
		}
	}
	var doubt string
	if len(claims) == 0 {
		claims = []string{"nothing has clearly changed"}
	} else if !areIndependent && len(c.Differs) == 0 {
		doubt = " Both have the same code and versions, so the machine's speed may have changed: run both again."
	}
	return fmt.Sprintf("In %s, %s. The geometric mean of the times moves by %s.%s", machine.Place(), strings.Join(claims, ", and "), units.Change(c.GeoMean), doubt)
}

// Caveat is the sentence that says what differs, if anything does.
func (c Change) Caveat() string {
	if len(c.Differs) == 0 {
		return ""
	}
	return "Afterwards " + strings.Join(c.Differs, "; ") + "."
}
