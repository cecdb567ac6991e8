package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// edited imports only testing. Each edit changes its constant, so that no cache has seen it.
const edited = `package edited

import "testing"

const edit = 0

var sink int

func BenchmarkAdd(b *testing.B) {
	for i := range b.N {
		sink += i ^ edit
	}
}
`

// editor follows edits and runs in the real page. web/tools/editor.spec.ts measures them.
func editor() []finding {
	cycles := trials(50, 12)
	path := filepath.Join(must(os.MkdirTemp("", "selfbench")), "edited_test.go")
	defer os.RemoveAll(filepath.Dir(path))
	var peerMs []float64
	timePeer := func() {
		for range 8 {
			text := strings.Replace(edited, "edit = 0", fmt.Sprint("edit = ", time.Now().UnixMilli()), 1)
			check(os.WriteFile(path, []byte(text), 0o644))
			start := time.Now()
			compileTest(path)
			peerMs = append(peerMs, float64(time.Since(start).Milliseconds()))
		}
		check(os.WriteFile(path, []byte(edited), 0o644))
	}
	var seen struct {
		FirstBytes, AgainBytes float64
		Cycles                 []cycle
	}
	timePeer()
	check(json.Unmarshal(playwright("tools/editor", "BENCH_SOURCE="+path, fmt.Sprint("BENCH_CYCLES=", cycles)), &seen))
	timePeer()

	var compiledMs, linkedMs []float64
	for _, c := range seen.Cycles {
		compiledMs, linkedMs = append(compiledMs, c.CompiledMs), append(linkedMs, c.LinkedMs)
	}
	ratio := median(linkedMs) / median(peerMs)
	return append([]finding{
		{"edit to linked program, over go test -c", fmt.Sprintf("%.1f× (%.0f ms; peer %.0f ms)", ratio, median(linkedMs), median(peerMs)), "2×", ratio <= 2},
		{measure: "edit to errors and marks", figure: fmt.Sprintf("%.0f ms", median(compiledMs))},
		{"download for a first compile and run", fmt.Sprintf("%.1f MB", seen.FirstBytes/1e6), "18 MB", seen.FirstBytes <= 18e6},
		{"toolchain downloaded on a later visit", fmt.Sprintf("%.0f bytes", seen.AgainBytes), "none", seen.AgainBytes == 0},
	}, flatness("edits", seen.Cycles)...)
}
