package analysis

import (
	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

const (
	noisySpread  = 0.10
	warmingTrend = 0.93
)

// Describe fills in what follows from each variant's own samples.
func Describe(run *result.Run) {
	for i := range run.Variants {
		if variant := &run.Variants[i]; hasSamples(*variant) {
			variant.Timing = timing(variant.SamplesNs)
		}
	}
}

// Diagnose adds the warnings that follow from the shape of each variant's samples.
func Diagnose(run *result.Run) {
	for i := range run.Variants {
		if variant := &run.Variants[i]; hasSamples(*variant) {
			warnOfShape(run, variant)
		}
	}
}

func timing(samples []float64) result.Timing {
	median := stats.Median(samples)
	timing := result.Timing{MedianNs: new(median.Value), MeanNs: new(stats.Mean(samples))}
	if median.Bounded() {
		timing.MedianLowNs, timing.MedianHighNs = new(median.Low), new(median.High)
	}
	if len(samples) > 1 {
		timing.StdDevNs, timing.ErrorNs = new(stats.StdDev(samples)), new(stats.MeanError(samples))
	}
	return timing
}

func warnOfShape(run *result.Run, variant *result.Variant) {
	warnIf := func(applies bool, code result.WarningCode) {
		if applies {
			variant.Warnings = result.Warn(variant.Warnings, code)
		}
	}
	median := stats.Median(variant.SamplesNs)
	warnIf(median.Bounded() && median.Spread() > noisySpread && !run.DisturbsItself(), result.Noisy)
	warnIf(stats.HasTwoModes(variant.SamplesNs), result.TwoModes)
	warnIf(isStillWarming(run, variant), result.StillWarming)
}

// isStillWarming looks for a fall in one runner's times that the others in its
// group do not share: a fall in all of them is the machine's doing.
func isStillWarming(run *result.Run, variant *result.Variant) bool {
	for group, samples := range run.SamplesByGroup(variant) {
		if stats.Trend(samples) >= warmingTrend {
			continue
		}
		falls, others := 0, 0
		for i := range run.Variants {
			if other := run.SamplesByGroup(&run.Variants[i])[group]; other != nil && &run.Variants[i] != variant {
				others++
				if stats.Trend(stats.Ratios(samples, other)) < warmingTrend {
					falls++
				}
			}
		}
		if others == 0 || 2*falls > others {
			return true
		}
	}
	return false
}
