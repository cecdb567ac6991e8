package engine

import (
	"testing"

	"benchpad/internal/runner/protocol"
)

func TestRowsThatCollectUnlikeAreUnpinnedHoweverFarApart(t *testing.T) {
	collecting := func(passNs, share float64, collections int) *row {
		timing := protocol.Timing{TimedNs: 1e8, CollectorNs: share * 1e8, Collections: collections}
		return &row{passNs: passNs, isLocked: true, stretch: stretch{Timing: timing}}
	}
	for name, c := range map[string]struct {
		fast, slow *row
		want       [2]bool
	}{
		"close":                       {collecting(30, 0.15, 20), collecting(60, 0.7, 5), [2]bool{true, true}},
		"far apart":                   {collecting(30, 0.15, 20), collecting(130, 0.7, 5), [2]bool{true, true}},
		"one that collects seldom":    {collecting(30, 0.15, 20), collecting(130, 0.7, 4), [2]bool{true, true}},
		"one that never collects":     {collecting(30, 0, 0), collecting(130, 0.7, 5), [2]bool{false, true}},
		"far apart, collecting alike": {collecting(30, 0.15, 20), collecting(130, 0.2, 20), [2]bool{false, false}},
	} {
		rows := []*row{c.fast, c.slow}
		unlock(rows, rows)
		for at, r := range rows {
			if r.isUnpinned != c.want[at] {
				t.Errorf("%s: row %d is unpinned: %t, want %t", name, at, r.isUnpinned, c.want[at])
			}
		}
	}
}
