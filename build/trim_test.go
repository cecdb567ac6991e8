//go:build probes

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchpad/internal/toolchain/project"
)

func TestTheTrimmedToolsEmitWhatGoDoes(t *testing.T) {
	folder := t.TempDir()
	run := func(env []string, args ...string) string {
		t.Helper()
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Env = env
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, output)
		}
		return strings.TrimSpace(string(output))
	}
	goroot := run(nil, "go", "env", "GOROOT")
	config, ours, theirs := filepath.Join(folder, "importcfg"), filepath.Join(folder, "ours"), filepath.Join(folder, "theirs")
	bothWays := func(env []string, tool string, args ...string) {
		t.Helper()
		run(env, slices.Concat([]string{"node", "--stack-size=8192", goroot + "/lib/wasm/wasm_exec_node.js", "../bin/wasm/" + tool + ".wasm", "-o", ours}, args)...)
		run(env, slices.Concat([]string{run(nil, "go", "tool", "-n", tool), "-o", theirs}, args)...)
		got, _ := os.ReadFile(ours)
		if want, _ := os.ReadFile(theirs); len(want) == 0 || !bytes.Equal(got, want) {
			t.Errorf("%s differs with %v", tool, env)
		}
	}
	for target, platform := range project.Targets {
		env := []string{"GOOS=" + platform.OS, "GOARCH=" + platform.Arch, "CGO_ENABLED=0", "GOROOT=" + goroot}
		list := func(args ...string) string {
			return run(append(os.Environ(), env...), append([]string{"go", "list", "-trimpath"}, args...)...)
		}
		if err := os.WriteFile(config, []byte(list("-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "image/png", "./testdata/hello")), 0o600); err != nil {
			t.Fatal(err)
		}
		files := strings.Fields(list("-f", "{{range .GoFiles}}{{$.Dir}}/{{.}} {{end}}", "image/png"))
		bothWays(env, "compile", append([]string{"-p", "image/png", "-dwarf=false", "-importcfg", config}, files...)...)
		if target == "wasm" {
			bothWays(env, "link", "-s", "-w", "-importcfg", config, list("-export", "-f", "{{.Export}}", "./testdata/hello"))
		}
	}
}
