package clock

import (
	"runtime/debug"
	_ "unsafe" // For go:linkname.
)

// Collections counts the collector's finished cycles. It is for use between timed stretches:
// runtime/metrics is quicker to read, but a browser takes 50 ms to compile its start.
type Collections struct{ stats debug.GCStats }

// Done neither stops the world nor, after its first call, allocates.
func (c *Collections) Done() int {
	debug.ReadGCStats(&c.stats)
	return int(c.stats.NumGC)
}

// No exported function tells whether a collection is under way. The runtime has promised to keep
// this variable as it is, for the sake of other packages that read it: see go.dev/issue/67401.
//
//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct {
	enabled bool
	_       [3]byte
	_       uint64
}

// IsCollecting reports whether the collector is marking.
//
//go:norace
func IsCollecting() bool { return writeBarrier.enabled }

// AwaitCollector returns once it is not.
func AwaitCollector() {
	if IsCollecting() {
		// Turning the collector off waits for its cycle.
		debug.SetGCPercent(debug.SetGCPercent(-1))
	}
}
