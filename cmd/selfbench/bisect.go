package main

import (
	"cmp"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// These functions of go-humanize each have a benchmark of their name that calls them.
var slowed = []struct{ file, name, signature string }{
	{"bytes.go", "ParseBytes", "(v string) (uint64, error)"},
	{"comma.go", "Commaf", "(v float64) string"},
	{"si.go", "ParseSI", "(v string) (float64, string, error)"},
}

// redoing makes a function do its work twice, once in so many calls.
const redoing = `
const redoEvery = 1 << 30

var calls int

func %[1]s%[2]s {
	if calls++; calls == redoEvery {
		calls = 0
		inner%[1]s(v)
	}
	return inner%[1]s(v)
}
`

// bisect plants 10% in one of 64 commits. The others add comments, add functions and reorder them, in three of the library's files.
func bisect(bool) []finding {
	var right, wrong int
	var took time.Duration
	runs := cmp.Or(*givenTrials, trials(20, 4))
	for trial := range runs {
		function, choices := slowed[trial%len(slowed)], rand.New(rand.NewPCG(uint64(trial), 0))
		edit := func(folder, file string, change func(string) string) {
			path := filepath.Join(folder, file)
			check(os.WriteFile(path, []byte(change(string(must(os.ReadFile(path))))), 0o644))
		}
		r := newRepository(func(folder string) {
			copyHumanize(folder)
			edit(folder, function.file, func(source string) string {
				return strings.Replace(source, "func "+function.name+"(", "func inner"+function.name+"(", 1) + fmt.Sprintf(redoing, function.name, function.signature)
			})
		})
		good, culprit, place := r.git("rev-parse", "HEAD"), "", choices.IntN(64)
		for at := range 64 {
			if at == place {
				edit(string(r), function.file, strings.NewReplacer("redoEvery = 1 << 30", "redoEvery = 10").Replace)
				culprit = r.commit("planted")
			} else {
				edit(string(r), slowed[choices.IntN(len(slowed))].file, nothingChanges[choices.IntN(len(nothingChanges))])
				r.commit(fmt.Sprint("edit ", at))
			}
		}
		document, spent := decide("bisect", string(r), "--good", good, "--bench", "^Benchmark"+function.name+"$")
		check(os.RemoveAll(string(r)))
		log.Printf("    %.0f s: %s", spent.Seconds(), document.Bisect.Answer)
		if took += spent; document.Bisect.Commit == culprit {
			right++
		} else if document.Bisect.Commit != "" {
			wrong++
		}
	}
	return []finding{
		share("searches that find the commit", right, runs, false, 95),
		share("searches that blame another", wrong, runs, true, 0),
		{measure: "their mean time", figure: fmt.Sprintf("%.0f s", took.Seconds()/float64(runs))},
	}
}
