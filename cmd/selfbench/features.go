package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"benchpad/internal/result"
)

// A use is one feature, timed once through one interface. web/tools/features.spec.ts sends those of the browser.
type use struct {
	Feature, Interface string
	TookNs, Bytes      float64
	DownloadingNs      float64
	Spent              result.Spent
}

// features times each one on a usual input and on ten times that, and shows where the time goes. The short form has only the first.
func features() (findings []finding) {
	var bySize [2][]use
	// Nothing is charged for an empty build cache.
	useCommand(newInputs(1), true)
	for at, scale := range []int{1, 10}[:trials(2, 1)] {
		in := newInputs(scale)
		bySize[at] = useCommand(in, false)
		var seen []use
		check(json.Unmarshal(playwright("tools/features", "BENCH_INPUTS="+in.folder), &seen))
		bySize[at] = append(bySize[at], seen...)
		check(os.RemoveAll(in.folder))
	}
	table := tabwriter.NewWriter(os.Stderr, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "feature\tthrough\tinput\tseconds\tdownloading\tbuilding\tstarting\twarming\tmeasuring\tthe rest\tMB\t")
	for _, small := range bySize[0] {
		fmt.Fprintln(table, small.row("1×"))
		at := slices.IndexFunc(bySize[1], func(u use) bool { return u.Feature == small.Feature && u.Interface == small.Interface })
		if at < 0 {
			continue
		}
		large := bySize[1][at]
		fmt.Fprintln(table, large.row("10×"))
		slower, larger := large.TookNs/small.TookNs, large.Bytes/max(1, small.Bytes)
		findings = append(findings, finding{
			fmt.Sprintf("%s through %s, at ten times the input", small.Feature, small.Interface),
			fmt.Sprintf("%.1f× the time, %.1f× the memory", slower, larger), "12×", max(slower, larger) <= 12,
		})
	}
	check(table.Flush())
	return append(findings, finding{measure: "features timed", figure: fmt.Sprint(len(bySize[0]))})
}

// row leaves drawing to the rest, which for a feature that measures nothing is all its own work.
func (u use) row(size string) string {
	row, restNs := fmt.Sprintf("%s\t%s\t%s\t%.2f\t", u.Feature, u.Interface, size, u.TookNs/1e9), u.TookNs
	for _, ns := range []float64{u.DownloadingNs, u.Spent.BuildingNs, u.Spent.StartingNs, u.Spent.WarmingNs, u.Spent.TurnsNs} {
		row, restNs = row+fmt.Sprintf("%.2f\t", ns/1e9), restNs-ns
	}
	return row + fmt.Sprintf("%.2f\t%.0f\t", max(0, restNs)/1e9, u.Bytes/1e6)
}

// useCommand also leaves a result, a link and a demo among the inputs, for the page.
func useCommand(in inputs, isOnlyToBuild bool) (uses []use) {
	through := func(feature, how string, args ...string) []byte {
		cmd, start := exec.Command(must(filepath.Abs("bin/benchpad")), args...), time.Now()
		cmd.Dir = in.folder
		printed := outputOf(cmd)
		one := use{Feature: feature, Interface: how, TookNs: float64(time.Since(start)), Bytes: peakBytes(cmd.ProcessState)}
		var document result.Document
		if (args[0] == "run" || args[0] == "bisect") && json.Unmarshal(printed, &document) == nil {
			one.Spent = document.Spent
		}
		uses = append(uses, one)
		return printed
	}
	const command, chromium = "the command", "--browser"
	run := func(feature, how, args string) []byte {
		if isOnlyToBuild {
			args += " --budget 1ms"
		}
		return through(feature, how, strings.Fields("run --format json "+args)...)
	}
	ran := run("run", command, "code/code_test.go")
	run("run", chromium, "code/code_test.go --browser chromium")
	run("profile", command, "code/code_test.go --profile")
	if isOnlyToBuild {
		through("assembly", command, "export", "code/code_test.go", "-o", "listed", "--code", "--assembly")
		check(os.RemoveAll(in.folder))
		return nil
	}
	run("sweep", command, "swept/swept_test.go --sweep size="+in.sizes)
	run("before and after", command, "./code --against "+in.good)
	through("bisect", command, "bisect", "./code", "--good", in.good, "--bench", "Hash$", "--format", "json")
	in.write("result.json", string(ran))
	in.write("results.json", string(in.copiesOf(ran)))
	through("import", command, "compare", "bench.txt")
	through("compare", command, "compare", "results.json")
	link := strings.TrimSpace(string(through("link", command, "link", "result.json", "--site", "https://example.test/")))
	in.write("link.txt", link)
	through("opening a link", command, "compare", link)
	through("assembly", command, "export", "code/code_test.go", "-o", "listed", "--code", "--assembly")
	through("export", command, "export", "code/code_test.go", "-o", "demo", "--result", "result.json")
	if in.scale == 1 {
		run("a question", command, "slice-or-map")
		through("completion", command, "__complete", "run", "")
	}
	return uses
}
