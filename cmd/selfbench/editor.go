package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// timeEdits returns the peer's median time for an edit of a file, from before and after the page's turn.
func timeEdits(path, text string, peer, page func()) float64 {
	var peerMs []float64
	timePeer := func() {
		for range 8 {
			check(os.WriteFile(path, []byte(strings.Replace(text, "edit = 0", fmt.Sprint("edit = ", time.Now().UnixMilli()), 1)), 0o644))
			start := time.Now()
			peer()
			peerMs = append(peerMs, float64(time.Since(start).Milliseconds()))
		}
		check(os.WriteFile(path, []byte(text), 0o644))
	}
	timePeer()
	page()
	timePeer()
	return median(peerMs)
}

func overPeer(measure string, ownMs, peerMs, target float64) finding {
	return finding{measure, fmt.Sprintf("%.2f× (%.0f ms; peer %.0f ms)", ownMs/peerMs, ownMs, peerMs), fmt.Sprint(target, "×"), ownMs <= target*peerMs}
}

// edits is what web/tools/editor.spec.ts measures, in the real page.
type edits struct {
	FirstBytes, AgainBytes, HelpBytes float64
	// AfterPauseMs has the times from Run to the first timed iteration, some seconds after an edit.
	AfterPauseMs []float64
	Cycles       []cycle
}

// followEdits takes a test file, and the go.mod and go.sum beside it if it has those.
func followEdits(files map[string]string, cycles int, measure string, target float64) (seen edits, _ []finding) {
	folder := must(os.MkdirTemp("", "selfbench"))
	defer os.RemoveAll(folder)
	for name, text := range files {
		check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	path := filepath.Join(folder, "edited_test.go")
	peerMs := timeEdits(path, files["edited_test.go"], func() { compileTest(folder) }, func() {
		check(json.Unmarshal(playwright("tools/editor", "BENCH_SOURCE="+path, fmt.Sprint("BENCH_CYCLES=", cycles)), &seen))
	})
	var linkedMs []float64
	for _, c := range seen.Cycles {
		linkedMs = append(linkedMs, c.LinkedMs)
	}
	return seen, []finding{
		overPeer(measure, median(linkedMs), peerMs, target),
		overPeer("after a pause, from Run to the first timed iteration, over the same", median(seen.AfterPauseMs), peerMs, 1),
	}
}

func editor() []finding {
	seen, alone := followEdits(map[string]string{"edited_test.go": edited, "go.mod": "module edited\n\ngo 1.26\n"}, trials(30, 8), "edit to linked program, over go test -c", 1.5)
	return slices.Concat(alone, []finding{
		{"download for a first compile and run", fmt.Sprintf("%.2f MB", seen.FirstBytes/1e6), "10 MB", seen.FirstBytes <= 10e6},
		{measure: "download for help while typing, besides", figure: fmt.Sprintf("%.1f MB", seen.HelpBytes/1e6)},
		{"toolchain downloaded on a later visit", fmt.Sprintf("%.0f bytes", seen.AgainBytes), "none", seen.AgainBytes == 0},
	}, flatness("edits", seen.Cycles))
}

func editorWithModules() []finding {
	example := func(name string) string {
		return string(must(os.ReadFile("web/src/editing/examples/json/" + name + ".txt")))
	}
	_, withModules := followEdits(map[string]string{
		"edited_test.go": example("json_test.go") + "\nconst edit = 0\n", "go.mod": example("go.mod"), "go.sum": example("go.sum"),
	}, trials(10, 4), "edit to linked program with two modules cached, over go test -c", 1.5)
	return withModules
}
