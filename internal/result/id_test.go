package result

import "testing"

func TestIDsAndNames(t *testing.T) {
	for name, id := range map[string]string{"BenchmarkJoin/n=4": "Join/n=4", "Benchmark": "Benchmark", "Benchmark/a": "Benchmark/a", "Benchmark_x": "_x"} {
		if IDOf(name) != id || BenchmarkOf(id) != name {
			t.Errorf("%s has the id %s, and %s the name %s", name, IDOf(name), id, BenchmarkOf(id))
		}
	}
}
