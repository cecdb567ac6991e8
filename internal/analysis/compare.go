package analysis

import (
	"fmt"
	"math"
	"slices"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

// NoiseBand is the fraction either side of 1 within which no ratio counts as a difference.
const NoiseBand = 0.03

// slowRunnerReach is how much slower than its copies all but the rarest worker is.
const slowRunnerReach = 0.2

// alpha is benchstat's significance level.
const alpha = 0.05

// Compare relates every variant of a described run to a baseline, and writes
// the answer. It may be called again with another baseline.
func Compare(run *result.Run, baselineID string) error {
	baseline := run.Variant(baselineID)
	if baseline == nil {
		return fmt.Errorf("unknown baseline %q: it is not a variant of this run", baselineID)
	}
	run.Warnings = slices.DeleteFunc(slices.Clone(run.Warnings), func(w result.Warning) bool {
		return w.Code == result.BaselineFailed || w.Code == result.OneRunner
	})
	if first := slices.IndexFunc(run.Variants, result.Variant.IsMeasured); first >= 0 && !baseline.IsMeasured() {
		if baseline.Error != "" {
			run.Warnings = result.Warn(run.Warnings, result.BaselineFailed)
		}
		baseline = &run.Variants[first]
	}
	run.Baseline, run.NoiseBand = baseline.ID, NoiseBand
	// Summaries are compared by way of their old ratios, so none may change before all are done.
	comparisons := make([]result.Comparison, len(run.Variants))
	for i := range run.Variants {
		if variant := &run.Variants[i]; variant.IsMeasured() {
			comparisons[i] = Between(run, variant, baseline)
		}
	}
	for i := range run.Variants {
		if variant := &run.Variants[i]; variant.IsMeasured() {
			variant.Comparison = comparisons[i]
			if couldBeOneSlowRunner(run, variant) {
				run.Warnings = result.Warn(run.Warnings, result.OneRunner)
			}
		}
	}
	if run.IsSuite() {
		run.Warnings = slices.DeleteFunc(run.Warnings, isAboutRatios)
	}
	run.Answer = answer(run)
	return nil
}

func hasSamples(variant result.Variant) bool { return len(variant.SamplesNs) > 0 }

// couldBeOneSlowRunner finds a difference of the size that a worker's bad luck
// can cause, beyond the floor in its interval, with no other worker to outvote it.
func couldBeOneSlowRunner(run *result.Run, variant *result.Variant) bool {
	runners := slices.DeleteFunc(run.SamplesByGroup(variant), func(samples []float64) bool { return samples == nil })
	return run.Machine.IsWasm() && len(runners) == 1 && variant.Verdict.IsDifference() && within(*variant.Ratio, slowRunnerReach)
}

// within is on the log scale, so that swapping the baseline mirrors a verdict.
func within(ratio, band float64) bool { return math.Abs(math.Log(ratio)) <= math.Log(1+band) }

// Between compares any two variants that were measured.
func Between(run *result.Run, variant, baseline *result.Variant) result.Comparison {
	var comparison result.Comparison
	if variant.BytesPerOp != nil && baseline.BytesPerOp != nil && *baseline.BytesPerOp > 0 {
		comparison.AllocRatio = new(*variant.BytesPerOp / *baseline.BytesPerOp)
	}
	if variant == baseline {
		comparison.Ratio = new(1.0)
		return comparison
	}

	var ratio stats.Estimate
	if !hasSamples(*variant) || !hasSamples(*baseline) {
		ratio = fromSummaries(variant, baseline)
	} else if groups := pairedRatios(run, variant, baseline); len(groups) > 0 {
		ratio = stats.PairedRatio(groups)
		if all := slices.Concat(groups...); len(all) > 1 {
			comparison.RatioSD = new(stats.StdDev(all))
		}
	} else {
		ratio = stats.UnpairedRatio(variant.SamplesNs, baseline.SamplesNs)
		comparison.PValue = new(stats.PValue(variant.SamplesNs, baseline.SamplesNs))
	}
	return conclude(comparison, ratio)
}

func conclude(comparison result.Comparison, ratio stats.Estimate) result.Comparison {
	differs := (ratio.Low > 1 || ratio.High < 1) && (comparison.PValue == nil || *comparison.PValue < alpha)
	comparison.Ratio, comparison.Verdict = new(ratio.Value), verdict(ratio, differs)
	if ratio.Bounded() {
		comparison.RatioLow, comparison.RatioHigh = new(ratio.Low), new(ratio.High)
	}
	return comparison
}

func pairedRatios(run *result.Run, variant, baseline *result.Variant) [][]float64 {
	var groups [][]float64
	baselines := run.SamplesByGroup(baseline)
	for i, samples := range run.SamplesByGroup(variant) {
		if len(samples) > 0 && len(baselines[i]) > 0 {
			groups = append(groups, stats.Ratios(samples, baselines[i]))
		}
	}
	return groups
}

func verdict(ratio stats.Estimate, differs bool) result.Verdict {
	switch inBand := within(ratio.Value, NoiseBand); {
	case differs && !inBand && ratio.Value < 1:
		return result.Faster
	case differs && !inBand:
		return result.Slower
	case inBand && within(ratio.Low, 2*NoiseBand) && within(ratio.High, 2*NoiseBand):
		return result.Same
	default:
		return result.Unsure
	}
}

// Rebase compares each run with this baseline, or with its first variant if it has no such one.
func Rebase(document *result.Document, baselineID string) {
	if document.IsPaired() {
		return
	}
	defer describeRatios(document)
	baselineID = document.NameOf(baselineID)
	for i := range document.Runs {
		run := &document.Runs[i]
		like := run.Like(baselineID)
		if like == nil && len(run.Variants) > 0 {
			like = &run.Variants[0]
		}
		if like != nil && like.ID != run.Baseline {
			_ = Compare(run, like.ID) // That one is there.
		}
	}
}
