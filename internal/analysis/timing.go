package analysis

import (
	"slices"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

// How far apart two runners of the same code are. The ordinary sections of make bench check these.
var (
	inTurns        = stats.Noise{Usual: 0.01, Worst: 0.08}
	inBrowserTurns = stats.Noise{Usual: 0.02, Worst: 0.16}
	inSequence     = stats.Noise{Usual: 0.05, Worst: 0.25}
)

// fullStretchNs is half of what the default mode aims at for a first stretch.
const fullStretchNs = 200e6

// noiseOfStretch allows for a small budget or quick mode. A shorter stretch averages fewer turns and collections.
func noiseOfStretch(noise stats.Noise, longestNs float64) stats.Noise {
	if longestNs == 0 {
		return noise
	}
	growth := max(1, fullStretchNs/longestNs)
	return stats.Noise{Usual: min(growth*noise.Usual, inSequence.Usual), Worst: min(growth*noise.Worst, inSequence.Worst)}
}

// Describe fills in what follows from each variant's own samples.
func Describe(run *result.Run) {
	for _, variant := range run.Sides() {
		if hasSamples(*variant) {
			variant.Timing = timing(run, variant)
		}
	}
}

func timing(run *result.Run, variant *result.Variant) result.Timing {
	samples := variant.SamplesNs
	median := stats.Median(samples)
	timing := result.Timing{MedianNs: new(median.Value), MeanNs: new(stats.Mean(samples))}
	if median.Bounded() {
		timing.MedianLowNs, timing.MedianHighNs = new(median.Low), new(median.High)
	}
	time := timeOf(run, variant)
	timing.TimeNs = new(time.Value)
	if len(samples) > 1 {
		timing.StdDevNs, timing.ErrorNs = new(stats.StdDev(samples)), new(stats.MeanError(samples))
		if time.Bounded() {
			timing.TimeLowNs, timing.TimeHighNs = new(time.Low), new(time.High)
		}
	}
	return timing
}

// timeOf is the mean of a variant's runners. For the output of go test, it is benchstat's median.
func timeOf(run *result.Run, variant *result.Variant) stats.Estimate {
	var times []float64
	for _, samples := range run.SamplesByGroup(variant) {
		if len(samples) > 0 {
			times = append(times, stats.Mean(samples))
		}
	}
	switch {
	case len(times) > 0:
		return stats.MeanOfRunners(times, stats.Noise{Usual: inBrowserTurns.Usual, Worst: inSequence.Worst})
	case hasSamples(*variant):
		return stats.Median(variant.SamplesNs)
	}
	return shownTime(variant)
}

func shownTime(variant *result.Variant) stats.Estimate {
	return estimate(*variant.TimeNs, variant.TimeLowNs, variant.TimeHighNs)
}

// pairedRatios has a ratio for each layout in which both ran, with the noise to expect of those.
func pairedRatios(run *result.Run, variant, baseline *result.Variant) (ratios []float64, noise stats.Noise) {
	var layouts []int
	var byLayout [][]float64
	noise = inTurns
	if run.Machine.IsWasm() {
		noise = inBrowserTurns
	}
	baselines := run.SamplesByGroup(baseline)
	for i, samples := range run.SamplesByGroup(variant) {
		if len(samples) == 0 || len(baselines[i]) == 0 {
			continue
		}
		group := run.Groups[i]
		at := slices.Index(layouts, group.Layout)
		if at < 0 || group.Layout == 0 {
			at, layouts, byLayout = len(layouts), append(layouts, group.Layout), append(byLayout, nil)
		}
		byLayout[at] = append(byLayout[at], stats.Mean(samples)/stats.Mean(baselines[i]))
		if group.InSequence {
			noise = inSequence
		}
	}
	for _, ofLayout := range byLayout {
		ratios = append(ratios, stats.GeoMean(ofLayout))
	}
	return ratios, noiseOfStretch(noise, max(variant.LongestStretchNs, baseline.LongestStretchNs))
}
