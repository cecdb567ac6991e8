package stringconcat

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

//benchpad:claim Builder faster Plus parts=64
//benchpad:claim Join allocates-less Builder parts=64

func plus(parts []string) string {
	s := ""
	for _, part := range parts {
		s += part
	}
	return s
}

func builder(parts []string) string {
	var s strings.Builder
	for _, part := range parts {
		s.WriteString(part)
	}
	return s.String()
}

func join(parts []string) string { return strings.Join(parts, "") }

func run(b *testing.B, concat func([]string) string) {
	for _, n := range []int{2, 8, 64} {
		parts := slices.Repeat([]string{"gopher"}, n)
		b.Run(fmt.Sprint("parts=", n), func(b *testing.B) {
			for b.Loop() {
				concat(parts)
			}
		})
	}
}

func BenchmarkPlus(b *testing.B)    { run(b, plus) }
func BenchmarkBuilder(b *testing.B) { run(b, builder) }
func BenchmarkJoin(b *testing.B)    { run(b, join) }

func TestAllAgree(t *testing.T) {
	parts := []string{"a", "bc", "d"}
	if plus(parts) != "abcd" || builder(parts) != "abcd" || join(parts) != "abcd" {
		t.Error("the strings differ")
	}
}
