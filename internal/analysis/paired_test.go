package analysis

import (
	"testing"

	"benchpad/internal/result"
)

func TestACountNeedsFreshRunnersToShowItAlone(t *testing.T) {
	exact, jittery := []float64{1, 1, 1}, []float64{0.1, 2, 0.9}
	for _, c := range []struct {
		fresh []float64
		want  result.Outcome
	}{
		{exact, result.AllocatesMore}, {exact[:1], result.AllocatesMore}, {jittery, result.Undecided},
	} {
		changeIn := func(pairs []float64) *result.Change {
			return &result.Change{Ratio: 1, Verdict: result.Same, Bytes: shift(1, pairs, leastAllocs)}
		}
		all := changeIn(exact)
		Confirm(all, changeIn(c.fresh), &result.Change{})
		if got := outcomeOf(&result.Variant{Versions: result.Versions{Change: all}}); got != c.want {
			t.Errorf("%v: got %s", c.fresh, got)
		}
	}
}

func TestAMetricMustMoveTheSameWayTwice(t *testing.T) {
	movedBy := func(by float64) *result.Change {
		return &result.Change{Ratio: 1, Verdict: result.Same, Metrics: map[string]result.Shift{"p99": {By: by, Verdict: result.More}}}
	}
	for earlier, want := range map[*result.Change]result.Outcome{movedBy(3): result.OtherMetrics, movedBy(-3): result.Undecided, {}: result.Undecided} {
		all := movedBy(5)
		Confirm(all, movedBy(5), earlier)
		if got := outcomeOf(&result.Variant{Versions: result.Versions{Change: all}}); got != want {
			t.Errorf("after %+v: got %s", earlier, got)
		}
	}
}
