//go:build !js

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The steps of the manual's job that start with "run:" are run as GitHub would, on a branch that allocates more.
func TestUsersCodeInTheManualsActionsJob(t *testing.T) {
	manual, err := os.ReadFile("../../docs/before-and-after.md")
	if err != nil {
		t.Fatal(err)
	}
	const module = `
		git init -q -b main origin && cd origin
		printf 'module example.test/m\ngo 1.24\n' >go.mod
		printf 'package m\nconst n = 1\n' >m.go
		printf 'package m\nimport "testing"\nvar s *[4]int\n' >m_test.go
		echo 'func BenchmarkM(b *testing.B) { for b.Loop() { for range n { s = new([4]int) } } }' >>m_test.go
		commit() { git add -A && git -c user.name=Test -c user.email=test@example.test commit -q -m "$1"; }
		commit first
		git checkout -q -b change && printf 'package m\nconst n = 20\n' >m.go && commit second
		cd .. && git clone -q --depth 1 "file://$PWD/origin" checkout && cd checkout
	`
	var steps []string
	for _, step := range regexp.MustCompile(`(?m)^ +- run: (.*)$`).FindAllStringSubmatch(string(manual), -1) {
		steps = append(steps, step[1])
	}
	folder := t.TempDir()
	summary := filepath.Join(folder, "summary.md")
	// TestMain has put benchpad on the PATH.
	cmd := exec.Command("bash", "-e", "-c", module+strings.Join(steps, "\n"))
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "GITHUB_BASE_REF=main", "GITHUB_STEP_SUMMARY="+summary)
	printed, err := cmd.CombinedOutput()
	if exit, failed := errors.AsType[*exec.ExitError](err); !failed || exit.ExitCode() != exitGate {
		t.Fatalf("got %v from %q:\n%s", err, steps, printed)
	}
	if written, _ := os.ReadFile(summary); !strings.Contains(string(written), "| 1 → 20 (+19 ± 0) |") {
		t.Errorf("the summary is:\n%s", written)
	}
}
