package engine

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// inEachLoop runs a test on b.Loop and on b.N. A pass of a model with an opNs of 1 takes a microsecond.
func inEachLoop(t *testing.T, models map[string]model, test func(*testing.T, *result.Run)) {
	t.Helper()
	for _, loopsToN := range []bool{false, true} {
		t.Run(fmt.Sprint("b.N=", loopsToN), func(t *testing.T) {
			for id, m := range models {
				m.loopsToN = loopsToN
				models[id] = m
			}
			test(t, simulate(models).mustRunCode(t, Job{}))
		})
	}
}

func TestARareCostIsCounted(t *testing.T) {
	for _, period := range []int{1000, 10_000, 100_000} {
		flushes := func(passes, before int) float64 {
			return float64(((before+passes)/period - before/period) * period * 300)
		}
		inEachLoop(t, map[string]model{"a": {opNs: 1}, "b": {opNs: 1, extraNs: flushes}}, func(t *testing.T, run *result.Run) {
			b := run.Variant("b")
			if near(t, fmt.Sprint("the ratio at a period of ", period), b.Ratio, 1.3, 0.04); b.Verdict != result.Slower {
				t.Errorf("at a period of %d, it is %s", period, b.Verdict)
			}
		})
	}
}

func TestAFunctionThatCannotPauseIsNeverCutIntoShortCalls(t *testing.T) {
	const period = 5500
	flushes := func(passes, _ int) float64 { return float64(passes / period * period * 5000) }
	run := simulate(map[string]model{"a": {opNs: 1}, "b": {opNs: 1, extraNs: flushes, loopsToN: true}}).mustRunCode(t, Job{Mode: result.Quick, BudgetMs: 5000})
	if b := run.Variant("b"); slices.Min(b.SamplesNs) < 3000 || b.Verdict != result.Slower {
		t.Errorf("it is %s, with the samples %v", b.Verdict, b.SamplesNs)
	}
}

func TestARareCostThatOnlyTheFirstStretchMetIsNotLost(t *testing.T) {
	for period := 100_000; period <= 250_000; period += 10_000 {
		flushes := func(passes, _ int) float64 { return float64(passes / period * period * 550) }
		s := simulate(map[string]model{"a": {opNs: 0.1}, "b": {opNs: 0.1, extraNs: flushes, loopsToN: true}})
		// Other programs take most of the first second.
		s.speed = func(clock time.Duration) float64 { return 1 + 3*float64(1-min(1, clock/time.Second)) }
		if b := s.mustRunCode(t, Job{Mode: result.Quick, BudgetMs: 8000}).Variant("b"); *b.Ratio < 3 {
			t.Errorf("at a period of %d, the samples are %.0f", period, b.SamplesNs)
		}
	}
}

func TestWhatMovesWithNGetsTheNOfGoTest(t *testing.T) {
	const capacity = 200_000
	evictions := func(passes, before int) float64 { return float64(max(0, min(passes, before+passes-capacity))) }
	cache := model{opNs: 1, extraNs: func(passes, before int) float64 { return 1000 * evictions(passes, before) }, allocs: evictions}
	inEachLoop(t, map[string]model{"a": cache, "b": cache}, func(t *testing.T, run *result.Run) {
		a, b := run.Variant("a"), run.Variant("b")
		for i := range a.Counts {
			if a.Counts[i].Iterations != b.Counts[i].Iterations {
				t.Errorf("the twins made %d and %d iterations", a.Counts[i].Iterations, b.Counts[i].Iterations)
			}
		}
		// go test would make 700,000 to a million.
		near(t, "the time", a.TimeNs, 1750, 0.05)
		near(t, "the allocations", a.AllocsPerOp, 0.75, 0.1)
		if b.Verdict != result.Same || a.LongestStretchNs < 1e9 {
			t.Errorf("got %s, after a stretch of %v", b.Verdict, time.Duration(a.LongestStretchNs))
		}
	})
}

func TestCountsAndLogsComeFromTheLongStretch(t *testing.T) {
	fills := func(passes, before int) float64 { return float64(max(0, min(passes, 2000-before))) }
	inEachLoop(t, map[string]model{"a": {opNs: 1, allocs: fills}}, func(t *testing.T, run *result.Run) {
		var n int
		a := run.Variant("a")
		if _, err := fmt.Sscanf(a.Output, "N=%d", &n); err != nil || n < 300_000 || *a.AllocsPerOp > 0.01 || a.Metrics["hits"] != 7 {
			t.Errorf("got %v allocations, the log %q and %v", *a.AllocsPerOp, a.Output, a.Metrics)
		}
		near(t, "the rate", new(a.Metrics["MB/s"]), 100, 0.02)
	})
}

func TestSteadyCodeIsNotLengthenedByAMachineThatChangesSpeed(t *testing.T) {
	s := simulate(threeVariants())
	s.speed = func(clock time.Duration) float64 { return 1 + float64(clock/(900*time.Millisecond)%2) }
	b := s.mustRunCode(t, Job{}).Variant("b")
	if near(t, "the ratio", b.Ratio, 1.2, 0.02); b.LongestStretchNs > 1e9 {
		t.Errorf("it had a stretch of %v", time.Duration(b.LongestStretchNs))
	}
}

func TestASmallBudgetSaysThatNWasTooSmall(t *testing.T) {
	grows := func(passes, before int) float64 { return 1000 * float64(max(0, min(passes, before+passes-150_000))) }
	run := simulate(map[string]model{"a": {opNs: 1, extraNs: grows}}).mustRunCode(t, Job{BudgetMs: 1200})
	wantWarnings(t, run.Variant("a").Warnings, result.DependsOnN)
}

func TestWhatPreparesABenchmarksDataRunsBeforeIt(t *testing.T) {
	s := simulate(map[string]model{"create": {opNs: 1}, "read": {opNs: 0.02, opNsAfterOthers: 0.3}, "unrelated": {opNs: 1}})
	near(t, "the time", s.mustRunCode(t, Job{}).Variant("read").TimeNs, 300, 0.02)
	for _, setup := range s.setups[len(s.setups)-3:] {
		if got, follows := setup.Predecessors["Benchmarkcreate"], setup.Variant == "Benchmarkread"; follows != (got >= 1_000_000) {
			t.Errorf("%s followed %d iterations", setup.Variant, got)
		}
	}
}

func TestOneNoisyRaceDoesNotMakeARowFollowOthers(t *testing.T) {
	// Its first runner is unlike its trial, and one of the first two copies is unlike the other.
	twoAreSlow := func(runner int) float64 { return float64(4 - 3*min(1, runner/2)) }
	s := simulate(map[string]model{"a": {opNs: 1}, "b": {opNs: 1, bias: twoAreSlow}})
	s.mustRunCode(t, Job{})
	if got := s.setups[len(s.setups)-1].Predecessors["Benchmarka"] + s.setups[len(s.setups)-2].Predecessors["Benchmarka"]; got > 1 {
		t.Errorf("b followed %d iterations of a", got)
	}
}

func TestCodeThatHoldsALockRunsByItself(t *testing.T) {
	run := simulate(map[string]model{"a": {opNs: 1, holdsLock: true}, "b": {opNs: 2, holdsLock: true}}).mustRunCode(t, Job{})
	near(t, "the ratio", run.Variant("b").Ratio, 2, 0.03)
	wantWarnings(t, slices.Concat(run.Variant("a").Warnings, run.Variant("b").Warnings), result.OneProcess)
}

func TestCodeThatUsesTheClockIsNeverPaused(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 1}, "b": {opNs: 1, benchmark: protocol.Benchmark{UsesClock: true}}})
	s.host.Machine.GOARCH = "amd64"
	s.onTurn = func(id string, turn protocol.Turn) {
		if !turn.Ends {
			t.Fatalf("%s was left in its loop", id)
		}
	}
	run := s.mustRunCode(t, Job{})
	wantWarnings(t, run.Variant("a").Warnings)
	wantWarnings(t, run.Variant("b").Warnings, result.WholeCalls)
}

func TestGoroutinesThatShareTheWorkAreNotPausedIfTheyHaveSeveralThreads(t *testing.T) {
	for cores, want := range map[int]bool{1: true, 2: false} {
		s := simulate(map[string]model{"a": {opNs: 1, benchmark: protocol.Benchmark{IsConcurrent: true}}, "b": {opNs: 1}})
		s.host.Machine.GOARCH, s.host.Machine.Cores = "amd64", cores
		var hasPaused atomic.Bool
		s.onTurn = func(_ string, turn protocol.Turn) { hasPaused.CompareAndSwap(false, !turn.Ends) }
		if s.mustRunCode(t, Job{}); hasPaused.Load() != want {
			t.Errorf("with %d cores, a row was paused: %t", cores, !want)
		}
	}
}

func TestTheEmptyLoopIsOfTheSameKind(t *testing.T) {
	run := simulate(map[string]model{"loop": {opNs: 0.004}, "n": {opNs: 0.004, loopsToN: true}}).mustRunCode(t, Job{Mode: result.Quick})
	wantWarnings(t, run.Variant("loop").Warnings, result.EmptyLoop)
	wantWarnings(t, run.Variant("n").Warnings)
}
