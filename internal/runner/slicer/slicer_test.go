package slicer

import (
	"reflect"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"benchpad/internal/runner/protocol"
)

// drive runs batches whose passes take 10 ns, and every so many of which collect, for 1,000 ns more.
func drive(t *testing.T, every int, batches ...protocol.Batch) (last protocol.Timing, passes int) {
	t.Helper()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	var s Slicer
	for _, batch := range batches {
		for n := s.Begin(batch); n > 0; {
			elapsed := time.Duration(10 * n)
			for range n {
				if passes++; passes%every == 0 {
					runtime.GC()
					elapsed += 1000
				}
			}
			n = s.Next(elapsed)
		}
	}
	return s.Timing(), passes
}

func TestBatches(t *testing.T) {
	const never = 1 << 30
	apart := protocol.Batch{Passes: 2, Slices: 3, CyclePasses: 10}
	awaiting := apart
	awaiting.UntilCollected = true
	for name, c := range map[string]struct {
		every   int
		batches []protocol.Batch
		want    protocol.Timing
		passes  int
	}{
		"the lead-in is no slice": {
			never, []protocol.Batch{{LeadIn: 7, Passes: 2, Slices: 2}}, protocol.Timing{SlicesNs: []float64{20, 20}}, 11,
		},
		"a collection stays within its slice": {
			4, []protocol.Batch{{Passes: 2, Slices: 3}}, protocol.Timing{SlicesNs: []float64{20, 1020, 20}, Cycles: 1}, 6,
		},
		"or is set apart, and the slice made again": {
			6, []protocol.Batch{apart},
			protocol.Timing{SlicesNs: []float64{20, 20, 20}, Collections: []protocol.Collection{{Passes: 2, ElapsedNs: 1020}}}, 8,
		},
		"a period runs on from batch to batch": {
			20, []protocol.Batch{awaiting, apart, awaiting},
			protocol.Timing{SlicesNs: []float64{20, 20, 20}, Collections: []protocol.Collection{{Passes: 2, ElapsedNs: 1020, Period: 20}}}, 40,
		},
		"one that never comes is given up": {
			never, []protocol.Batch{awaiting}, protocol.Timing{SlicesNs: []float64{20, 20, 20}}, 48,
		},
	} {
		if got, passes := drive(t, c.every, c.batches...); !reflect.DeepEqual(got, c.want) || passes != c.passes {
			t.Errorf("%s: got %+v in %d passes", name, got, passes)
		}
	}
	if got, _ := drive(t, 1, apart); len(got.SlicesNs) != 0 {
		t.Errorf("passes that always collect gave %+v", got)
	}
}
