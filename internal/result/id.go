package result

import "strings"

const benchmarkPrefix = "Benchmark"

// IDOf takes the prefix off a benchmark's name, unless its function has no more to its name.
func IDOf(name string) string {
	if id := strings.TrimPrefix(name, benchmarkPrefix); id != "" && id[0] != '/' {
		return id
	}
	return name
}

// BenchmarkOf undoes [IDOf].
func BenchmarkOf(id string) string {
	if id == benchmarkPrefix || strings.HasPrefix(id, benchmarkPrefix+"/") {
		return id
	}
	return benchmarkPrefix + id
}
