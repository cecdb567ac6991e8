package arrange

import "strings"

const prefix = "Benchmark"

// IDOf takes the prefix off a benchmark's name, unless its function has no more to its name.
func IDOf(name string) string {
	if id := strings.TrimPrefix(name, prefix); id != "" && id[0] != '/' {
		return id
	}
	return name
}

// NameOf undoes [IDOf].
func NameOf(id string) string {
	if id == prefix || strings.HasPrefix(id, prefix+"/") {
		return id
	}
	return prefix + id
}
