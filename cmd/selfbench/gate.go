package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
)

func (r repository) gate(flags ...string) (analysis.Changes, time.Duration) {
	changes, took := changesOf(string(r)+"/...", append([]string{"--against", "HEAD", "--fail-on-slower", "5%"}, flags...)...)
	log.Printf("    %v %.0f s: %s", flags, took.Seconds(), changes.GateAnswer())
	for _, row := range changes.Rows {
		for _, side := range row.Sides() {
			if side.Error != "" {
				log.Printf("      %s: %s", row.Name, side.Error)
			}
		}
	}
	return changes, took
}

func ruled(changes analysis.Changes, ruling result.Ruling) []analysis.ChangedRow {
	return changes.Where(func(row analysis.ChangedRow) bool { return row.Gate == ruling })
}

// gateMisses counts rows and not runs: each row that passes would have let a gate of that one benchmark through.
func gateMisses(bool) []finding {
	steady, _ := ordinaryModule([]benchmarkCopy{{"Plus10", "20"}})
	defer os.RemoveAll(string(steady))
	uneven := newRepository(func(folder string) { writeUneven(folder, false, targets[0]) })
	defer os.RemoveAll(string(uneven))
	var rows, passed, ofDefault, failed int
	for trial := range trials(3, 1) {
		steady.change(trial, func() { writeWorkloadsIn(string(steady), []benchmarkCopy{{"Plus10", "22"}}) })
		uneven.change(trial, func() { writeUneven(string(uneven), true, targets[0]) })
		for r, count := range map[repository]int{steady: 9, uneven: 20} {
			// The third is the least in which a row can pass.
			for _, each := range []time.Duration{time.Millisecond, 300 * time.Millisecond, 1800 * time.Millisecond, 0} {
				var flags []string
				if each > 0 {
					flags = []string{"--budget", fmt.Sprint(each * time.Duration(count))}
				}
				changes, _ := r.gate(flags...)
				rows, passed = rows+len(changes.Rows), passed+len(ruled(changes, result.Passed))
				for _, row := range ruled(changes, result.Passed) {
					log.Printf("      passed: %s, %s", row.Name, analysis.SizeOf(*row.Change))
				}
				if each == 0 {
					ofDefault, failed = ofDefault+len(changes.Rows), failed+len(ruled(changes, result.Failed))
				}
			}
		}
	}
	return []finding{
		share("regressions of 10% or more that a 5% gate passes", passed, rows, true, 0),
		{measure: "those that it fails at the default budget", figure: fmt.Sprintf("%d of %d", failed, ofDefault)},
	}
}

// gateAlarms has 50 benchmarks, and changes that do nothing but move their code.
func gateAlarms(isBusy bool) []finding {
	var copies []benchmarkCopy
	for units := range 6 {
		copies = append(copies, benchmarkCopy{fmt.Sprint("Of", units), fmt.Sprint(5 + 5*units)})
	}
	r, _ := ordinaryModule(copies)
	defer os.RemoveAll(string(r))
	// Each copy of this workload takes as long as seven of another, so it keeps two of its six.
	repository(filepath.Join(string(r), "garbage")).editEach(func(source string) string {
		kept, _, _ := strings.Cut(source, "func Benchmark"+copies[2].name)
		return kept
	})
	r.commit("fifty")
	rulings, runs, took := map[result.Ruling]int{}, cmp.Or(*givenTrials, trials(20, 3)), time.Duration(0)
	for trial := range runs {
		r.change(1+trial%2, func() {})
		changes, spent := r.gate("--all")
		rulings[changes.Ruling()]++
		took += spent
	}
	return []finding{
		share("gates that exit 3 for no cause", rulings[result.Failed], runs, true, 5),
		share("gates that exit 4", rulings[result.Open], runs, true, map[bool]int{false: 5, true: 20}[isBusy]),
		{measure: "their mean time", figure: fmt.Sprintf("%.0f s", took.Seconds()/float64(runs))},
	}
}

// gateSpeed has 30 packages of two benchmarks. Each of nine kinds of package is changed in turn, and then all are.
func gateSpeed() []finding {
	var packages []string
	r := newRepository(func(folder string) {
		check(os.WriteFile(filepath.Join(folder, "go.mod"), []byte("module thirty\n\ngo 1.26\n"), 0o644))
		for set := range 4 {
			for _, w := range writeWorkloadsIn(filepath.Join(folder, fmt.Sprint("set", set)), []benchmarkCopy{{"Small", "5"}, {"Large", "20"}}) {
				if packages = append(packages, filepath.Dir(w.path)); len(packages) > 30 {
					check(os.RemoveAll(filepath.Dir(w.path)))
				}
			}
		}
	})
	defer os.RemoveAll(string(r))
	// Neither side is charged for an empty build cache.
	r.against("--budget", "1ms", "--mode", "quick")
	const kinds = 9
	var ofOne time.Duration
	for _, pkg := range packages[:kinds] {
		r.git("checkout", "-q", ".")
		repository(pkg).editEach(nothingChanges[1])
		_, took := r.gate()
		ofOne += took / kinds
	}
	r.change(1, func() {})
	changes, ofAll := r.gate()
	if slices.ContainsFunc(changes.Rows, func(row analysis.ChangedRow) bool { return row.Change == nil }) {
		check(fmt.Errorf("a benchmark was left out: %s", strings.TrimSpace(changes.Answer())))
	}
	peer := r.peer(targets[0], packages[:10], "Large", 6).seconds
	sooner := func(measure string, took time.Duration, target float64) finding {
		ratio := peer / took.Seconds()
		return finding{measure, fmt.Sprintf("%.0f× (%.1f s; peer %.0f s)", ratio, took.Seconds(), peer), fmt.Sprintf("%.0f×", target), ratio >= target}
	}
	return []finding{sooner("a gate on one package of 30, sooner than the peer", ofOne, 100), sooner("the same on all 30", ofAll, 12)}
}
