package shrink

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const program = `package main

func main() { kept(func() { panic("on purpose") }) }

//go:noinline
func kept(call func()) { call() }
`

func TestASlimModuleRunsAndTracesOnlyTheLinesThatItKept(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(env []string, args ...string) string {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Env = env
		output, _ := cmd.CombinedOutput()
		return strings.TrimSpace(string(output))
	}
	if err := os.WriteFile("main.go", []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	printed := run(append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", "main.wasm", "main.go")
	module, err := os.ReadFile("main.wasm")
	if err != nil {
		t.Fatal(printed)
	}
	slim := Slim(module, func(function string) bool { return function == "main.kept" })
	if err := os.WriteFile("main.wasm", slim, 0o600); err != nil {
		t.Fatal(err)
	}
	trace := run([]string{}, "node", filepath.Join(run(nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js"), "main.wasm")
	if !regexp.MustCompile(`(?s)panic: on purpose.*main\.kept\(.*main\.go:6 .*main\.main\(\)\s+\?:0`).MatchString(trace) {
		t.Errorf("got %s", trace)
	}
	if _, _, end := findSection(module, codeSection); !bytes.HasPrefix(slim, module[:end]) {
		t.Error("more than the data has changed")
	}
}
