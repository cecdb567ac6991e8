package probes

import "benchpad/scenarios"

var running = scenarios.Choice[string]{
	Name: "running", Label: "Running", Default: "both", Options: []string{"both", "quiet", "allocating"},
	Help: "Which of the two variants run.",
}

// Garbage sets a variant that allocates nothing beside one that keeps the collector busy.
var Garbage = &scenarios.Scenario{
	ID: "garbage", Version: 1, Title: "Garbage", Operation: "operation",
	Question: "Is the collector's cost counted, and only where it is caused?",
	Params:   []scenarios.Param{running},
	Variants: []scenarios.Variant{
		{ID: "quiet", Only: running.Is("both", "quiet"), Setup: quiet, Summary: "enum-sealed from events"},
		{ID: "allocating", Only: running.Is("both", "allocating"), Setup: allocating, Summary: "one allocation, with 16 MB live"},
	},
}

// The two do different work on purpose, so neither has a checksum to give.
func noChecksum() uint64 { return 0 }

func quiet(in scenarios.Input) (scenarios.Workload, error) {
	work, err := eventVariant("enum-sealed", in)
	work.Checksum = noChecksum
	return work, err
}

// A node is 64 bytes, with a pointer so that the collector has to scan it.
type node struct {
	next *node
	_    [7]uint64
}

const liveBytes = 16 << 20

type liveHeap struct {
	kept   []*node
	latest *node
}

func allocating(scenarios.Input) (scenarios.Workload, error) {
	heap := &liveHeap{kept: make([]*node, liveBytes/64)}
	for i := range heap.kept {
		heap.kept[i] = new(node)
	}
	pass := func() {
		for i := range opsPerPass {
			heap.latest = &node{next: heap.kept[i]}
		}
	}
	return scenarios.Workload{Ops: opsPerPass, Pass: pass, Checksum: noChecksum}, nil
}
