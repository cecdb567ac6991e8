package engine

import (
	"maps"
	"slices"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
)

// A variant within this factor of the empty loop has probably lost its work. Natively a bare loop
// takes one cycle of the processor or two, by the luck of its address.
const emptyLoopMargin, bareLoopMargin = 1.3, 2.3

// conclude is the last snapshot, with the warnings that are too slow to work out on the way.
func (r *record) conclude(partial bool) result.Run {
	run := r.snapshot()
	run.Partial = partial
	analysis.Diagnose(&run)
	return run
}

// snapshot analyses the finished rounds. Later rounds do not change what it returns.
func (r *record) snapshot() result.Run {
	run := r.run
	run.Partial = true
	run.ElapsedNs += float64(r.elapsed())
	run.Variants = slices.Clone(run.Variants)
	run.Groups = slices.DeleteFunc(slices.Clone(run.Groups), func(g result.Group) bool {
		return g.Rounds == 0 || len(g.Variants) == 0
	})
	if r.timerStepNs() >= float64(coarseTimerStep) {
		run.Warnings = result.Warn(run.Warnings, result.CoarseTimer)
	}
	if _, pauses := r.host.Gate.state(); pauses > r.earlierPauses {
		run.Warnings = result.Warn(run.Warnings, result.TabHidden)
	}
	for i := range run.Variants {
		variant := &run.Variants[i]
		// Those of an earlier measurement stand until a loop has ended again.
		variant.Metrics = maps.Clone(variant.Metrics)
		r.addSamples(variant)
		if variant.Error == "" {
			analysis.DescribeCounts(variant)
			applyReported(variant, r.reports[variant.ID].medians())
		}
	}
	analysis.Describe(&run)
	_ = analysis.Compare(&run, r.plan.Baseline) // newPlan has checked the baseline.
	for i := range run.Variants {
		if variant := &run.Variants[i]; variant.MedianNs != nil && len(r.traces[variant.ID]) > 0 {
			measuredNs := *variant.MedianNs / r.reports[variant.ID].timeScale()
			r.addMetrics(variant, measuredNs)
			if measuredNs < r.emptyLoopLimitNs(variant.ID) {
				variant.Warnings = result.Warn(variant.Warnings, result.EmptyLoop)
			}
		}
	}
	return run
}

// emptyLoopLimitNs is the time under which a variant does no more than a loop of its kind.
func (r *record) emptyLoopLimitNs(id string) float64 {
	limitNs := emptyLoopMargin * r.run.EmptyLoopNs
	if !r.host.Machine.IsWasm() {
		limitNs = bareLoopMargin * r.run.EmptyLoopNs
	}
	if r.traces[id][0].pace.calls == nil {
		return max(limitNs, emptyLoopMargin*r.pacedLoopNs)
	}
	return limitNs
}

func (r *record) addMetrics(variant *result.Variant, measuredNs float64) {
	measured, own := variant.Metrics, r.reports[variant.ID]
	if variant.Metrics = map[string]float64{}; r.plan.isCode {
		maps.Copy(variant.Metrics, measured)
	}
	if own.processed > 0 && own.figures["MB/s"] == nil {
		variant.Metrics["MB/s"] = 1e3 * float64(own.processed) / measuredNs
	}
	for _, metric := range r.plan.metrics {
		if metric.FromTime != nil {
			variant.Metrics[metric.Name] = metric.FromTime(*variant.MedianNs)
		} else if figure, has := measured[metric.Name]; has {
			variant.Metrics[metric.Name] = figure
		}
	}
}
