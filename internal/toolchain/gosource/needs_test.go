package gosource

import (
	"strings"
	"testing"
)

func TestABenchmarkNeedsThoseThatMayFillItsData(t *testing.T) {
	clues := Clues([]File{{Name: "p_test.go", Text: `package p
var (
	buffer  bytes.Buffer
	table   = map[int]int{}
	pattern = regexp.MustCompile("a")
)
func BenchmarkWrite(b *testing.B)  { buffer.WriteString("a"); pattern.Match(nil) }
func BenchmarkFill(b *testing.B)   { fill(table) }
func BenchmarkRead(b *testing.B)   { decode(buffer.Bytes()) }
func BenchmarkLookUp(b *testing.B) { _ = table[1] }
func BenchmarkMatch(b *testing.B)  { pattern.Match(nil) }
`}})
	for id, want := range map[string]string{"Fill": "", "Read": "BenchmarkWrite", "LookUp": "BenchmarkFill", "Match": ""} {
		if got := strings.Join(clues[id].Needs, " "); got != want {
			t.Errorf("%s needs %q, want %q", id, got, want)
		}
	}
}
