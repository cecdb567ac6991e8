package engine

import (
	"math"

	"benchpad/internal/analysis/stats"
)

// A trace is what one runner has measured.
type trace struct {
	id    string
	group int
	ops   float64
	pace  *pace
	// passNs has the time of a pass in each round's quickest slices. Unevenness is how much
	// slower its middle slices were, and tail what even those leave out.
	passNs, unevenness []float64
	tail               tail
	// gcNsPerByte has the cost of each collection that was timed apart.
	gcNsPerByte []float64
	// cycles counts all collections within these passes.
	cycles, passes float64
}

func (t *trace) addRound(turns []turn) {
	var each []float64
	for _, turn := range turns {
		for _, sliceNs := range turn.SlicesNs {
			// A timer that is stopped and started may sum to nothing on a coarse clock.
			each = append(each, max(1, sliceNs)/float64(turn.passes))
		}
	}
	usual := stats.Midmean(each)
	t.passNs = append(t.passNs, stats.LowMean(each))
	t.unevenness = append(t.unevenness, usual/stats.LowMean(each))
	// A warm-up beside other runners gave only a rough time, and slices should be equally long for all.
	t.pace.passNs = t.pace.spanNs(stats.Midmean(t.passNs), 1)
	for _, turn := range turns {
		for _, sliceNs := range turn.SlicesNs {
			t.tail.add(sliceNs, usual*float64(turn.passes))
		}
		t.addCollections(turn.Collections)
		t.cycles, t.passes = t.cycles+float64(turn.Cycles), t.passes+float64(len(turn.SlicesNs)*turn.passes)
	}
}

// usualNs is the time of a pass in the middle slices of a round.
func (t *trace) usualNs(round int) float64 { return t.passNs[round] * t.unevenness[round] }

// skew is the mean time of all slices over the usual one. Unlike the tail, it sees a round that was slow as a whole.
func (t *trace) skew() float64 {
	usual := make([]float64, len(t.passNs))
	for round := range usual {
		usual[round] = t.usualNs(round)
	}
	return (1 + t.tail.share()) * stats.Mean(usual) / stats.Midmean(usual)
}

// cyclesPerPass is counted where slices span collections, and otherwise follows from the size of the heap.
func (t *trace) cyclesPerPass() float64 {
	switch p := t.pace; {
	case p.heap.BytesPerPass == 0:
		return 0
	case p.method == withinSlices && p.calls == nil || p.heap.CycleBytes == 0:
		return t.cycles / t.passes
	default:
		return 1 / p.cyclePasses()
	}
}

// notableTail is the least share that is added back. Other programs can make one of up to notableTailIfBusy.
const notableTail, notableTailIfBusy = 0.05, 2.0

// A tail is the time that slices took beyond their usual one. A midmean leaves it out: rightly
// if it is the machine's interruptions, but not if it is the variant's own, as when a buffer is flushed.
type tail struct {
	usualNs, excessNs, squares, largestNs float64
}

func (t *tail) add(sliceNs, usualNs float64) {
	excess := sliceNs - usualNs
	t.merge(tail{usualNs, excess, excess * excess, excess})
}

func (t *tail) merge(other tail) {
	*t = tail{t.usualNs + other.usualNs, t.excessNs + other.excessNs, t.squares + other.squares, max(t.largestNs, other.largestNs)}
}

func (t tail) share() float64 { return t.excessNs / max(1, t.usualNs) }

// exceeds reports whether it is clearly longer than the tail of a loop that has none of its own.
func (t tail) exceeds(machine tail, isBusy bool) bool {
	const deviations, unevenLoad = 3, 3
	notable := notableTail
	if isBusy {
		notable = notableTailIfBusy
	}
	// One stall proves nothing.
	share := (t.excessNs - t.largestNs) / max(1, t.usualNs)
	chance := math.Sqrt(machine.squares / max(1, machine.usualNs) * (1/max(1, machine.usualNs) + 1/max(1, t.usualNs)))
	return share > notable+unevenLoad*max(0, machine.share())+deviations*chance
}
