package closures

import (
	"runtime"
	"slices"
)

// noiseBytes is less than any one object, so a leak cannot hide under it.
const noiseBytes = bodyBytes / 2

// retained measures how many bytes of a fresh input stay on the heap once it
// has been used and dropped. The runtime allocates and frees a little of its
// own now and then, so this is the median of three trials, and noise counts as zero.
func retained[T any, Use ~func(T)](generate func() T, use Use) int64 {
	var trials [3]int64
	for i := range trials {
		trials[i] = retainedOnce(generate, use)
	}
	slices.Sort(trials[:])
	if median := trials[1]; median > noiseBytes {
		return median
	}
	return 0
}

// retainedOnce takes what dropping the input frees from what making it took.
// Neither span includes the use, in which a pool or the scheduler may grow.
func retainedOnce[T any](generate func() T, use func(T)) int64 {
	beforeMaking := liveHeap()
	input := generate()
	size := liveHeap() - beforeMaking

	use(input)

	beforeDropping := liveHeap()
	runtime.KeepAlive(input)
	freed := beforeDropping - liveHeap()
	runtime.KeepAlive(use)
	return size - freed
}

// liveHeap collects twice, since a sync.Pool keeps its contents through one collection.
func liveHeap() int64 {
	runtime.GC()
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return int64(memory.HeapAlloc)
}
