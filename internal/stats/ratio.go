package stats

import (
	"math"
	"slices"
)

// RunnerNoise is the standard deviation of the log ratio between two runners of
// one variant: each keeps a small bias for life, from where its code and data
// landed. More rounds cannot reduce it. docs/method.md says how it was measured.
const RunnerNoise = 0.025

// Groups whose medians scatter this many times more than the floor explains
// would do so by chance about one time in twenty (chi-squared, 2 to 4 degrees).
const excessScatter = 1.6

// minGroupsForScatter is the fewest pairs of runners whose own scatter says anything.
const minGroupsForScatter = 3

// Ratios divides samples by the baseline's from the same rounds.
func Ratios(samples, baseline []float64) []float64 {
	ratios := make([]float64, len(samples))
	for i := range ratios {
		ratios[i] = samples[i] / baseline[i]
	}
	return ratios
}

// PairedRatio is the median of per-round ratios, given for each pair of runners
// that produced them. Its interval allows for the variance between runners: the
// floor, unless repeated runners show more than that.
func PairedRatio(groups [][]float64) Estimate {
	rootCount := math.Sqrt(float64(len(groups)))
	ratio := widen(Median(slices.Concat(groups...)), z95*RunnerNoise/rootCount)
	if len(groups) < minGroupsForScatter || !ratio.Bounded() {
		return ratio
	}
	logMedians := make([]float64, len(groups))
	for i, ratios := range groups {
		logMedians[i] = math.Log(Median(ratios).Value)
	}
	if expected := ratio.Spread() / z95 * rootCount; StdDev(logMedians) < excessScatter*expected {
		return ratio
	}
	seen := math.Exp(meanHalfWidth(logMedians, confidence))
	return Estimate{ratio.Value, min(ratio.Low, ratio.Value/seen), max(ratio.High, ratio.Value*seen)}
}

// UnpairedRatio is the ratio of two medians. Their intervals and the runner
// noise are independent, so they add in quadrature on the log scale.
func UnpairedRatio(samples, baseline []float64) Estimate {
	top, bottom := Median(samples), Median(baseline)
	value := top.Value / bottom.Value
	if !top.Bounded() || !bottom.Bounded() {
		return Estimate{value, 0, math.Inf(1)}
	}
	down := math.Hypot(math.Log(top.Value/top.Low), math.Log(bottom.High/bottom.Value))
	up := math.Hypot(math.Log(top.High/top.Value), math.Log(bottom.Value/bottom.Low))
	return widen(Estimate{value, value / math.Exp(down), value * math.Exp(up)}, z95*RunnerNoise)
}

// widen adds an independent error, given as a half-width on the log scale.
func widen(e Estimate, halfWidth float64) Estimate {
	if !e.Bounded() {
		return e
	}
	down := math.Hypot(math.Log(e.Value/e.Low), halfWidth)
	up := math.Hypot(math.Log(e.High/e.Value), halfWidth)
	return Estimate{e.Value, e.Value / math.Exp(down), e.Value * math.Exp(up)}
}
