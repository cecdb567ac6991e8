// Package home has the benchmark that the home page leads with.
package home

// Its files, from the project's root. make record writes the second.
const (
	Code      = "build/home/join_test.go"
	Recording = "build/home/recorded.json"
)
