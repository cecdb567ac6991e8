package slicer

import (
	"math"

	"benchpad/internal/runner/protocol"
)

// Allocated is what some passes allocated in all.
type Allocated struct {
	Passes        int
	Allocs, Bytes uint64
}

// A Count finds what one pass allocates. The runtime allocates a little of its own now and then,
// but seldom twice running, so a doubtful count is made again and the lower one is kept.
type Count struct {
	// DoubtsAll doubts every count but zero. Otherwise a whole number of bytes is trusted.
	DoubtsAll bool
	first     *protocol.Heap
}

// Take returns the figures for a pass, or nil if it needs another count.
// It subtracts fixed from all, so that what a call allocates only once drops out.
func (c *Count) Take(all, fixed Allocated) *protocol.Heap {
	heap := &protocol.Heap{}
	passes := all.Passes - fixed.Passes
	if bytes := perPass(all.Bytes, fixed.Bytes, passes); bytes >= 0.05 {
		heap.BytesPerPass, heap.AllocsPerPass = bytes, perPass(all.Allocs, fixed.Allocs, passes)
	}
	// This goes by the totals, since rounding makes any large figure whole. They may be off by one tiny block.
	isWhole := math.Abs(float64(all.Bytes)-float64(fixed.Bytes)-math.Round(heap.BytesPerPass)*float64(passes)) <= 16 &&
		heap.BytesPerPass == math.Round(heap.BytesPerPass)
	switch {
	case heap.BytesPerPass == 0 || !c.DoubtsAll && isWhole:
		return heap
	case c.first == nil:
		c.first = heap
		return nil
	case c.first.BytesPerPass < heap.BytesPerPass:
		return c.first
	}
	return heap
}

func perPass(all, fixed uint64, passes int) float64 {
	const stray = 0.002
	each := max(0, float64(all)-float64(fixed)) / float64(passes)
	if whole := math.Round(each); math.Abs(each-whole) <= stray*max(1, whole) {
		return whole
	}
	return each
}
