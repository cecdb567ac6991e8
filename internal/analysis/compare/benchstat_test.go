//go:build !js

package compare

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"benchpad/internal/format/read"
	"benchpad/internal/result"
)

func TestBeforeAndAfterAgreesWithBenchstat(t *testing.T) {
	const benchmarks = 40
	random := rand.New(rand.NewPCG(1, 2))
	var paths []string
	var results []result.Document
	for side := range 2 {
		var text bytes.Buffer
		for i := range benchmarks {
			for range 3 + i%9 + side {
				fmt.Fprintf(&text, "BenchmarkB%d-4 100 %.1f ns/op\n", i, 100+float64(side*(i-benchmarks/2))/3+2*random.NormFloat64())
			}
		}
		paths = append(paths, filepath.Join(t.TempDir(), "results.txt"))
		found, err := read.Results("", text.Bytes())
		if err != nil || os.WriteFile(paths[side], text.Bytes(), 0o644) != nil {
			t.Fatal(err)
		}
		results = append(results, found...)
	}
	printed, err := exec.Command("go", "tool", "benchstat", "-format=csv", paths[0], paths[1]).Output()
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(bytes.NewReader(printed))
	reader.FieldsPerRecord = -1
	theirs, _ := reader.ReadAll()
	theirs = theirs[len(theirs)-benchmarks-1:]
	comparison := Of(results, false)
	if len(comparison.Tables) > 0 {
		t.Error("two files from one machine need no table of machines")
	}
	significant := 0
	for i, ours := range comparison.Changes[0].Grid()[1:] {
		change, p, verdict := ours[3], ours[5], ours[6]
		if verdict == "same" || verdict == "unsure" {
			change = "~"
		} else {
			significant++
		}
		if their := theirs[i]; their[5] != change || p != "" && !strings.HasPrefix(their[6], "p="+p) {
			t.Errorf("benchstat has %q, and we have %q", their, ours)
		}
	}
	if significant < 10 || significant > benchmarks-10 {
		t.Errorf("%d differences do not test both verdicts", significant)
	}
}
