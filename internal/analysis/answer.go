package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchpad/internal/result"
	"benchpad/internal/units"
)

// maxNamed is the most variants that the answer lists by name for one place.
const maxNamed = 3

// answer claims only what the verdicts support: a variant that cannot be told
// from the fastest or the slowest is named with it, and widens the time given.
func answer(run *result.Run) string {
	ranked := Ranked(run)
	if len(ranked) == 0 {
		return ""
	}
	return place(run) + ", " + finding(run, ranked) + "."
}

func place(run *result.Run) string { return "In " + run.Machine.Place() }

// Ranked returns the variants of a compared run that have samples, the fastest first.
func Ranked(run *result.Run) []*result.Variant {
	var ranked []*result.Variant
	for i := range run.Variants {
		if variant := &run.Variants[i]; variant.IsMeasured() {
			ranked = append(ranked, variant)
		}
	}
	slices.SortStableFunc(ranked, func(a, b *result.Variant) int { return cmp.Compare(*a.Ratio, *b.Ratio) })
	return ranked
}

func finding(run *result.Run, ranked []*result.Variant) string {
	fastest, slowest := ranked[0], ranked[len(ranked)-1]
	per := " per " + cmp.Or(run.Operation, "operation")
	switch gap := Between(run, slowest, fastest); {
	case len(ranked) == 1:
		return fastest.ID + " takes " + times(ranked) + per
	case gap.RatioLow == nil:
		return "the variants took " + times(ranked) + per + ", in too few rounds for a verdict"
	case gap.Verdict == result.Same:
		return "the variants are equally fast, at " + times(ranked) + per
	case gap.Verdict != result.Slower:
		return "the variants took " + times(ranked) + per + ", and this run cannot tell them apart"
	}

	var leaders, trailers []*result.Variant
	for _, variant := range ranked {
		if !Between(run, variant, fastest).Verdict.IsDifference() {
			leaders = append(leaders, variant)
		} else if !Between(run, variant, slowest).Verdict.IsDifference() {
			trailers = slices.Insert(trailers, 0, variant)
		}
	}
	return fmt.Sprintf("%s fastest at %s%s%s, and %s slowest at %s%s",
		subject(leaders), times(leaders), per, againstBaseline(run, leaders),
		subject(trailers), times(trailers), againstBaseline(run, trailers))
}

// times gives the range of the variants' medians.
func times(variants []*result.Variant) string {
	byMedian := func(a, b *result.Variant) int { return cmp.Compare(*a.MedianNs, *b.MedianNs) }
	least := units.Time(*slices.MinFunc(variants, byMedian).MedianNs)
	most := units.Time(*slices.MaxFunc(variants, byMedian).MedianNs)
	if least == most {
		return least
	}
	return least + " to " + most
}

func againstBaseline(run *result.Run, variants []*result.Variant) string {
	if len(variants) > 1 || !variants[0].Verdict.IsDifference() {
		return ""
	}
	return fmt.Sprintf(" (%s× the time of %s)", units.Ratio(*variants[0].Ratio), run.Baseline)
}

func subject(variants []*result.Variant) string {
	ids := make([]string, len(variants))
	for i, variant := range variants {
		ids[i] = variant.ID
	}
	return Subject(ids)
}

// Subject is the names of variants, and "is" or "are".
func Subject(ids []string) string {
	if len(ids) == 1 {
		return ids[0] + " is"
	}
	return Names(ids, "and") + " are"
}

// Names lists variants within a sentence, and only counts them if there are many.
func Names(ids []string, conjunction string) string {
	switch last := len(ids) - 1; {
	case last == 0:
		return ids[0]
	case len(ids) > maxNamed:
		return fmt.Sprintf("%s %s %d others", ids[0], conjunction, last)
	default:
		return strings.Join(ids[:last], ", ") + " " + conjunction + " " + ids[last]
	}
}
