package demo

import (
	"fmt"
	"slices"
	"strings"

	"benchpad/internal/analysis"
	"benchpad/internal/compare"
	"benchpad/internal/result"
	"benchpad/scenarios"
)

// Narrow cuts the result down to the chosen variants and baseline, so that its sentences name no others.
// The metrics are the scenario's, if there is one.
func (d *Demo) Narrow(metrics []scenarios.Metric) error {
	if len(d.runs()) == 0 {
		return nil
	}
	document := d.Result.Clone()
	if len(d.Variants) > 0 {
		if document = keepOnly(document, d.Variants); len(document.Runs) == 0 {
			return fmt.Errorf("the result has none of the variants %s", strings.Join(d.Variants, ", "))
		}
		analysis.DescribeSweep(&document, analysis.MetricsOf(document, metrics))
	}
	if baseline := d.Params["baseline"]; baseline != "" && !compare.Rebase(&document, baseline) {
		return fmt.Errorf("the result lacks the baseline %s", baseline)
	}
	d.Result = &document
	return nil
}

func keepOnly(whole result.Document, names []string) result.Document {
	kept := whole
	kept.Runs = nil
	if whole.Sweep != nil {
		kept.Sweep = &result.Sweep{Param: whole.Sweep.Param}
	}
	for i, run := range whole.Runs {
		isLeftOut := func(id string) bool { return !run.IsNamed(id, names) }
		run.Variants = slices.DeleteFunc(run.Variants, func(v result.Variant) bool { return isLeftOut(v.ID) })
		if len(run.Variants) == 0 {
			continue
		}
		run.Groups = slices.Clone(run.Groups)
		for j := range run.Groups {
			run.Groups[j].Variants = slices.DeleteFunc(slices.Clone(run.Groups[j].Variants), isLeftOut)
		}
		if isLeftOut(run.Baseline) {
			run.Baseline = run.Variants[0].ID
		}
		_ = analysis.Compare(&run, run.Baseline) // That one is there.
		if kept.Runs = append(kept.Runs, run); whole.Sweep != nil {
			kept.Sweep.Values = append(kept.Sweep.Values, whole.Sweep.Values[i])
			if i < len(whole.Sweep.Labels) {
				kept.Sweep.Labels = append(kept.Sweep.Labels, whole.Sweep.Labels[i])
			}
		}
	}
	return kept
}
