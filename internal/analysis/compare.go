package analysis

import (
	"fmt"
	"math"
	"slices"

	"benchpad/internal/result"
	"benchpad/internal/stats"
)

// NoiseBand is the fraction either side of 1 within which no ratio counts as a difference.
const NoiseBand = 0.03

// alpha is benchstat's significance level.
const alpha = 0.05

// Compare relates every variant of a described run to a baseline, and writes
// the answer. It may be called again with another baseline.
func Compare(run *result.Run, baselineID string) error {
	baseline := run.Variant(baselineID)
	if baseline == nil {
		return fmt.Errorf("unknown baseline %q: it is not a variant of this run", baselineID)
	}
	if first := slices.IndexFunc(run.Variants, hasSamples); first >= 0 && !hasSamples(*baseline) {
		if baseline.Error != "" {
			run.Warnings = result.Warn(run.Warnings, result.BaselineFailed)
		}
		baseline = &run.Variants[first]
	}
	run.Baseline, run.NoiseBand = baseline.ID, NoiseBand
	for i := range run.Variants {
		if variant := &run.Variants[i]; hasSamples(*variant) {
			variant.Comparison = compare(run, variant, baseline)
		}
	}
	run.Answer = answer(run)
	return nil
}

func hasSamples(variant result.Variant) bool { return len(variant.SamplesNs) > 0 }

func compare(run *result.Run, variant, baseline *result.Variant) result.Comparison {
	var comparison result.Comparison
	if variant.BytesPerOp != nil && baseline.BytesPerOp != nil && *baseline.BytesPerOp > 0 {
		comparison.AllocRatio = new(*variant.BytesPerOp / *baseline.BytesPerOp)
	}
	if variant == baseline {
		comparison.Ratio = new(1.0)
		return comparison
	}

	var ratio stats.Estimate
	var differs bool
	if groups := pairedRatios(run, variant, baseline); len(groups) > 0 {
		ratio = stats.PairedRatio(groups)
		differs = ratio.Low > 1 || ratio.High < 1
		if all := slices.Concat(groups...); len(all) > 1 {
			comparison.RatioSD = new(stats.StdDev(all))
		}
	} else {
		ratio = stats.UnpairedRatio(variant.SamplesNs, baseline.SamplesNs)
		comparison.PValue = new(stats.PValue(variant.SamplesNs, baseline.SamplesNs))
		differs = *comparison.PValue < alpha
	}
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
	// On the log scale, so that swapping the baseline mirrors the verdict.
	within := func(value, band float64) bool { return math.Abs(math.Log(value)) <= math.Log(1+band) }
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
