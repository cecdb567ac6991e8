package engine

import (
	"context"

	"benchpad/internal/result"
)

// account makes a host keep a [result.Spent].
func (h Host) account() Host {
	h.spent = new(result.Spent)
	if show := h.Report; show != nil {
		h.Report = func(ctx context.Context, progress Progress) {
			start := h.now()
			show(ctx, progress)
			h.spent.DrawingNs += float64(h.now().Sub(start))
		}
	}
	return h
}

// stopwatch returns what reads the time since this call, less any drawing.
func (h Host) stopwatch() (sinceNs func() float64) {
	start, drawnNs := h.now(), h.spent.DrawingNs
	return func() float64 { return float64(h.now().Sub(start)) - (h.spent.DrawingNs - drawnNs) }
}
