package protocol

import "errors"

// largestFigure is far beyond any real one, and far enough below the largest float to compute with.
const largestFigure = 1e18

// largestCount is exact in JavaScript.
const largestCount = 1 << 53

// Check refuses figures that no honest runner sends. A runner may hold anyone's code.
func (r Reply) Check() error {
	var figures []float64
	counts := true
	if r.Progress != nil {
		figures = append(figures, *r.Progress, 1-*r.Progress)
	}
	if ready := r.Ready; ready != nil {
		figures = append(figures, ready.FirstPassNs, ready.TimerStepNs, 1e9-ready.TimerStepNs)
		counts = counts && isCount(ready.OpsPerPass, 1) && ready.TimerStepNs >= 1
		if calls := ready.Calls; calls != nil {
			figures = append(figures, calls.FixedNs, calls.SetupNs, calls.StoppedNs)
		}
	}
	if timing := r.Timing; timing != nil {
		figures = append(append(figures, timing.SlicesNs...), timing.StoppedNs, float64(timing.Cycles), float64(timing.Processed))
		for _, collection := range timing.Collections {
			figures = append(figures, collection.ElapsedNs)
			counts = counts && isCount(collection.Passes, 1) && isCount(collection.Period, 0)
		}
	}
	if heap := r.Heap; heap != nil {
		figures = append(figures, heap.AllocsPerPass, heap.BytesPerPass, heap.CycleBytes, heap.ScanBytes, heap.CollectNs)
		counts = counts && (heap.BytesPerPass == 0 || heap.BytesPerPass > 1e-12 && heap.CycleBytes >= 1)
	}
	if r.Found != nil && r.Found.Left != nil {
		first := r.Found.Left.First
		figures = append(figures, first.TimedNs, first.Allocs, first.Bytes, first.WallNs)
	}
	if r.Found != nil && r.Found.Began != nil {
		counts = counts && isCount(r.Found.Began.Tests, 0)
	}
	if r.Profile != nil {
		figures = append(figures, r.Profile.figures()...)
	}
	for _, figure := range figures {
		counts = counts && figure >= 0 && figure <= largestFigure
	}
	if !counts {
		return errors.New("sent invalid measurements")
	}
	return nil
}

func isCount(count, least int) bool { return count >= least && int64(count) <= largestCount }
