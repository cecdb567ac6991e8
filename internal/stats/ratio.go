package stats

import (
	"math"
	"slices"
	"sort"
	"sync"

	moremath "github.com/aclements/go-moremath/stats"
)

// RunnerNoise is the usual standard deviation of the log ratio between two runners of
// one variant: each keeps a small bias for life, from where its code and data
// landed. More rounds cannot reduce it. docs/method.md says how it was measured.
const RunnerNoise = 0.015

// priorPairs is how many pairs of runners that usual figure counts for, beside those of a run.
const priorPairs = 4

// RunNoise is the same for two whole runs on one machine, whose speed changes between them.
const RunNoise = 0.05

// Ratios divides samples by the baseline's from the same rounds.
func Ratios(samples, baseline []float64) []float64 {
	ratios := make([]float64, len(samples))
	for i := range ratios {
		ratios[i] = samples[i] / baseline[i]
	}
	return ratios
}

// PairedRatio is the median of per-round ratios, given for each pair of runners that produced
// them. Its interval is the wider of two: that of the rounds, and that of the pairs' own medians.
func PairedRatio(groups [][]float64) Estimate {
	all := slices.Concat(groups...)
	ratio := Median(all)
	if !ratio.Bounded() {
		ratio = fromFewRounds(all, ratio.Value)
	}
	if !ratio.Bounded() {
		return ratio
	}
	between := math.Exp(betweenRunners(groups, math.Log(ratio.Value)))
	ratio = widen(ratio, z95*RunnerNoise/math.Sqrt(pairCount(groups)))
	return Estimate{ratio.Value, min(ratio.Low, ratio.Value/between), max(ratio.High, ratio.Value*between)}
}

// fromFewRounds is Student's interval, for operations too slow for the six rounds that a median's needs.
func fromFewRounds(ratios []float64, value float64) Estimate {
	const fewest = 3
	if len(ratios) < fewest {
		return Unbounded(value)
	}
	logs := make([]float64, len(ratios))
	for i, ratio := range ratios {
		logs[i] = math.Log(ratio)
	}
	mean, halfWidth := Mean(logs), meanHalfWidth(logs, confidence)
	return Estimate{value, min(value, math.Exp(mean-halfWidth)), max(value, math.Exp(mean+halfWidth))}
}

// pairCount counts a pair with few rounds for less than one: it is Kish's effective sample size.
func pairCount(groups [][]float64) float64 {
	var sum, squares float64
	for _, ratios := range groups {
		sum, squares = sum+float64(len(ratios)), squares+float64(len(ratios)*len(ratios))
	}
	return sum * sum / squares
}

// betweenRunners is a half-width on the log scale. From five pairs on, the outer fifths are
// winsorised, so that the rare slow runner is outvoted (Tukey and McLaughlin, Sankhyā A 25, 1963).
// A few pairs may agree by chance, so their variance is moderated by [RunnerNoise], which adds to
// its degrees of freedom (Smyth, Statistical Applications in Genetics and Molecular Biology 3, 2004).
func betweenRunners(groups [][]float64, centre float64) float64 {
	offsets, rounds := make([]float64, len(groups)), 0
	for i, ratios := range groups {
		offsets[i], rounds = math.Log(Median(ratios).Value)-centre, rounds+len(ratios)
	}
	pairs, ordered := pairCount(groups), slices.Sorted(slices.Values(offsets))
	outer := len(groups) / 5
	kept := 1 - 2*float64(outer)/float64(len(groups))
	var squares float64
	for i, offset := range offsets {
		offset = min(max(offset, ordered[outer]), ordered[len(ordered)-1-outer]) / kept
		squares += offset * offset * pairs * float64(len(groups[i])) / float64(rounds)
	}
	variance := (priorPairs*RunnerNoise*RunnerNoise + squares) / (priorPairs + pairs - 1)
	return studentsT(math.Round(priorPairs+kept*pairs-1), confidence) * math.Sqrt(variance/pairs)
}

// UnpairedRatio is the ratio of two medians from one run.
func UnpairedRatio(samples, baseline []float64) Estimate {
	return Quotient(Median(samples), Median(baseline), RunnerNoise)
}

// Quotient divides two estimates. Their intervals and the noise, a standard
// deviation, are independent, so they add in quadrature on the log scale.
func Quotient(top, bottom Estimate, noise float64) Estimate {
	value := top.Value / bottom.Value
	if !top.Bounded() || !bottom.Bounded() {
		return Unbounded(value)
	}
	down := math.Hypot(math.Log(top.Value/top.Low), math.Log(bottom.High/bottom.Value))
	up := math.Hypot(math.Log(top.High/top.Value), math.Log(bottom.Value/bottom.Low))
	return widen(Estimate{value, value / math.Exp(down), value * math.Exp(up)}, z95*noise)
}

// IndependentRatio is the ratio of two medians, with the Hodges-Lehmann interval: the ratios that
// the U test would not reject (Hollander and Wolfe, Nonparametric Statistical Methods, 4.3).
func IndependentRatio(samples, baseline []float64) Estimate {
	const mostPairs = 10_000
	n, m := len(samples), len(baseline)
	if n*m > mostPairs {
		return Quotient(Median(samples), Median(baseline), 0)
	}
	value, rejected := Median(samples).Value/Median(baseline).Value, rejectedPairs(n, m)
	if rejected == 0 {
		return Unbounded(value)
	}
	pairs := make([]float64, 0, n*m)
	for _, top := range samples {
		for _, bottom := range baseline {
			pairs = append(pairs, top/bottom)
		}
	}
	slices.Sort(pairs)
	return Estimate{value, min(value, pairs[rejected-1]), max(value, pairs[n*m-rejected])}
}

var rejectedBySizes sync.Map

// rejectedPairs counts the values of U in the lower tail of a two-sided test.
func rejectedPairs(n, m int) int {
	const tail, mostForExact = (1 - confidence) / 2, 25
	if max(n, m) > mostForExact {
		pairs := float64(n * m)
		return int(max(0, pairs/2-z95*math.Sqrt(pairs*float64(n+m+1)/12)+0.5))
	}
	count, known := rejectedBySizes.Load([2]int{n, m})
	if !known {
		count = sort.Search(n*m, func(u int) bool { return moremath.UDist{N1: n, N2: m}.CDF(float64(u)) >= tail })
		rejectedBySizes.Store([2]int{n, m}, count)
	}
	return count.(int)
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
