package engine

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

const coarseTimerStep = 500 * time.Microsecond

// snapshot analyses the finished rounds or, before the first, the pilot. Later rounds do not change what it returns.
func (r *record) snapshot(isPartial bool) result.Run {
	run := r.run
	run.Partial = isPartial
	run.ElapsedNs += float64(r.elapsed())
	run.Variants = slices.Clone(run.Variants)
	if pilot := r.soundPilot(); len(pilot) > 0 {
		r.addSamples(&run, result.Group{Rounds: 1}, pilot)
	}
	run.Groups = slices.DeleteFunc(slices.Clone(run.Groups), func(g result.Group) bool { return len(g.Variants) == 0 })
	if r.timerStepNs() >= float64(coarseTimerStep) && r.host.Machine.IsWasm() {
		run.Warnings = result.Warn(run.Warnings, result.CoarseTimer)
	}
	if _, pauses := r.host.Pauser.state(); pauses > r.earlierPauses {
		run.Warnings = result.Warn(run.Warnings, result.TabHidden)
	}
	analysis.Describe(&run)
	for i := range run.Variants {
		if variant := &run.Variants[i]; len(variant.Counts) > 0 {
			r.describeCounts(variant)
		}
	}
	_ = analysis.Compare(&run, r.plan.Baseline) // newPlan has checked the baseline.
	return run
}

// describeCounts takes a row's allocations and metrics from its longest stretches, and adds what follows from its time.
func (r *record) describeCounts(variant *result.Variant) {
	most := slices.MaxFunc(variant.Counts, func(a, b result.Count) int { return cmp.Compare(a.Iterations, b.Iterations) })
	ofLong := func(figure func(result.Count) float64) float64 {
		var figures []float64
		for _, count := range variant.Counts {
			if count.Iterations >= most.Iterations/2 {
				figures = append(figures, figure(count))
			}
		}
		return median(figures)
	}
	variant.AllocsPerOp = new(ofLong(func(c result.Count) float64 { return c.Allocs }))
	variant.BytesPerOp = new(ofLong(func(c result.Count) float64 { return c.Bytes }))
	variant.Metrics = map[string]float64{}
	for unit := range most.Metrics {
		variant.Metrics[unit] = ofLong(func(c result.Count) float64 { return c.Metrics[unit] })
	}
	last, has := r.latest[variant.ID]
	if !has {
		return
	}
	measuredNs := *variant.TimeNs * last.timerShare
	if _, isReported := variant.Metrics["MB/s"]; last.processed > 0 && !isReported {
		variant.Metrics["MB/s"] = 1e3 * float64(last.processed) / measuredNs
	}
	for _, metric := range r.plan.metrics {
		if metric.FromTime != nil {
			variant.Metrics[metric.Name] = metric.FromTime(*variant.TimeNs)
		}
	}
	if measuredNs < r.emptyLoopLimitNs(last.hasLoopCounter) {
		variant.Warnings = result.Warn(variant.Warnings, result.EmptyLoop)
	}
}

// countOf is what one operation allocated and reported. As in go test, a reported figure replaces a measured one.
func countOf(s stretch, ops int, metrics map[string]float64) result.Count {
	// The runtime's own few would show in a slow benchmark, where go test rounds them away.
	const leastBytes, strayAllocs = 0.05, 8
	count, all := result.Count{Iterations: s.Passes, Metrics: ownMetrics(metrics)}, float64(max(1, s.Passes))*float64(ops)
	if s.Bytes/all >= leastBytes && (s.Bytes/all >= 1 || s.Allocs > strayAllocs) {
		count.Allocs, count.Bytes = withoutStrays(s.Allocs/all), withoutStrays(s.Bytes/all)
	}
	for unit, figure := range map[string]*float64{result.AllocsUnit: &count.Allocs, result.BytesUnit: &count.Bytes} {
		if own, has := metrics[unit]; has && own >= 0 && own < result.LargestFigure {
			*figure = own
		}
	}
	return count
}

// withoutStrays drops the few allocations that the runtime makes for itself.
func withoutStrays(each float64) float64 {
	const stray = 0.002
	if whole := math.Round(each); math.Abs(each-whole) <= stray*max(1, whole) {
		return whole
	}
	return each
}

// ownMetrics keeps the reported figures that have no column already.
func ownMetrics(reported map[string]float64) map[string]float64 {
	const mostUnits = 20
	own := map[string]float64{}
	for _, unit := range slices.Sorted(maps.Keys(reported)) {
		if !result.IsBuiltInUnit(unit) && math.Abs(reported[unit]) < result.LargestFigure && len(own) < mostUnits {
			own[unit] = reported[unit]
		}
	}
	return own
}

func median(values []float64) float64 { return stats.Median(values).Value }
