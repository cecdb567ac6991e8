// Package gauge measures the machine itself: its clock, and loops of known work.
package gauge

import (
	"slices"
	"time"
)

// TimerStepNs is the smallest difference that the clock shows between two readings.
func TimerStepNs() float64 {
	var steps [7]time.Duration
	for i := range steps {
		for start := time.Now(); steps[i] == 0; {
			steps[i] = time.Since(start)
		}
	}
	// The median sheds a reading that was interrupted, or cut short by jitter.
	slices.Sort(steps[:])
	step := steps[len(steps)/2]
	// Browsers step by round amounts, which reach Go a few hundred nanoseconds off.
	if step > 2*time.Microsecond {
		step = step.Round(time.Microsecond)
	}
	return float64(step)
}

// A Loop is a fixed piece of work whose speed says something about the machine.
type Loop int

const (
	// Empty does nothing in each turn. Optimised WebAssembly runs it far faster than baseline code.
	Empty Loop = iota
	// Reference is a chain of dependent arithmetic, which follows the processor's clock.
	Reference
)

// turnsPerCall keeps each call short, so that a browser can optimise the next.
const turnsPerCall = 20_000

var sink uint64

// TurnNs runs a loop for at least this long, and returns the time of one turn.
func TurnNs(loop Loop, atLeast time.Duration) float64 {
	start := time.Now()
	for calls := 1; ; calls++ {
		if loop == Empty {
			empty(turnsPerCall)
		} else {
			sink = Chain(sink, turnsPerCall)
		}
		if elapsed := time.Since(start); elapsed >= atLeast {
			return float64(elapsed) / float64(calls*turnsPerCall)
		}
	}
}

//go:noinline
func empty(turns int) {
	for range turns { //nolint:revive // Its emptiness is what is measured.
	}
}

// Chain takes steps of arithmetic, each of which needs the result of the last.
//
//go:noinline
func Chain(state uint64, steps int) uint64 {
	for range steps {
		state = (state ^ state>>29 + 1) * 0x9e3779b97f4a7c15
		state = (state ^ state>>31) * 0xbf58476d1ce4e5b9
	}
	return state
}
