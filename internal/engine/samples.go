package engine

import (
	"slices"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

// The quickest slices of a variant that is more uneven than this say little of the others.
const veryUneven = 1.12

// addSamples makes one of each round: the usual time of its slices, and the costs that those leave out.
func (r *record) addSamples(variant *result.Variant) {
	traces := slices.DeleteFunc(slices.Clone(r.traces[variant.ID]), func(t *trace) bool { return len(t.passNs) == 0 })
	if len(traces) == 0 {
		return
	}
	// A long call has such costs in it already.
	hasRareCost := traces[0].pace.method != inLongCalls && r.hasRareCost(variant.ID)
	if hasRareCost {
		variant.Warnings = result.Warn(variant.Warnings, result.RareCost)
	} else if r.hasLongerTailThanARival(traces) {
		variant.Warnings = result.Warn(variant.Warnings, result.HiddenCost)
	}
	samples, cycles, unevenness := slices.Clone(variant.SamplesNs), 0.0, r.unevenness(variant.ID)
	ownTime := r.reports[variant.ID].ownTime(r.plan.subjects[variant.ID].First)
	for _, t := range traces {
		gcNs, isEstimate := r.gcNs(t)
		if isEstimate && t.pace.gcMatters() {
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
			samples = append(samples, ownTime((scale*passNs+gcNs)/t.ops))
		}
		cycles += t.cyclesPerPass() / t.ops
	}
	variant.SamplesNs, variant.GCCyclesPerOp = samples, new(cycles/float64(len(traces)))
}

// hasRareCost also holds beside a variant that clearly has one, given half its tail: two that
// lie either side of the limit would otherwise differ by the whole cost.
func (r *record) hasRareCost(id string) bool {
	own := r.tailOf(id).share()
	return slices.ContainsFunc(r.plan.variants, func(other string) bool {
		tail := r.tailOf(other)
		return tail.exceeds(r.machineTail, r.wasBusy) && own >= tail.share()/2
	})
}

func (r *record) tailOf(id string) (whole tail) {
	for _, t := range r.traces[id] {
		whole.merge(t.tail)
	}
	return whole
}

// hasLongerTailThanARival finds a rare cost that the machine's own interruptions are too many to
// measure by: a rival whose turns are as long meets as many of those, but not the cost.
func (r *record) hasLongerTailThanARival(traces []*trace) bool {
	const notable = 0.15
	for _, rivals := range r.traces {
		var excesses []float64
		for _, t := range traces {
			at := slices.IndexFunc(rivals, func(rival *trace) bool { return rival.group == t.group && len(rival.passNs) > 0 })
			if at >= 0 && t.pace.turnNs() < likeSpeed*rivals[at].pace.turnNs() {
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
