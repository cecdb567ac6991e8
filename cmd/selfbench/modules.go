package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchpad/internal/toolchain/gotool"
)

// Each line has a package, and a call of it.
//
//go:embed modules.txt
var popularModules string

// modules pastes a benchmark of each into the page. The installed Go downloads them, and that is not timed.
func modules() []finding {
	folder := must(os.MkdirTemp("", "selfbench"))
	defer os.RemoveAll(folder)
	type attempt struct {
		Name, Text, Failure string
		LinkedMs, peerMs    float64
	}
	var attempts []attempt
	for line := range strings.Lines(popularModules) {
		name, call, _ := strings.Cut(strings.TrimSpace(line), " ")
		text := fmt.Sprintf("package p\n\nimport (\n\"testing\"\n%q\n)\n\nfunc BenchmarkCall(b *testing.B) { for b.Loop() { %s } }\n", name, call)
		own := must(os.MkdirTemp(folder, ""))
		check(os.WriteFile(filepath.Join(own, "p_test.go"), []byte(text), 0o644))
		for _, command := range []string{"mod init p", "mod tidy", "build std", "mod vendor"} {
			output(nil, "go", append([]string{"-C", own}, strings.Fields(command)...)...)
		}
		// Go has never seen the modules in this folder, so it compiles them.
		start := time.Now()
		compileTest(own)
		peerMs := float64(time.Since(start).Milliseconds())
		forWasm := exec.Command("go", "-C", own, "build", name)
		forWasm.Env = append(os.Environ(), gotool.ForWasm...)
		if forWasm.Run() != nil {
			log.Printf("    Go itself does not build %s for js/wasm", name)
			continue
		}
		attempts = append(attempts, attempt{Name: name, Text: text, peerMs: peerMs})
	}
	list := filepath.Join(folder, "list.json")
	check(os.WriteFile(list, must(json.Marshal(attempts)), 0o644))
	check(json.Unmarshal(playwright("tools/modules", "BENCH_SOURCE="+list), &attempts))
	var ratios []float64
	for _, a := range attempts {
		log.Printf("    %-48s %5.0f ms; peer %5.0f ms %s", a.Name, a.LinkedMs, a.peerMs, a.Failure)
		if a.Failure == "" {
			ratios = append(ratios, a.LinkedMs/a.peerMs)
		}
	}
	return []finding{
		{"modules that Go builds for js/wasm, and that run in the page", fmt.Sprintf("%d of %d", len(ratios), len(attempts)), "all", len(ratios) == len(attempts)},
		{"first build with a module, over go test -c", fmt.Sprintf("%.1f× to %.1f×, median %.1f×", slices.Min(ratios), slices.Max(ratios), median(ratios)), "5×, median 4×", slices.Max(ratios) <= 5 && median(ratios) <= 4},
	}
}
