package probes

import (
	"testing"

	"benchpad/scenarios/scenariotest"
)

// BenchmarkGarbage is the peer that make bench holds Benchpad's reading against.
func BenchmarkGarbage(b *testing.B) { scenariotest.Benchmark(b, Garbage) }
