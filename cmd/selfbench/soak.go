package main

import (
	"encoding/json"
	"fmt"
)

// A cycle is one run in a tab that stays open, and what the browser held after it.
type cycle struct{ LinkedMs, Workers, MemoryBytes float64 }

// soak makes runs that end, are stopped, are left, or have their settings changed. web/tools/soak.spec.ts drives them.
func soak() []finding {
	var cycles []cycle
	check(json.Unmarshal(playwright("tools/soak", "BENCH_CYCLES=100"), &cycles))
	return flatness("runs", cycles)
}

// flatness compares the last three tenths with an early three, after the first tenth has warmed the browser.
func flatness(kind string, cycles []cycle) []finding {
	var workers, memoryMB []float64
	for _, c := range cycles {
		workers, memoryMB = append(workers, c.Workers), append(memoryMB, c.MemoryBytes/1e6)
	}
	n := len(cycles)
	ends := func(values []float64) (early, late float64) {
		return median(values[n/10 : n*4/10]), median(values[n*7/10:])
	}
	early, late := ends(memoryMB)
	workersEarly, workersLate := ends(workers)
	over := fmt.Sprintf(" over %d %s", n, kind)
	return []finding{
		{"browser's memory" + over, fmt.Sprintf("%.0f MB, then %.0f MB", early, late), "flat (10%)", early > 0 && late <= 1.1*early},
		{"workers" + over, fmt.Sprintf("%.0f, then %.0f", workersEarly, workersLate), "flat", workersLate <= workersEarly},
	}
}
