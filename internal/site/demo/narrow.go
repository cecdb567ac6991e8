package demo

import (
	"fmt"
	"strings"

	"benchpad/internal/analysis"
	"benchpad/internal/analysis/compare"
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
		analysis.DescribeWhole(&document, analysis.MetricsOf(document, metrics))
	}
	arrangement := result.Arrangement(d.Params["arrange"])
	if err := arrangement.Check(); err != nil {
		return err
	}
	if baseline := d.Params["baseline"]; !compare.Arrange(&document, arrangement, baseline) {
		return fmt.Errorf("the result lacks the baseline %s", baseline)
	}
	d.Result = &document
	return nil
}

func keepOnly(whole result.Document, names []string) result.Document {
	kept := whole
	kept.Runs = nil
	if whole.Sweep != nil {
		kept.Sweep = &result.Sweep{Param: whole.Sweep.Param, Numbers: whole.Sweep.Numbers}
	}
	for i, run := range whole.Runs {
		if run.Keep(func(id string) bool { return run.IsNamed(id, names) }); len(run.Variants) == 0 {
			continue
		}
		if !run.Paired && analysis.Compare(&run, run.Baseline) != nil {
			_ = analysis.Compare(&run, run.Variants[0].ID) // That one is there.
		}
		if kept.Runs = append(kept.Runs, run); whole.Sweep != nil {
			kept.Sweep.Values = append(kept.Sweep.Values, whole.Sweep.Values[i])
			if i < len(whole.Sweep.Labels) {
				kept.Sweep.Labels = append(kept.Sweep.Labels, whole.Sweep.Labels[i])
			}
		}
	}
	return kept
}
