package main

import (
	"embed"
	"fmt"
	"io/fs"
	"log"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
)

// Each file has one benchmark of a kind that people paste. It is written out three times, so that
// each copy is compiled by itself: Base and Twin do 20 units of work in an iteration, and Plus5 does 21.
//
//go:embed ordinary/*.go.txt
var ordinaryFiles embed.FS

// A benchmarkCopy is a workload's benchmark under one name, with so many units of work.
type benchmarkCopy struct{ name, units string }

var ordinaryCopies = []benchmarkCopy{{"Base", "20"}, {"Twin", "20"}, {"Plus5", "21"}}

// A workload is one of those files, ready to run.
type workload struct{ kind, path string }

func writeWorkloads() (workloads []workload, remove func()) {
	folder := must(os.MkdirTemp("", "selfbench"))
	return writeWorkloadsIn(folder, ordinaryCopies), func() { os.RemoveAll(folder) }
}

// writeWorkloadsIn gives each a folder of its own.
func writeWorkloadsIn(folder string, copies []benchmarkCopy) (workloads []workload) {
	for _, name := range must(fs.Glob(ordinaryFiles, "ordinary/*")) {
		shared, body, _ := strings.Cut(string(must(ordinaryFiles.ReadFile(name))), "func BenchmarkNAME")
		source := []byte(shared)
		for _, each := range copies {
			source = fmt.Appendln(source, "func Benchmark"+each.name+strings.ReplaceAll(body, "UNITS", each.units))
		}
		kind := strings.TrimSuffix(path.Base(name), ".go.txt")
		w := workload{kind, filepath.Join(folder, kind, kind+"_test.go")}
		check(os.MkdirAll(filepath.Dir(w.path), 0o755))
		check(os.WriteFile(w.path, source, 0o644))
		workloads = append(workloads, w)
	}
	return workloads
}

// A score counts verdicts over every workload and run.
type score struct{ runs, falseAlarms, unsure, found, backwards int }

func (s *score) add(twin, planted result.Verdict) {
	count := func(total *int, conditions ...bool) {
		for _, holds := range conditions {
			if holds {
				*total++
			}
		}
	}
	s.runs++
	count(&s.falseAlarms, twin.IsDifference())
	count(&s.unsure, twin == result.Unsure, planted == result.Unsure)
	count(&s.found, planted == result.Slower)
	count(&s.backwards, planted == result.Faster)
}

func (s *score) addRun(kind string, run *result.Run, seconds float64) {
	twin, planted := run.Variant("Twin"), run.Variant("Plus5")
	s.add(twin.Verdict, planted.Verdict)
	log.Printf("    %-10s %4.1f s, %2d sets: twin %.3f %-6s planted %.3f %s",
		kind, seconds, len(run.Groups), *twin.Ratio, twin.Verdict, *planted.Ratio, planted.Verdict)
}

func (s *score) findings(where string) []finding {
	return []finding{
		share(where+": twins called different", s.falseAlarms, s.runs, true, 1),
		share(where+": rows left unsure", s.unsure, 2*s.runs, true, 10),
		share(where+": 5% found", s.found, s.runs, false, 90),
		share(where+": 5% found backwards", s.backwards, s.runs, true, 0),
	}
}

// ordinary is the yardstick in one place, with the machine quiet or busy.
func ordinary(t target, isBusy bool) func() []finding {
	return func() []finding {
		workloads, remove := writeWorkloads()
		defer remove()
		where := "ordinary code " + t.name
		for _, w := range workloads {
			// Neither side is charged for an empty build cache.
			compileTest(w.path, t.env...)
			output(nil, "bin/benchpad-probes", append([]string{"run", w.path, "--bench", "Base", "--budget", "1ms"}, t.flags...)...)
		}
		if isBusy {
			where += ", busy"
			defer occupyEveryCore()()
		}
		y := yardstick{target: t}
		for _, w := range workloads {
			y.measure(w)
		}
		return y.findings(where)
	}
}

type yardstick struct {
	target
	ours, peer score
	// The times are those of all our runs, of go test -count=10 for as many, and of the peer's runs in equal time.
	seconds, longSeconds, peerSeconds float64
	// allocating has our time over go test's, for each run of a workload that allocates.
	allocating []float64
}

func (y *yardstick) measure(w workload) {
	// Our runs come both before the long one and after it, since a shared machine drifts.
	var runs []*result.Run
	var sustainedNs float64
	var long time.Duration
	count := trials(3, 1)
	for trial := range count {
		start := time.Now()
		run := benchpad(w.path, y.flags...)
		took := time.Since(start).Seconds()
		y.ours.addRun(w.kind, run, took)
		runs, y.seconds = append(runs, run), y.seconds+took
		if trial == 0 {
			y.racePeer(w, run.ElapsedNs)
		}
		if trial == (count-1)/2 {
			// The three take equally long, so one stands for all. The short form makes a fifth of the readings.
			readings := trials(10, 2)
			printed, took := y.goTest(w.path, "-test.bench=Base", fmt.Sprint("-test.count=", readings))
			sustainedNs, long = median(samplesByName(printed)["Base"]), took*time.Duration(len(ordinaryCopies)*10/readings)
		}
	}
	for _, run := range runs {
		y.longSeconds += long.Seconds()
		if base := run.Variant("Base"); *base.BytesPerOp > 0 {
			y.allocating = append(y.allocating, *base.MedianNs/sustainedNs)
			log.Printf("    %-10s %.2f of go test's time", w.kind, *base.MedianNs/sustainedNs)
		}
	}
}

// racePeer gives go test -count=10 the time that we took, and judges as benchstat does.
func (y *yardstick) racePeer(w workload, elapsedNs float64) {
	// Finding N takes go test about a quarter of its time.
	const count, timedShare = 10, 0.75
	benchtime := time.Duration(timedShare * elapsedNs / float64(count*len(ordinaryCopies)))
	printed, took := y.goTest(w.path, "-test.bench=.", fmt.Sprint("-test.count=", count), "-test.benchtime="+benchtime.String())
	samples := samplesByName(printed)
	y.peer.add(benchstatVerdict(samples["Twin"], samples["Base"]), benchstatVerdict(samples["Plus5"], samples["Base"]))
	y.peerSeconds += took.Seconds()
}

func benchstatVerdict(samples, baseline []float64) result.Verdict {
	switch {
	case stats.PValue(samples, baseline) >= 0.05:
		return result.Unsure
	case median(samples) > median(baseline):
		return result.Slower
	}
	return result.Faster
}

func (y *yardstick) findings(where string) []finding {
	runs, speedUp := float64(y.ours.runs), y.longSeconds/y.seconds
	within := len(slices.DeleteFunc(slices.Clone(y.allocating), func(ratio float64) bool { return math.Abs(ratio-1) > 0.1 }))
	return append(y.ours.findings(where),
		finding{
			where + ": allocating, over a sustained go test",
			fmt.Sprintf("%.2f to %.2f, median %.2f; %d of %d within 10%%",
				slices.Min(y.allocating), slices.Max(y.allocating), median(y.allocating), within, len(y.allocating)),
			"within 10%", within == len(y.allocating),
		},
		finding{
			where + ": sooner than go test -count=10",
			fmt.Sprintf("%.1f× (%.1f s; peer %.0f s)", speedUp, y.seconds/runs, y.longSeconds/runs), "8×", speedUp >= 8,
		},
		finding{
			measure: where + ": go test and benchstat in the same time",
			figure: fmt.Sprintf("of %d runs of %.1f s: %d false alarms, 5%% found %d, backwards %d",
				y.peer.runs, y.peerSeconds/float64(y.peer.runs), y.peer.falseAlarms, y.peer.found, y.peer.backwards),
		},
	)
}
