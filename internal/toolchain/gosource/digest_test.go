package gosource

import (
	"strings"
	"testing"
)

func TestADigestFollowsOnlyTheBenchmarksOwnCode(t *testing.T) {
	const test = `package p
const size = 10
var input, unused = makeInput(size), 1
func makeInput(n int) []int { return make([]int, n) }
func run(b *testing.B) { for b.Loop() { sum(input) } }
func BenchmarkSum(b *testing.B) { other := 1; run(b); fixture{}.fill() }
type fixture [8]byte
func (fixture) fill() { print(1) }
var other = 2
`
	const sum = "func sum([]int) {}\n"
	digest := func(isPackage bool, edit *strings.Replacer) string {
		files := []File{{Name: "p_test.go", Text: edit.Replace(test + sum)}}
		if isPackage {
			files = []File{{Name: "p_test.go", Text: edit.Replace(test)}, {Name: "p.go", Text: edit.Replace("package p\n" + sum)}}
		}
		return Clues(files)["Sum"].Digest
	}
	for _, c := range []struct {
		from, to             string
		inPackage, inOneFile bool
	}{
		{"sum([]int) {}", "sum([]int) { println() }", false, false},
		{"{ sum(input) }", "{\n// Why.\nsum(\ninput,\n)\n}", false, false},
		{"other = 2", "other = 3", false, false},
		{"[8]byte", "[9]byte", true, false},
		{"print(1)", "print(2)", true, false},
		{"size = 10", "size = 20", true, true},
		{"sum(input)", "sum(nil)", true, true},
		{"[]int, n)", "[]int, 2*n)", true, false},
	} {
		for isPackage, want := range map[bool]bool{true: c.inPackage, false: c.inOneFile} {
			if differs := digest(isPackage, strings.NewReplacer()) != digest(isPackage, strings.NewReplacer(c.from, c.to)); differs != want {
				t.Errorf("%q in a package %t: differs is %t", c.to, isPackage, differs)
			}
		}
	}
}
