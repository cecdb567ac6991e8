package main

import (
	"fmt"
	"log"
	"math"
	"regexp"
	"slices"

	"benchpad/internal/analysis"
	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

// A truth is what long runs of go test say of one benchmark in two versions.
type truth struct {
	// ratios has the new version's time over the old one's, for each pair of runs.
	ratios []float64
	// runs has the readings of the old version, and of the new.
	runs [2][]reading
}

func (t truth) ratio() float64 { return median(t.ratios) }

// standardError is that of the ratio, on the log scale.
func (t truth) standardError() float64 {
	var logs []float64
	for _, ratio := range t.ratios {
		logs = append(logs, math.Log(ratio))
	}
	return stats.StdDev(logs) / math.Sqrt(float64(len(logs)))
}

func (t truth) figures(side int, unit string) (figures []float64) {
	for _, run := range t.runs[side] {
		figures = append(figures, run[unit])
	}
	return figures
}

// truths has go test's on a quiet machine and, if it was needed, on a busy one. Load changes what some code does:
// a collector with no spare core takes longer. So on a busy machine, any figure from the one to the other is right.
type truths []truth

// agrees reports whether a figure is within 10% of go test's, or within the spread of its runs.
// go test rounds counts down, which slack allows for.
func (all truths) agrees(figure float64, runsOf func(truth) []float64, slack float64) bool {
	low, high := math.Inf(1), 0.0
	for _, t := range all {
		runs := runsOf(t)
		low, high = min(low, 0.9*median(runs), slices.Min(runs)), max(high, 1.1*median(runs), slices.Max(runs))
	}
	return low <= figure && figure <= high+slack
}

// areHeldBy allows for the truth being known only to within its standard error.
func (all truths) areHeldBy(low, high float64) bool {
	return slices.ContainsFunc(all, func(t truth) bool { return low <= t.ratio()*math.Exp(t.standardError()) }) &&
		slices.ContainsFunc(all, func(t truth) bool { return high >= t.ratio()/math.Exp(t.standardError()) })
}

// faultsOf names the figures of a row that go test does not bear out.
func (all truths) faultsOf(row analysis.ChangedRow) (faults []string) {
	c := row.Change
	if !all.agrees(c.Ratio, func(t truth) []float64 { return t.ratios }, 0) {
		faults = append(faults, wrongRatio)
	}
	for side, v := range []*result.Variant{row.Before, row.Variant} {
		for unit, figure := range map[string]float64{"allocs/op": *v.AllocsPerOp, "B/op": *v.BytesPerOp} {
			if !all.agrees(figure, func(t truth) []float64 { return t.figures(side, unit) }, 1) {
				faults = append(faults, wrongCount, fmt.Sprintf("(%.1f %s, go test %v)", figure, unit, all[0].figures(side, unit)))
			}
		}
	}
	if !all.areHeldBy(*c.RatioLow, *c.RatioHigh) {
		faults = append(faults, wrongInterval)
	}
	return faults
}

const wrongRatio, wrongCount, wrongInterval = "RATIO", "ALLOCATIONS", "INTERVAL"

// A witness is the truth on a quiet machine, and the way to find it anew.
type witness struct {
	quiet truth
	find  func() truth
}

// quietTruths lets a busy section use what the quiet one has just found.
var quietTruths = map[[2]string]truth{}

func newWitness(in target, binaries [2][]string, folder, id string) witness {
	find := func() truth { return findTruth(in, binaries, folder, id) }
	key := [2]string{in.name, id}
	if _, isKnown := quietTruths[key]; !isKnown {
		quietTruths[key] = find()
	}
	return witness{quietTruths[key], find}
}

// compileLayouts gives the runs of go test several binaries. With one, the luck of a loop's address would pass for a change of 20%.
func compileLayouts(name, folder string, env ...string) (binaries []string) {
	for layout := range trials(8, 4) {
		binaries = append(binaries, compileTestAs(fmt.Sprint("selfbench/", name, "-", layout), folder, layout, env...))
	}
	return binaries
}

// findTruth runs the two test binaries in turn until their ratio is steady: one run can be 30% off.
func findTruth(in target, binaries [2][]string, folder, id string) (t truth) {
	const steady = 0.02
	pattern := "-test.bench=^Benchmark" + regexp.QuoteMeta(id) + "$"
	for len(t.ratios) < 4 || len(t.ratios) < trials(16, 10) && t.standardError() > steady {
		var pair [2]reading
		// Each goes first in turn.
		for _, side := range []int{len(t.ratios) % 2, 1 - len(t.ratios)%2} {
			printed, _ := in.runTest(binaries[side][len(t.ratios)%len(binaries[side])], folder, "-test.run=^$", "-test.benchmem", pattern)
			pair[side] = readingsOf(printed)[id][0]
			t.runs[side] = append(t.runs[side], pair[side])
		}
		t.ratios = append(t.ratios, pair[1]["sec/op"]/pair[0]["sec/op"])
	}
	log.Printf("    %-32s go test: %.3f, of %.2f", id, t.ratio(), t.ratios)
	return t
}
