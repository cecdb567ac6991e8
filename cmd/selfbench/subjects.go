package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/gotool"
)

var inChromium = []string{"--browser", "chromium"}

// A target is where a pair of readings is taken.
type target struct {
	name string
	// flags make benchpad run there.
	flags []string
	env   []string
	// runTest runs a test binary in a folder, and also gives its time.
	runTest func(binary, folder string, flags ...string) (printed []byte, took time.Duration)
}

var targets = []target{
	{"natively", nil, nil, runTestNatively},
	{"in Chromium", inChromium, gotool.ForWasm, runTestInChromium},
}

func (t target) goTest(pkg string, flags ...string) (printed []byte, took time.Duration) {
	return t.runTest(compileTest(pkg, t.env...), ".", flags...)
}

func output(env []string, program string, args ...string) []byte {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), env...)
	return outputOf(cmd)
}

func outputOf(cmd *exec.Cmd) []byte {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		check(fmt.Errorf("%s: %w\n%s%s", cmd, err, stdout, &stderr))
	}
	return stdout
}

// benchpad runs a scenario, given with its flags as on a command line.
func benchpad(job string, hostFlags ...string) *result.Run {
	return &document(job, hostFlags...).Runs[0]
}

func document(job string, hostFlags ...string) (document result.Document) {
	args := append(strings.Fields("run --format json "+job), hostFlags...)
	check(json.Unmarshal(output(nil, "bin/benchpad-probes", args...), &document))
	return document
}

// playwright runs one of the scripts in web/tools, and returns what it wrote.
func playwright(script string, env ...string) []byte {
	out := must(filepath.Abs("bin/selfbench.out"))
	output(append(env, "BENCH_OUTPUT="+out), "node", "web/node_modules/@playwright/test/cli.js",
		"test", "--config", "web/playwright.config.ts", "--project=tools", script)
	return must(os.ReadFile(out))
}

// compileTest builds a package's test binary, so that no peer is charged for compiling.
func compileTest(pkg string, env ...string) string { return compileTestAs("selfbench", pkg, 0, env...) }

// compileTestAs keeps the usual order of functions for the layout 0.
func compileTestAs(name, pkg string, layout int, env ...string) string {
	binary := must(filepath.Abs("bin/" + name + ".test"))
	test := []string{"test", "-c", fmt.Sprint("-ldflags=-randlayout=", layout), "-o", binary}
	if info, err := os.Stat(pkg); err == nil && info.IsDir() {
		// It may be in a module of its own.
		output(env, "go", append([]string{"-C", pkg}, test...)...)
	} else {
		output(env, "go", append(test, pkg)...)
	}
	return binary
}

func runTestNatively(binary, folder string, flags ...string) ([]byte, time.Duration) {
	cmd, start := exec.Command(binary, flags...), time.Now()
	cmd.Dir = folder
	printed := outputOf(cmd)
	return printed, time.Since(start)
}

// A peerBrowser is web/tools/go-test.mjs, which ends with this program. Node's own V8 is another version.
type peerBrowser struct {
	requests *json.Encoder
	replies  *json.Decoder
	script   string
}

var openPeerBrowser = sync.OnceValue(func() peerBrowser {
	goroot := strings.TrimSpace(string(output(nil, "go", "env", "GOROOT")))
	cmd := exec.Command("node", "web/tools/go-test.mjs")
	cmd.Stderr = os.Stderr
	browser := peerBrowser{json.NewEncoder(must(cmd.StdinPipe())), json.NewDecoder(must(cmd.StdoutPipe())), filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")}
	check(cmd.Start())
	return browser
})

func runTestInChromium(binary, _ string, flags ...string) ([]byte, time.Duration) {
	var seen struct {
		Printed string
		TookNs  float64
	}
	browser := openPeerBrowser()
	check(browser.requests.Encode(map[string]any{"wasm": binary, "script": browser.script, "flags": flags}))
	check(browser.replies.Decode(&seen))
	return []byte(seen.Printed), time.Duration(seen.TookNs)
}

func median(values []float64) float64 { return stats.Median(values).Value }

// sampleFile copies one of the command line's sample benchmarks to where Go will take it.
func sampleFile(name string) (path string, remove func()) {
	path = filepath.Join(must(os.MkdirTemp("", "selfbench")), name+"_test.go")
	check(os.WriteFile(path, must(os.ReadFile("cmd/benchpad/testdata/benchmarks/"+name+"_test.go.txt")), 0o644))
	return path, func() { os.RemoveAll(filepath.Dir(path)) }
}
