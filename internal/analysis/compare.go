package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

// NoiseBand is the fraction either side of 1 within which no ratio counts as a difference. A run may have a narrower one.
const NoiseBand = 0.03

func bandOf(run *result.Run) float64 { return min(cmp.Or(run.NoiseBand, NoiseBand), NoiseBand) }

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
		return w.Code == result.BaselineFailed
	})
	if first := slices.IndexFunc(run.Variants, result.Variant.IsMeasured); first >= 0 && !baseline.IsMeasured() {
		if baseline.Error != "" {
			run.Warnings = result.Warn(run.Warnings, result.BaselineFailed)
		}
		baseline = &run.Variants[first]
	}
	run.Baseline, run.NoiseBand = baseline.ID, bandOf(run)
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
		}
	}
	if run.IsSuite() {
		run.Warnings = slices.DeleteFunc(run.Warnings, isAboutRatios)
	}
	run.Answer = answer(run)
	return nil
}

func hasSamples(variant result.Variant) bool { return len(variant.SamplesNs) > 0 }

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

	if !hasSamples(*variant) || !hasSamples(*baseline) {
		return conclude(comparison, fromSummaries(variant, baseline), bandOf(run))
	}
	ratios, noise := pairedRatios(run, variant, baseline)
	if len(ratios) == 0 {
		if len(run.Groups) == 0 {
			comparison.PValue = new(stats.PValue(variant.SamplesNs, baseline.SamplesNs))
		}
		return conclude(comparison, stats.Quotient(timeOf(run, variant), timeOf(run, baseline), stats.UnpairedNoise), bandOf(run))
	}
	if len(ratios) > 1 {
		comparison.RatioSD = new(stats.StdDev(ratios))
	}
	return conclude(comparison, stats.PairedRatio(*variant.TimeNs / *baseline.TimeNs, ratios, noise), bandOf(run))
}

func conclude(comparison result.Comparison, ratio stats.Estimate, band float64) result.Comparison {
	differs := (ratio.Low > 1 || ratio.High < 1) && (comparison.PValue == nil || *comparison.PValue < alpha)
	comparison.Ratio, comparison.Verdict = new(ratio.Value), verdict(ratio, differs, band)
	if ratio.Bounded() {
		comparison.RatioLow, comparison.RatioHigh = new(ratio.Low), new(ratio.High)
	}
	return comparison
}

func verdict(ratio stats.Estimate, differs bool, band float64) result.Verdict {
	switch inBand := within(ratio.Value, band); {
	case differs && !inBand && ratio.Value < 1:
		return result.Faster
	case differs && !inBand:
		return result.Slower
	case inBand && within(ratio.Low, 2*band) && within(ratio.High, 2*band):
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
