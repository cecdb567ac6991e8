//go:build versions

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The Makefile names the versions, which the go command downloads.
func TestEachPromisedGo(t *testing.T) {
	for version := range strings.FieldsSeq(os.Getenv("GO_VERSIONS")) {
		t.Run(version, func(t *testing.T) {
			for _, name := range []string{"order", "metrics", "leaks"} {
				runBothWays(t, "testdata/awkward/"+name+".txtar", "GOTOOLCHAIN="+version)
			}
			t.Setenv("GOTOOLCHAIN", version)
			sample, _ := os.ReadFile("testdata/benchmarks/lines_test.go.txt")
			path := filepath.Join(t.TempDir(), "lines_test.go")
			_ = os.WriteFile(path, sample, 0o600)
			printed, err := exec.Command("benchpad", "run", path, "--bench", "Tiny|SetUp", "--mode", "quick", "--budget", "1ms", "--profile").CombinedOutput()
			if found := regexp.MustCompile(`(?m)^lines_test.go:(40|41|54) .* 1 +6?4 B`).FindAll(printed, -1); err != nil || len(found) != 3 {
				t.Errorf("%v\n%s", err, printed)
			}
		})
	}
}
