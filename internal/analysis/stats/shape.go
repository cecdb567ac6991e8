package stats

import (
	"math"
	"slices"
)

// minShapeSamples is the fewest samples in which a trend or a cluster is looked for.
const minShapeSamples = 12

// Trend is the median of the last third of the samples over that of the first.
// It is 1 unless the two differ beyond chance.
func Trend(samples []float64) float64 {
	if len(samples) < minShapeSamples {
		return 1
	}
	third := len(samples) / 3
	first, last := samples[:third], samples[len(samples)-third:]
	// Four samples a side can do no better than p = 0.029.
	if limit := 0.12 / float64(third); PValue(first, last) > limit {
		return 1
	}
	return Median(last).Value / Median(first).Value
}

// HasTwoModes reports whether the samples form two tight clusters, each with at
// least a quarter of them, that lie over 10% apart.
func HasTwoModes(samples []float64) bool {
	if len(samples) < minShapeSamples {
		return false
	}
	ordered := slices.Sorted(slices.Values(samples))
	quarter := (len(ordered) + 3) / 4
	for split := quarter; split <= len(ordered)-quarter; split++ {
		gap := math.Log(ordered[split] / ordered[split-1])
		if gap > 0.1 && gap > 3*max(quartileRange(ordered[:split]), quartileRange(ordered[split:])) {
			return true
		}
	}
	return false
}

func quartileRange(ordered []float64) float64 {
	quarter := len(ordered) / 4
	return math.Log(ordered[len(ordered)-1-quarter] / ordered[quarter])
}
