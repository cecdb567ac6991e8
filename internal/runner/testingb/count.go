package testingb

import (
	"benchpad/internal/runner/protocol"
	"benchpad/internal/runner/slicer"
)

// count makes a stretch of one iteration and a longer one, and repeats both if the count is doubtful.
func (l *leaf) count(passes int) func(stretch) int {
	var count slicer.Count
	var one *stretch
	return func(s stretch) int {
		if one == nil {
			one = &s
			return passes + 1
		}
		// A b.N benchmark repeats its set-up in each call.
		var fixed slicer.Allocated
		if !s.InLoop {
			fixed = one.allocated()
		}
		heap := count.Take(s.allocated(), fixed)
		if one = nil; heap == nil {
			return 1
		}
		l.slicer.Weigh(heap, !s.InLoop)
		l.reply = protocol.Reply{Heap: heap}
		return 0
	}
}

func (s stretch) allocated() slicer.Allocated {
	return slicer.Allocated{Passes: s.n, Allocs: s.Allocs, Bytes: s.Bytes}
}
