package home

import (
	"strings"
	"testing"
)

var words = strings.Fields("which way is faster in Go?")

// BenchmarkPlus adds one word at a time.
func BenchmarkPlus(b *testing.B) {
	for b.Loop() {
		s := ""
		for _, word := range words {
			s += word
		}
	}
}

// BenchmarkJoin leaves it to the library.
func BenchmarkJoin(b *testing.B) {
	for b.Loop() {
		strings.Join(words, "")
	}
}
