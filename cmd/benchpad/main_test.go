//go:build !js

package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The test binary stands in for benchpad, runners included.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"benchpad": main}) }

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func TestUsersCode(t *testing.T) { runScripts(t, "testdata/code") }

// setUp lets a script use the installed Go and its warm cache, but no network.
func setUp(env *testscript.Env) error {
	cache, err := exec.Command("go", "env", "GOCACHE", "GOROOT").Output()
	if err != nil {
		return err
	}
	gocache, goroot, _ := strings.Cut(strings.TrimSpace(string(cache)), "\n")
	benchstat, err := exec.Command("go", "tool", "-n", "benchstat").Output()
	if err != nil {
		return err
	}
	env.Setenv("BENCHSTAT", strings.TrimSpace(string(benchstat)))
	samples, err := filepath.Abs("testdata/benchmarks")
	path := filepath.Join(goroot, "bin") + string(filepath.ListSeparator) + env.Getenv("PATH")
	env.Vars = append(env.Vars, "GOCACHE="+gocache, "GOPROXY=off", "GOPATH="+filepath.Join(env.WorkDir, ".gopath"), "PATH="+path, "SAMPLES="+samples)
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Vars = append(env.Vars, "GIT_"+role+"_NAME=Test", "GIT_"+role+"_EMAIL=test@example.test")
	}
	return err
}

func runScripts(t *testing.T, folder string) {
	t.Helper()
	testscript.Run(t, testscript.Params{Dir: folder, Setup: setUp, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// exits CODE ARGS... runs benchpad and checks its exit code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			code := 0
			if exit, failed := errors.AsType[*exec.ExitError](ts.Exec("benchpad", args[1:]...)); failed {
				code = exit.ExitCode()
			}
			if strconv.Itoa(code) != args[0] {
				ts.Fatalf("exit code %d, want %s", code, args[0])
			}
		},
	}})
}
