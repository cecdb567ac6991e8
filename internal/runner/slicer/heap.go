package slicer

import (
	"runtime"
	"runtime/metrics"
	"time"

	"benchpad/internal/runner/protocol"
)

const (
	// briefCollection is short enough for one interruption to double it, and to time again.
	briefCollection = 5 * time.Millisecond
	// neverBytes stands for the endless cycle of a collector that is turned off.
	neverBytes = 1e15
)

// Weigh adds the size of the heap and the time of a collection to a count that found allocations.
// hasReturned says that the benchmark's call is over, and so that its data is garbage by now.
func (s *Slicer) Weigh(heap *protocol.Heap, hasReturned bool) {
	if heap.BytesPerPass == 0 {
		return
	}
	// Only a collection within the call saw that data.
	sizeHeap(heap)
	if heap.CollectNs = s.timeCollection(); !hasReturned {
		sizeHeap(heap)
	}
}

// sizeHeap fills in what the last collection saw.
func sizeHeap(heap *protocol.Heap) {
	sizes := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/total:bytes"}}
	metrics.Read(sizes)
	heap.CycleBytes = max(1, min(float64(sizes[0].Value.Uint64())-float64(sizes[1].Value.Uint64()), neverBytes))
	heap.ScanBytes = float64(sizes[2].Value.Uint64())
}

// timeCollection forces a collection, and returns its time.
func (s *Slicer) timeCollection() float64 {
	collect := func() time.Duration {
		start := time.Now()
		runtime.GC()
		return time.Since(start)
	}
	elapsed := collect()
	if elapsed < briefCollection {
		elapsed = min(elapsed, collect(), collect())
	}
	s.knowsPeriod = false
	return float64(elapsed)
}
