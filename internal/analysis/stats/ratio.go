package stats

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	moremath "github.com/aclements/go-moremath/stats"
)

// RunnerNoise is the usual standard deviation of the log ratio between two runners of
// one variant: each keeps a small bias for life, from where its code and data
// landed. More rounds cannot reduce it. docs/method.md says how it was measured.
const RunnerNoise = 0.012

// priorPairs is how many pairs of runners that usual figure counts for, beside those of a run.
const priorPairs = 4

// A run stops once its pairs agree, which they sometimes do by chance.
// To make up for that, the interval between them is made at a higher level than it claims.
const sequentialLevel = 0.98

// UnpairedNoise is the same as RunnerNoise, for runners that shared no round.
const UnpairedNoise = 0.02

// RunNoise is the same for two whole runs on one machine, whose speed changes between them.
// It adds to the change that each run has seen within itself. docs/performance.md has the false alarms that remain.
const RunNoise = 0.1

// Ratios divides samples by the baseline's from the same rounds.
func Ratios(samples, baseline []float64) []float64 {
	ratios := make([]float64, len(samples))
	for i := range ratios {
		ratios[i] = samples[i] / baseline[i]
	}
	return ratios
}

// PairedRatio takes per-round ratios, for each pair of runners that produced them. Each pair
// counts by its median, and the ratio is the geometric mean of those, less their outer fifths: the rare
// slow runner is outvoted. The interval is the wider of two, from within the pairs and from between them.
func PairedRatio(groups [][]float64) Estimate {
	pairs := make([]pair, len(groups))
	var relative []float64
	for i, ratios := range groups {
		median := Median(ratios).Value
		pairs[i] = pair{math.Log(median), float64(len(ratios))}
		for _, ratio := range ratios {
			relative = append(relative, ratio/median)
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.logRatio, b.logRatio) })
	outer := len(pairs) / 5
	var sum, rounds float64
	for _, p := range pairs[outer : len(pairs)-outer] {
		sum, rounds = sum+p.logRatio*p.rounds, rounds+p.rounds
	}
	value, within := math.Exp(sum/rounds), withinRunners(relative)
	if len(groups) == 1 {
		// Exactly, and not by way of its logarithm.
		value = Median(groups[0]).Value
	}
	if !within.Bounded() {
		return Unbounded(value)
	}
	within = widen(within, z95*RunnerNoise/math.Sqrt(effectiveCount(pairs)))
	between := math.Exp(betweenRunners(pairs, outer, sum/rounds))
	return Estimate{value, value * min(within.Low, 1/between), value * max(within.High, between)}
}

// FewestRatios give an interval.
const FewestRatios = 3

type pair struct{ logRatio, rounds float64 }

// withinRunners is the interval around 1 of ratios to their own pair's median. For operations
// too slow for the six rounds that a median's needs, it is Student's.
func withinRunners(relative []float64) Estimate {
	if median := Median(relative); median.Bounded() {
		return Estimate{1, min(1, median.Low), max(1, median.High)}
	} else if len(relative) < FewestRatios {
		return median
	}
	logs := make([]float64, len(relative))
	for i, ratio := range relative {
		logs[i] = math.Log(ratio)
	}
	mean, halfWidth := Mean(logs), meanHalfWidth(logs, confidence)
	return Estimate{1, min(1, math.Exp(mean-halfWidth)), max(1, math.Exp(mean+halfWidth))}
}

// effectiveCount counts a pair with few rounds for less than one: it is Kish's effective sample size.
func effectiveCount(pairs []pair) float64 {
	var sum, squares float64
	for _, p := range pairs {
		sum, squares = sum+p.rounds, squares+p.rounds*p.rounds
	}
	return sum * sum / squares
}

// betweenRunners is the half-width of a trimmed mean of sorted pairs, from their winsorised variance (Yuen,
// 1974). A few pairs say little of a variance, so a small one is raised towards [RunnerNoise] (Smyth, 2004).
func betweenRunners(pairs []pair, outer int, centre float64) float64 {
	count, all, kept := effectiveCount(pairs), float64(len(pairs)), float64(len(pairs)-2*outer)
	var squares, rounds float64
	for _, p := range pairs {
		offset := min(max(p.logRatio, pairs[outer].logRatio), pairs[len(pairs)-1-outer].logRatio) - centre
		squares, rounds = squares+offset*offset*p.rounds, rounds+p.rounds
	}
	if squares *= count / rounds; outer > 0 {
		squares *= all * (all - 1) / (kept * (kept - 1))
	}
	variance := max((priorPairs*RunnerNoise*RunnerNoise+squares)/(priorPairs+count-1), squares/max(1, count-1))
	return studentsT(math.Round(priorPairs+count*kept/all-1), sequentialLevel) * math.Sqrt(variance/count)
}

// UnpairedRatio is the ratio of two medians from one run.
func UnpairedRatio(samples, baseline []float64) Estimate {
	return Quotient(Median(samples), Median(baseline), UnpairedNoise)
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
