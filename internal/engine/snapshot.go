package engine

import (
	"maps"
	"slices"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
	"benchpad/internal/stats"
)

// A variant within this factor of the empty loop has probably lost its work. Natively a bare loop
// takes one cycle of the processor or two, by the luck of its address.
const emptyLoopMargin, bareLoopMargin = 1.3, 2.3

// The quickest slices of a variant that is more uneven than this say little of the others.
const veryUneven = 1.12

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
		r.addSamples(&run.Variants[i])
	}
	analysis.Describe(&run)
	_ = analysis.Compare(&run, r.plan.Baseline) // newPlan has checked the baseline.
	for i := range run.Variants {
		if variant := &run.Variants[i]; variant.MedianNs != nil && len(r.traces[variant.ID]) > 0 {
			r.addMetrics(variant)
			if *variant.MedianNs < r.emptyLoopLimitNs(variant.ID) {
				variant.Warnings = result.Warn(variant.Warnings, result.EmptyLoop)
			}
		}
	}
	return run
}

// addSamples makes one of each round: the usual time of its slices, and the costs that those leave out.
func (r *record) addSamples(variant *result.Variant) {
	traces := slices.DeleteFunc(slices.Clone(r.traces[variant.ID]), func(t *trace) bool { return len(t.passNs) == 0 })
	if len(traces) == 0 {
		return
	}
	var whole tail
	for _, t := range traces {
		whole.merge(t.tail)
	}
	// A long call has such costs in it already.
	hasRareCost := whole.exceeds(r.machineTail, r.wasBusy) && traces[0].profile.method != inLongCalls
	if hasRareCost {
		variant.Warnings = result.Warn(variant.Warnings, result.RareCost)
	} else if r.hasLongerTailThanARival(traces) {
		variant.Warnings = result.Warn(variant.Warnings, result.HiddenCost)
	}
	samples, cycles, unevenness := slices.Clone(variant.SamplesNs), 0.0, r.unevenness(variant.ID)
	for _, t := range traces {
		gcNs, isEstimate := r.gcNs(t)
		if isEstimate && t.profile.gcMatters() {
			variant.Warnings = result.Warn(variant.Warnings, result.GCEstimated)
		}
		scale := 1.0
		if hasRareCost {
			scale += max(0, t.tail.share()-r.machineTail.share())
		}
		for round, passNs := range t.passNs {
			if passNs *= unevenness; unevenness > veryUneven {
				passNs = t.usualNs(round)
			}
			samples = append(samples, (scale*passNs+gcNs)/t.ops)
		}
		cycles += t.cyclesPerPass() / t.ops
	}
	variant.SamplesNs, variant.GCCyclesPerOp = samples, new(cycles/float64(len(traces)))
}

// hasLongerTailThanARival finds a rare cost that the machine's own interruptions are too many to
// measure by: a rival whose turns are as long meets as many of those, but not the cost.
func (r *record) hasLongerTailThanARival(traces []*trace) bool {
	const notable = 0.15
	for _, rivals := range r.traces {
		var excesses []float64
		for _, t := range traces {
			at := slices.IndexFunc(rivals, func(rival *trace) bool { return rival.group == t.group && len(rival.passNs) > 0 })
			if at >= 0 && t.profile.turnNs() < likeSpeed*rivals[at].profile.turnNs() {
				excesses = append(excesses, t.skew()/rivals[at].skew()-1)
			}
		}
		// In all sets but the odd one.
		if slices.Sort(excesses); len(excesses) >= 3 && excesses[len(excesses)/6] > notable {
			return true
		}
	}
	return false
}

// unevenness is what the quickest slices leave out of a variant whose own passes vary. The machine's
// part comes and goes, so it is taken from the calmer rounds, and shared with the variants that have about as much.
func (r *record) unevenness(id string) float64 {
	const alike = 1.06
	var all []float64
	var own float64
	for other, traces := range r.traces {
		var rounds []float64
		for _, t := range traces {
			rounds = append(rounds, t.unevenness...)
		}
		if len(rounds) > 0 {
			slices.Sort(rounds)
			if all = append(all, rounds[len(rounds)/3]); other == id {
				own = all[len(all)-1]
			}
		}
	}
	return stats.Mean(slices.DeleteFunc(all, func(other float64) bool { return max(own, other) > alike*min(own, other) }))
}

// emptyLoopLimitNs is the time under which a variant does no more than a loop of its kind.
func (r *record) emptyLoopLimitNs(id string) float64 {
	limitNs := emptyLoopMargin * r.run.EmptyLoopNs
	if !r.host.Machine.IsWasm() {
		limitNs = bareLoopMargin * r.run.EmptyLoopNs
	}
	if r.traces[id][0].profile.calls == nil {
		return max(limitNs, emptyLoopMargin*r.pacedLoopNs)
	}
	return limitNs
}

func (r *record) addMetrics(variant *result.Variant) {
	measured := variant.Metrics
	if variant.Metrics = map[string]float64{}; r.plan.benchmarks != nil {
		// Those of an earlier measurement stand until a loop has ended again.
		maps.Copy(variant.Metrics, measured)
	}
	if processed := r.processed[variant.ID]; processed > 0 {
		variant.Metrics["MB/s"] = 1e3 * float64(processed) / *variant.MedianNs
	}
	for unit, figures := range r.reported[variant.ID] {
		variant.Metrics[unit] = stats.Median(figures).Value
	}
	for _, metric := range r.plan.Declared.Metrics {
		if metric.FromTime != nil {
			variant.Metrics[metric.Name] = metric.FromTime(*variant.MedianNs)
		} else if figure, has := measured[metric.Name]; has {
			variant.Metrics[metric.Name] = figure
		}
	}
}
