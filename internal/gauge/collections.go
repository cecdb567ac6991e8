package gauge

import "runtime/debug"

// Collections counts the collector's finished cycles. It is for use between timed stretches:
// runtime/metrics is quicker to read, but a browser takes 50 ms to compile its start.
type Collections struct{ stats debug.GCStats }

// Done neither stops the world nor, after its first call, allocates.
func (c *Collections) Done() int {
	debug.ReadGCStats(&c.stats)
	return int(c.stats.NumGC)
}
