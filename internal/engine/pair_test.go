package engine

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"benchpad/internal/analysis/arrange"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// simulatePairs has models that take as many microseconds an iteration as their opNs.
func simulatePairs(before, after map[string]model) *simulation {
	s := simulate(after)
	s.oldModels, s.startNs, s.runnerNoise, s.host.Machine.GOARCH = before, 1e7, 0.012, "amd64"
	return s
}

func (s *simulation) mustPair(ctx context.Context, t *testing.T, job Job) *result.Run {
	t.Helper()
	if job.Code = Benchmarks; job.Builds == nil {
		job.Builds = make([]Build, 2)
	}
	document, err := Measure(ctx, s.host, job)
	if err == nil {
		err = document.Validate()
	}
	if err != nil || s.open != 0 {
		t.Fatalf("got %v, with %d runners left", err, s.open)
	}
	return &document.Runs[0]
}

func allocating(allocs float64) model {
	return model{opNs: 10, allocs: func(passes, _ int) float64 { return allocs * float64(passes) }}
}

func TestEachBenchmarkIsPairedWithItsOldVersion(t *testing.T) {
	broken := model{opNs: 10, benchmark: protocol.Benchmark{Failure: "boom"}}
	s := simulatePairs(
		map[string]model{"Same": {opNs: 500}, "Up": {opNs: 10}, "Down": {opNs: 20}, "Gone": {opNs: 7}, "Heap": allocating(1000), "Broke": {opNs: 10}, "Mended": broken},
		map[string]model{"Same": {opNs: 500}, "Up": {opNs: 11}, "Down": {opNs: 2}, "New": {opNs: 9}, "Heap": allocating(1001), "Broke": broken, "Mended": {opNs: 10}},
	)
	run := s.mustPair(t.Context(), t, Job{
		Builds: []Build{{Clues: map[string]arrange.Clue{"Down": {Digest: "a"}}}, {Clues: map[string]arrange.Clue{"Down": {Digest: "b"}}}},
	})
	for id, want := range map[string]result.Outcome{
		"Same": result.Unchanged, "Up": result.GotSlower, "Down": result.GotFaster, "Gone": result.WasRemoved,
		"New": result.WasAdded, "Heap": result.AllocatesMore, "Broke": result.Fails, "Mended": result.FailedBefore,
	} {
		if row := run.Variant(id); row.Outcome != want || row.Ratio != nil || row.CodeChanged != (id == "Down") {
			t.Errorf("%s is %+v, want %s", id, row.Versions, want)
		}
	}
	near(t, "the change", &run.Variant("Up").Change.Ratio, 1.1, 0.02)
	near(t, "the old time", run.Variant("Gone").Before.TimeNs, 7000, 0.05)
	near(t, "the end of the allocations' interval", run.Variant("Heap").Change.Allocs.Low, 1, 0)
	if !strings.HasPrefix(run.Answer, "In native Go, Broke fails; Up is slower (+") || s.peak != 4 {
		t.Errorf("with %d runners at once: %s", s.peak, run.Answer)
	}
}

func TestOneUnluckyLayoutIsNoChange(t *testing.T) {
	unlucky := model{opNs: 10, bias: func(runner int) float64 { return map[bool]float64{true: 1.2, false: 1}[runner == 0] }}
	s := simulatePairs(map[string]model{"A": {opNs: 10}}, map[string]model{"A": unlucky})
	if change := s.mustPair(t.Context(), t, Job{}).Variant("A").Change; change.Verdict.IsDifference() {
		t.Errorf("got %+v", change)
	}
}

func TestManyPairsRaiseNoFalseAlarmAndMissNoChange(t *testing.T) {
	before, after := map[string]model{}, map[string]model{}
	for i := range 120 {
		id := fmt.Sprintf("%c%d", 'A'+i%26, i)
		after[id] = model{opNs: 100 + 5*float64(i%4/3)}
		before[id] = model{opNs: 100, bias: func(runner int) float64 { return 1 + 0.02*float64((i*7+runner*runner)%5-2)/2 }}
	}
	alarms, found := 0, 0
	for _, row := range simulatePairs(before, after).mustPair(t.Context(), t, Job{}).Variants {
		if isPlanted := after[row.ID].opNs > 100; isPlanted && row.Change.Verdict == result.Slower {
			found++
		} else if row.Change.Verdict.IsDifference() {
			alarms++
		}
	}
	if alarms > 0 || found < 27 {
		t.Errorf("%d false alarms in 90 rows, and %d of 30 changes found", alarms, found)
	}
}

func TestABenchmarkThatHasBecomeVerySlowGetsAVerdict(t *testing.T) {
	s := simulatePairs(map[string]model{"A": {opNs: 1e4}}, map[string]model{"A": {opNs: 2e6}})
	if row := s.mustPair(t.Context(), t, Job{}).Variant("A"); row.Outcome != result.GotSlower {
		t.Errorf("got %+v, %v", row.Change, row.Warnings)
	}
}

func TestAStoppedRunKeepsItsPairsAndCanBeExtended(t *testing.T) {
	s := simulatePairs(map[string]model{"A": {opNs: 10}, "B": {opNs: 10}}, map[string]model{"A": {opNs: 20}, "B": {opNs: 20}})
	ctx, stop := context.WithCancel(t.Context())
	s.onTurn = func(id string, _ protocol.Turn) {
		if id == "B" {
			stop()
		}
	}
	stopped := s.mustPair(ctx, t, Job{})
	if a := stopped.Variant("A"); !stopped.Partial || a.Outcome != result.GotSlower || stopped.Variant("B").Outcome != result.WasNotReached {
		t.Fatalf("got %s", stopped.Answer)
	}
	s.onTurn = nil
	run := s.mustPair(t.Context(), t, Job{Earlier: []result.Run{*stopped}})
	a, was := run.Variant("A"), stopped.Variant("A")
	if run.Partial || a.Outcome != result.GotSlower || run.Variant("B").Outcome != result.GotSlower ||
		len(a.SamplesNs) <= len(was.SamplesNs) || a.Before.SamplesNs[0] != was.Before.SamplesNs[0] {
		t.Errorf("got %s", run.Answer)
	}
}

func TestPairsKeepToABudget(t *testing.T) {
	s := simulatePairs(map[string]model{"A": {opNs: 10}, "B": {opNs: 10}}, map[string]model{"A": {opNs: 20}, "B": {opNs: 20}})
	run := s.mustPair(t.Context(), t, Job{BudgetMs: 2000, Precision: 0.001})
	if s.clock.Seconds() > 2.2 || run.Variant("B").Outcome != result.GotSlower {
		t.Errorf("after %v: %s", s.clock, run.Answer)
	}
}
