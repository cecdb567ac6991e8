package slicer

import "testing"

func TestCount(t *testing.T) {
	for name, c := range map[string]struct {
		count         Count
		tries         []Allocated
		fixed         Allocated
		allocs, bytes float64
	}{
		"nothing":               {Count{DoubtsAll: true}, []Allocated{{1000, 1, 16}}, Allocated{}, 0, 0},
		"a whole number":        {Count{}, []Allocated{{1000, 2001, 64016}}, Allocated{}, 2, 64},
		"set-up drops out":      {Count{}, []Allocated{{11, 61, 5088}}, Allocated{1, 51, 5008}, 1, 8},
		"the lower of two":      {Count{}, []Allocated{{10, 5, 45}, {10, 6, 61}}, Allocated{}, 0.5, 4.5},
		"a stray that rounds":   {Count{}, []Allocated{{937, 14999, 184700}, {937, 14992, 172408}}, Allocated{}, 16, 184},
		"a stray in a lone one": {Count{DoubtsAll: true}, []Allocated{{1, 1, 16}, {1, 0, 0}}, Allocated{}, 0, 0},
	} {
		for i, try := range c.tries {
			heap := c.count.Take(try, c.fixed)
			if isLast := i == len(c.tries)-1; isLast != (heap != nil) || isLast && (heap.AllocsPerPass != c.allocs || heap.BytesPerPass != c.bytes) {
				t.Errorf("%s: count %d gave %+v", name, i+1, heap)
			}
		}
	}
}
