package engine

import (
	"maps"
	"math"
	"slices"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// A report holds what a testing.B has said of itself, with ReportMetric and SetBytes.
type report struct {
	figures   map[string][]float64
	processed int64
	// timeScales has each ns/op that it reported, divided by the one that was measured.
	timeScales []float64
}

func (r *record) addReported(id string, timing protocol.Timing) {
	const mostUnits = 20
	own := r.reports[id]
	if own.processed = max(own.processed, timing.Processed); own.figures == nil {
		own.figures = map[string][]float64{}
	}
	for unit, figure := range timing.Metrics {
		if (own.figures[unit] != nil || len(own.figures) < mostUnits) && math.Abs(figure) < result.LargestFigure {
			own.figures[unit] = append(own.figures[unit], figure)
		}
	}
	if scale := timing.Metrics[result.TimeUnit] / timing.MeanNs; scale > 0 && scale < result.LargestSample {
		own.timeScales = append(own.timeScales, scale)
	}
	r.reports[id] = own
}

// timeScale turns a measured time into the one that the benchmark reports.
func (r report) timeScale() float64 {
	if len(r.timeScales) == 0 {
		return 1
	}
	return stats.Median(r.timeScales).Value
}

// ownTime returns what turns a sample into the one that the benchmark would report.
func (r report) ownTime(first protocol.FirstCall) func(measuredNs float64) float64 {
	// A figure that never changes does not follow the timer.
	figures, firstNs := r.figures[result.TimeUnit], first.Metrics[result.TimeUnit]
	if len(r.timeScales) > 0 && slices.Min(figures) == firstNs && slices.Max(figures) == firstNs {
		return func(float64) float64 { return firstNs }
	}
	scale := r.timeScale()
	return func(measuredNs float64) float64 { return measuredNs * scale }
}

func loneTimeNs(first protocol.FirstCall) float64 {
	if own := first.Metrics[result.TimeUnit]; own >= result.SmallestSample && own <= result.LargestSample {
		return own
	}
	return max(1, first.TimedNs)
}

func (r report) medians() map[string]float64 {
	medians := map[string]float64{}
	for unit, figures := range r.figures {
		medians[unit] = stats.Median(figures).Value
	}
	return medians
}

// applyReported gives a row the figures of ReportMetric. As in go test, those with a built-in unit replace the measured ones.
func applyReported(variant *result.Variant, figures map[string]float64) {
	own := maps.Clone(figures)
	maps.DeleteFunc(own, func(_ string, figure float64) bool { return !(math.Abs(figure) < result.LargestFigure) })
	if bytes, has := own[result.BytesUnit]; has && bytes >= 0 {
		variant.BytesPerOp = &bytes
		replaceCounts(variant, func(count *result.Count) { count.Bytes = bytes })
	}
	if allocs, has := own[result.AllocsUnit]; has && allocs >= 0 {
		variant.AllocsPerOp = &allocs
		replaceCounts(variant, func(count *result.Count) { count.Allocs = allocs })
	}
	if own[result.TimeUnit] > 0 {
		variant.Warnings = result.Warn(variant.Warnings, result.OwnTime)
	}
	maps.DeleteFunc(own, func(unit string, _ float64) bool { return result.IsBuiltInUnit(unit) })
	if len(own) > 0 && variant.Metrics == nil {
		variant.Metrics = map[string]float64{}
	}
	maps.Copy(variant.Metrics, own)
}

func replaceCounts(variant *result.Variant, replace func(*result.Count)) {
	variant.Counts = slices.Clone(variant.Counts)
	for i := range variant.Counts {
		replace(&variant.Counts[i])
	}
}
