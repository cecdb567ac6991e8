package testingb

import (
	"math"

	"benchpad/internal/runner/protocol"
	"benchpad/internal/runner/slicer"
)

// count makes a stretch of one iteration and a longer one. The runtime allocates a little of its
// own now and then, but seldom twice running, so a count that is no whole number is made again.
func (l *leaf) count(passes int) func(stretch) int {
	var one *stretch
	var first *protocol.Heap
	return func(s stretch) int {
		if one == nil {
			one = &s
			return passes + 1
		}
		heap := allocationsOf(s, *one)
		isWhole := heap.BytesPerPass == math.Round(heap.BytesPerPass)
		switch {
		case !isWhole && first == nil:
			one, first = nil, heap
			return 1
		case !isWhole && first.BytesPerPass < heap.BytesPerPass:
			heap = first
		}
		if heap.BytesPerPass > 0 {
			l.sizeHeap(heap, s.InLoop)
		}
		l.reply = protocol.Reply{Heap: heap}
		return 0
	}
}

// allocationsOf takes those of a call of one iteration off those of many, so that what a call allocates once drops out.
func allocationsOf(many, one stretch) *protocol.Heap {
	perPass := func(total, once uint64) float64 {
		const stray = 0.002
		each := max(0, float64(total)-float64(once)) / float64(many.n-1)
		if many.InLoop {
			each = float64(total) / float64(many.n)
		}
		if whole := math.Round(each); math.Abs(each-whole) <= stray*max(1, whole) {
			return whole
		}
		return each
	}
	if bytes := perPass(many.Bytes, one.Bytes); bytes >= 0.05 {
		return &protocol.Heap{BytesPerPass: bytes, AllocsPerPass: perPass(many.Allocs, one.Allocs)}
	}
	return &protocol.Heap{}
}

func (l *leaf) sizeHeap(heap *protocol.Heap, inLoop bool) {
	// What a call kept alive is garbage once it has returned, and only a collection within it saw that.
	slicer.SizeHeap(heap)
	if heap.CollectNs = l.slicer.TimeCollection(); inLoop {
		slicer.SizeHeap(heap)
	}
}
