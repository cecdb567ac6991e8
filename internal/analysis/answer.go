package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchpad/internal/result"
	"benchpad/internal/units"
)

// maxNamed is the most variants that the answer lists by name as a tie.
const maxNamed = 3

// answer claims only what the verdicts support: a variant that cannot be told
// from the fastest or the slowest shares that place.
func answer(run *result.Run) string {
	var ranked []*result.Variant
	for i := range run.Variants {
		if variant := &run.Variants[i]; hasSamples(*variant) {
			ranked = append(ranked, variant)
		}
	}
	if len(ranked) == 0 {
		return ""
	}
	slices.SortStableFunc(ranked, func(a, b *result.Variant) int { return cmp.Compare(*a.Ratio, *b.Ratio) })
	fastest, slowest := ranked[0], ranked[len(ranked)-1]

	where := "In native Go"
	if run.Machine.IsWasm() {
		where = "In WebAssembly"
	}
	pace := fmt.Sprintf("%s per %s", units.Time(*fastest.MedianNs), cmp.Or(run.Operation, "operation"))
	gap := compare(run, slowest, fastest)
	switch {
	case len(ranked) == 1:
		return fmt.Sprintf("%s, %s takes %s.", where, fastest.ID, pace)
	case gap.Verdict == result.Same:
		return fmt.Sprintf("%s, the variants are equally fast, at about %s.", where, pace)
	case gap.Verdict != result.Slower:
		return fmt.Sprintf("%s, this run cannot tell the variants apart; they take about %s.", where, pace)
	}

	leaders := tiedWith(run, fastest, ranked)
	slices.Reverse(ranked)
	trailers := tiedWith(run, slowest, slices.DeleteFunc(ranked, func(v *result.Variant) bool {
		return slices.Contains(leaders, v.ID)
	}))
	return fmt.Sprintf("%s, %s %s%s, and %s %s%s.", where,
		place(leaders, "fastest"), pace, againstBaseline(run, fastest, leaders),
		place(trailers, "slowest"), units.Time(*slowest.MedianNs), againstBaseline(run, slowest, trailers))
}

func tiedWith(run *result.Run, anchor *result.Variant, variants []*result.Variant) []string {
	var ids []string
	for _, variant := range variants {
		if !compare(run, variant, anchor).Verdict.IsDifference() {
			ids = append(ids, variant.ID)
		}
	}
	return ids
}

func againstBaseline(run *result.Run, variant *result.Variant, tied []string) string {
	if slices.Contains(tied, run.Baseline) || !variant.Verdict.IsDifference() {
		return ""
	}
	return fmt.Sprintf(" (%s× the time of %s)", units.Ratio(*variant.Ratio), run.Baseline)
}

func place(ids []string, superlative string) string {
	last := len(ids) - 1
	if last == 0 {
		return fmt.Sprintf("%s is %s at", ids[0], superlative)
	}
	names := strings.Join(ids[:last], ", ") + " and " + ids[last]
	if len(ids) > maxNamed {
		names = fmt.Sprintf("%s and %d others", ids[0], last)
	}
	return fmt.Sprintf("%s tie for %s at about", names, superlative)
}
