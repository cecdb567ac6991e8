package analysis

import (
	"math"
	"slices"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

const (
	// A first estimate beyond suspectBand is measured again. It is inside the noise band, so that a real change seldom slips by.
	suspectBand = 0.02
	// Smaller shifts than these are the jitter of a slice or a map that grows now and then.
	leastAllocs, leastBytes = 0.05, 1
)

// ChangeOf compares a row of a paired run with its old version. It is nil unless both were measured.
// Its verdicts stand only after [Confirm].
func ChangeOf(run *result.Run, row *result.Variant) *result.Change {
	if row.Before == nil || !row.IsMeasured() || !row.Before.IsMeasured() {
		return nil
	}
	time := Between(run, row, row.Before)
	change := &result.Change{Ratio: *time.Ratio, RatioLow: time.RatioLow, RatioHigh: time.RatioHigh, Verdict: time.Verdict}
	if before := row.Before; row.AllocsPerOp != nil && before.AllocsPerOp != nil && row.BytesPerOp != nil && before.BytesPerOp != nil {
		var allocs, bytes []float64
		for i := range min(len(row.Counts), len(before.Counts)) {
			allocs, bytes = append(allocs, row.Counts[i].Allocs-before.Counts[i].Allocs), append(bytes, row.Counts[i].Bytes-before.Counts[i].Bytes)
		}
		change.Allocs = shift(*row.AllocsPerOp-*before.AllocsPerOp, allocs, leastAllocs)
		change.Bytes = shift(*row.BytesPerOp-*before.BytesPerOp, bytes, max(leastBytes, NoiseBand**before.BytesPerOp))
	}
	change.Metrics = map[string]result.Shift{}
	for _, unit := range MovedMetrics(row.Before.Metrics, row.Metrics) {
		moved := result.Shift{By: row.Metrics[unit] - row.Before.Metrics[unit], Verdict: result.More}
		if moved.By < 0 {
			moved.Verdict = result.Less
		}
		change.Metrics[unit] = moved
	}
	return change
}

// shift takes the difference of the two counts, and that within each pair of runners.
func shift(by float64, pairs []float64, least float64) *result.Shift {
	s := &result.Shift{By: by, Verdict: result.Unclear}
	if len(pairs) > 1 {
		halfWidth := stats.CountError(pairs)
		s.Low, s.High = new(by-halfWidth), new(by+halfWidth)
	}
	switch {
	case math.Abs(by) < least:
		s.Verdict = result.Equal
	case s.Low != nil && *s.Low > 0:
		s.Verdict = result.More
	case s.High != nil && *s.High < 0:
		s.Verdict = result.Less
	}
	return s
}

// NeedsConfirming reports whether a first measurement leaves any room for a change.
func NeedsConfirming(c *result.Change) bool {
	return c != nil && (c.Verdict != result.Same || !within(c.Ratio, suspectBand) || len(c.Metrics) > 0 ||
		c.Allocs != nil && (!c.Allocs.Is(result.Equal) || !c.Bytes.Is(result.Equal)))
}

// Confirm makes unsure every difference in all the samples that the fresh ones do not show by themselves,
// unless it was confirmed earlier. Any argument may be nil.
func Confirm(all, fresh, earlier *result.Change) {
	if all == nil {
		return
	}
	if fresh == nil {
		fresh, earlier = &result.Change{}, &result.Change{}
	}
	isShown := fresh.RatioLow != nil && (all.Ratio > 1 && *fresh.RatioLow > 1 || all.Ratio < 1 && *fresh.RatioHigh < 1)
	if all.Verdict.IsDifference() && !isShown && earlier.Verdict != all.Verdict {
		all.Verdict = result.Unsure
	}
	confirmCount(all.Allocs, fresh.Allocs, earlier.Allocs)
	confirmCount(all.Bytes, fresh.Bytes, earlier.Bytes)
	// A metric has one reading in each measurement, and the latest is the one that is kept.
	for unit, moved := range all.Metrics {
		if moved.By*earlier.Metrics[unit].By <= 0 {
			all.Metrics[unit] = result.Shift{By: moved.By, Verdict: result.Unclear}
		}
	}
}

func confirmCount(all, fresh, earlier *result.Shift) {
	if all == nil || all.Is(result.Equal) || fresh.Is(all.Verdict) || earlier.Is(all.Verdict) {
		return
	}
	// A small budget leaves time for one pair of runners, which has a direction but no interval.
	if fresh == nil || fresh.Low != nil || fresh.Is(result.Equal) || fresh.By*all.By < 0 {
		all.Verdict = result.Unclear
	}
}

// Pool puts a variant's earlier samples before its own.
func Pool(variant *result.Variant, earlier result.Variant) {
	variant.SamplesNs, variant.Counts = slices.Concat(earlier.SamplesNs, variant.SamplesNs), slices.Concat(earlier.Counts, variant.Counts)
	variant.Timing = timing(variant.SamplesNs)
	DescribeCounts(variant)
}

// DescribeCounts takes a variant's allocations from its runners' counts, if it has those.
func DescribeCounts(variant *result.Variant) {
	var allocs, bytes []float64
	for _, count := range variant.Counts {
		allocs, bytes = append(allocs, count.Allocs), append(bytes, count.Bytes)
	}
	if len(allocs) > 0 {
		variant.AllocsPerOp, variant.BytesPerOp = new(stats.Median(allocs).Value), new(stats.Median(bytes).Value)
	}
}

// DescribeChanges writes the outcomes and the answers of a paired result.
func DescribeChanges(document *result.Document) {
	for i := range document.Runs {
		run := &document.Runs[i]
		for j := range run.Variants {
			run.Variants[j].Outcome = outcomeOf(&run.Variants[j])
		}
		run.NoiseBand, run.Answer = NoiseBand, ChangesIn(result.NewDocument(*run)).Answer()
		if !run.Partial && slices.ContainsFunc(run.Variants, func(v result.Variant) bool { return v.Change != nil && v.Change.Verdict == result.Unsure }) {
			run.Warnings = result.Warn(run.Warnings, result.OutOfTime)
		}
	}
	document.Overview = nil
	if len(document.Runs) > 1 {
		document.Overview = &result.Overview{Answers: map[string]string{"time": ChangesIn(*document).Answer()}}
	}
}

// completePaired keeps the changes that a result has, since only the engine can tell which were confirmed.
func completePaired(document *result.Document) {
	for i := range document.Runs {
		run := &document.Runs[i]
		for j := range run.Variants {
			row := &run.Variants[j]
			for _, side := range row.Sides() {
				if lacksTiming(*side) {
					side.Timing, row.Change = timing(side.SamplesNs), nil
				}
			}
			if row.Change == nil {
				row.Change = ChangeOf(run, row)
				Confirm(row.Change, nil, nil)
			}
		}
	}
	DescribeChanges(document)
}
