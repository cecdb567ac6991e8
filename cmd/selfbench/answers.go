package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"benchpad/internal/result"
)

// newEdit is a number that no build cache has seen.
func newEdit() int { return int(time.Now().UnixMicro() % 1e9) }

// answers times the whole command after an edit: on pairs that are far apart, and on fifteen rows within 5% of each other.
func answers() (findings []finding) {
	in := inputs{folder: must(os.MkdirTemp("", "selfbench"))}
	defer os.RemoveAll(in.folder)
	var near [][2]string
	for at := range 15 {
		near = append(near, [2]string{fmt.Sprint("Row", at), fmt.Sprintf("sink += int(adler32.Checksum(data[:%d]))", 1600+6*(at*7%15))})
	}
	pairs := [][][2]string{calls[0:2], calls[8:10], calls[12:14], calls[14:16]}
	for _, c := range []struct {
		name    string
		files   [][][2]string
		targets [2]float64
	}{
		{"two clearly different benchmarks", pairs, [2]float64{20, 8}},
		{"fifteen rows within 5%", slices.Repeat([][][2]string{near}, trials(3, 1)), [2]float64{15, 8}},
	} {
		for at, t := range targets {
			var ratios []float64
			var rows, unsure int
			for _, file := range c.files {
				ratio, run := soonerAfterAnEdit(in, t, file)
				ratios, rows = append(ratios, ratio), rows+len(run.Variants)-1
				unsure += len(slices.DeleteFunc(run.Variants, func(v result.Variant) bool { return v.Verdict != result.Unsure }))
			}
			findings = append(findings, finding{
				c.name + " " + t.name + ", sooner than go test -count=10",
				fmt.Sprintf("%.1f× to %.1f×; %d of %d unsure", slices.Min(ratios), slices.Max(ratios), unsure, rows),
				fmt.Sprint(c.targets[at], "×"), slices.Min(ratios) >= c.targets[at],
			})
		}
	}
	return findings
}

func soonerAfterAnEdit(in inputs, t target, file [][2]string) (float64, *result.Run) {
	const name, count = "code_test.go", 10
	path := in.folder + "/" + name
	// Neither side is charged for an empty build cache.
	in.write(name, benchmarksOf(file, 100, 0))
	compileTest(path, t.env...)
	benchpad(path+" --budget 1ms --bench "+file[0][0]+"$", t.flags...)

	in.write(name, benchmarksOf(file, 100, newEdit()))
	start := time.Now()
	binary := compileTest(path, t.env...)
	peer := time.Since(start)
	// Each count takes as long as the first.
	_, once := t.runTest(binary, ".", "-test.bench=.")
	peer += count * once

	in.write(name, benchmarksOf(file, 100, newEdit()))
	start = time.Now()
	run := benchpad(path, t.flags...)
	took := time.Since(start)
	log.Printf("    %s: %.1f s, %d rounds; peer %.0f s: %s", t.name, took.Seconds(), len(run.Groups), peer.Seconds(), run.Answer)
	return peer.Seconds() / took.Seconds(), run
}
