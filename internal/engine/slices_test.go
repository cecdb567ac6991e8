package engine

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
)

// lastSliceNs is the length of a variant's slices by the end of a run.
func lastSliceNs(s *simulation, id string) *float64 {
	ns := new(float64)
	s.onBatch = func(of string, batch protocol.Batch) {
		if of == id {
			*ns = float64(batch.Passes) * simulatedOps * s.models[id].opNs
		}
	}
	return ns
}

func TestSlicesAreAsShortAsTheTimerAllows(t *testing.T) {
	for stepNs, wantNs := range map[float64]float64{30: 0.32e6, 5000: 0.32e6, 1e5: 5.3e6, 1e6: 53e6} {
		s := simulate(threeVariants())
		s.timerStepNs = stepNs
		sliceNs := lastSliceNs(s, "a")
		run := s.mustRun(t, Job{})
		near(t, "a slice", sliceNs, wantNs, 0.2)
		near(t, "the ratio", run.Variant("b").Ratio, 1.2, 0.03)
		if result.HasWarning(run.Warnings, result.CoarseTimer) != (stepNs == 1e6) {
			t.Errorf("a step of %v ns gave %v", stepNs, run.Warnings)
		}
	}
}

func TestASliceGrowsIfItsVariantSpeedsUpLate(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10, coldCalls: 6}})
	s.timerStepNs, s.noise = 1e6, 0
	b := s.mustRun(t, Job{Mode: result.Quick, BudgetMs: 5000, Precision: 1}).Variant("b")
	near(t, "the last sample", &b.SamplesNs[len(b.SamplesNs)-1], 10, 0.03)
	if !result.HasWarning(b.Warnings, result.StillWarming) {
		t.Errorf("warnings are %v", b.Warnings)
	}
}

func TestInterruptionsDoNotCount(t *testing.T) {
	s := simulate(threeVariants())
	// Every loop, the engine's own too, runs at half speed for 2 ms in 5.
	s.speed = func(clock time.Duration) float64 { return float64(1 + clock/time.Millisecond%5/3) }
	run := s.mustRun(t, Job{})
	near(t, "the ratio", run.Variant("b").Ratio, 1.2, 0.02)
}

// garbage is 100 kB a pass.
func garbage(passesPerCycle, collectNs float64) protocol.Heap {
	return protocol.Heap{AllocsPerPass: 500, BytesPerPass: 1e5, CycleBytes: 1e5 * passesPerCycle, CollectNs: collectNs}
}

func TestTheCollectorsCostIsCounted(t *testing.T) {
	// A pass takes 100 µs before the collector's share.
	run := simulate(map[string]model{
		"always": {opNs: 100, heap: garbage(2, 1e5)},
		"often":  {opNs: 100, heap: garbage(200, 30e6)},
		"rarely": {opNs: 100, heap: garbage(5000, 2.5e8)},
		"seldom": {opNs: 100, heap: garbage(20_000, 1e9)},
		"barely": {opNs: 100, heap: garbage(5000, 1e5)},
	}).mustRun(t, Job{})
	for id, want := range map[string]struct{ ns, opsPerCycle float64 }{
		"always": {150, 2e3}, "often": {250, 2e5}, "rarely": {150, 5e6}, "seldom": {150, 2e7}, "barely": {100, 5e6},
	} {
		variant := run.Variant(id)
		near(t, id+"'s median", variant.MedianNs, want.ns, 0.03)
		near(t, id+"'s cycles", variant.GCCyclesPerOp, 1/want.opsPerCycle, 0.02)
		near(t, id+"'s allocations", variant.AllocsPerOp, 0.5, 0)
		if result.HasWarning(variant.Warnings, result.GCEstimated) != (id == "seldom") {
			t.Errorf("%s has the warnings %v", id, variant.Warnings)
		}
	}
}

func TestLikeHeapsShareTheCostOfACollectionUnlessItClearlyDiffers(t *testing.T) {
	run := simulate(map[string]model{
		"array":  {opNs: 100, heap: garbage(50, 5e6)},
		"chance": {opNs: 100, heap: garbage(50, 5.5e6)},
		"list":   {opNs: 100, heap: garbage(50, 15e6)},
	}).mustRun(t, Job{})
	near(t, "the like heap's ratio", run.Variant("chance").Ratio, 1, 0.01)
	near(t, "the list's time", run.Variant("list").MedianNs, 400, 0.03)
}

func TestASetUpBeforeEverySliceLeavesTheCollectorToALongCall(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 100, heap: garbage(200, 20e6), calls: &protocol.Calls{SetupNs: 1e6}}})
	near(t, "the time", s.mustRunCode(t, Job{}).Variant("a").MedianNs, 200e3, 0.07)
}

func TestRareCostsAndUnevenPassesAreCounted(t *testing.T) {
	every := func(period int, costNs float64) func(int, int, int) float64 {
		return func(passes, before, _ int) float64 { return costNs * float64((before+passes)/period-before/period) }
	}
	run := simulate(map[string]model{
		"even":    {opNs: 10},
		"flushes": {opNs: 10, extraNs: every(1000, 5e6)},
		"varies":  {opNs: 300, extraNs: func(_, before, _ int) float64 { return 1e5 * float64(before%5) }},
	}).mustRun(t, Job{})
	near(t, "the time with its flushes", run.Variant("flushes").MedianNs, 15, 0.07)
	near(t, "the varying time", run.Variant("varies").MedianNs, 500, 0.05)
	wantWarnings(t, run.Variant("even").Warnings)
	if got := run.Variant("flushes").Warnings; !result.HasWarning(got, result.RareCost) {
		t.Errorf("warnings are %v", got)
	}
}

func TestARivalWithLongSlicesDoesNotHideARareCost(t *testing.T) {
	flush := func(passes, before, _ int) float64 { return 2.5e6 * float64((before+passes)/500-before/500) }
	run := simulate(map[string]model{
		"flushes": {opNs: 10, extraNs: flush}, "long": {opNs: 10, calls: &protocol.Calls{FixedNs: 5e5}},
	}).mustRunCode(t, Job{})
	near(t, "the time with its flushes", run.Variant("flushes").MedianNs, 15e3, 0.07)
}

func TestOnABusyMachineARareCostIsNamedThoughNotCounted(t *testing.T) {
	flush := func(passes, before, _ int) float64 { return 2.5e6 * float64((before+passes)/500-before/500) }
	s := simulate(map[string]model{"even": {opNs: 10}, "flushes": {opNs: 10, extraNs: flush}})
	quiet := s.host.turnNs
	s.host.turnNs = func(loop clock.Loop, atLeast time.Duration) float64 {
		return quiet(loop, atLeast) * float64(1+atLeast/longCall)
	}
	run := s.mustRunCode(t, Job{})
	wantWarnings(t, run.Variant("even").Warnings)
	wantWarnings(t, run.Variant("flushes").Warnings, result.HiddenCost)
}

func TestALeadInWinsBackTheCaches(t *testing.T) {
	// The first 2 ms of a turn run at half speed.
	cold := func(passes, _, inTurn int) float64 { return 10e3 * float64(max(0, min(passes, 100-inTurn))) }
	run := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10, extraNs: cold}}).mustRun(t, Job{})
	near(t, "the ratio", run.Variant("b").Ratio, 1, 0.02)
}

func TestCallsAreLongerWhereShortOnesWouldMislead(t *testing.T) {
	// Past its first hundred iterations, a call has left the cache.
	outgrows := func(passes, _, _ int) float64 { return 20e3 * float64(max(0, passes-100)) }
	for name, c := range map[string]struct {
		model
		sliceNs  float64
		warnings []result.WarningCode
	}{
		"plain":      {model{calls: &protocol.Calls{}}, 0.32e6, nil},
		"fixed cost": {model{calls: &protocol.Calls{FixedNs: 1e5}}, 5.3e6, nil},
		"parallel":   {model{calls: &protocol.Calls{}, benchmark: protocol.Benchmark{IsParallel: true}}, 10.6e6, []result.WarningCode{result.OneThread}},
		"outgrows":   {model{calls: &protocol.Calls{}, extraNs: outgrows}, 0, []result.WarningCode{result.DependsOnN}},
	} {
		c.opNs = 10
		s := simulate(map[string]model{"a": c.model})
		sliceNs := lastSliceNs(s, "a")
		a := s.mustRunCode(t, Job{}).Variant("a")
		if wantWarnings(t, a.Warnings, c.warnings...); c.sliceNs > 0 {
			near(t, name+": a slice", sliceNs, c.sliceNs, 0.2)
		} else if *a.MedianNs < 22e3 {
			t.Errorf("%s: the time is %v, as if all were in the cache", name, *a.MedianNs)
		}
	}
}

func TestTheEmptyLoopIsTimedInTheSameRoundsAndOfTheSameKind(t *testing.T) {
	const pass = 1.0 / simulatedOps
	s := simulate(map[string]model{
		"bare": {opNs: 1 * pass, calls: &protocol.Calls{}}, "busy": {opNs: 4 * pass, calls: &protocol.Calls{}},
		"loop": {opNs: 4 * pass}, "work": {opNs: 8 * pass},
	})
	// The machine is slow for all but the end of the run.
	s.speed = func(clock time.Duration) float64 { return 3 - 2*math.Floor(min(1, clock.Seconds()/2)) }
	for _, variant := range s.mustRunCode(t, Job{}).Variants {
		if result.HasWarning(variant.Warnings, result.EmptyLoop) != (variant.ID == "bare" || variant.ID == "loop") {
			t.Errorf("%s has the warnings %v", variant.ID, variant.Warnings)
		}
	}
}

func TestAGoroutineThatIsLeftRunningGetsTheBlame(t *testing.T) {
	s := simulate(map[string]model{
		"fine": {opNs: 10, bias: func(runner int) float64 { return 1 + float64(runner%7)/2 }},
		"leak": {opNs: 10, benchmark: protocol.Benchmark{LeftRunning: "leak_test.go:13"}},
	})
	run := s.mustRunCode(t, Job{})
	warnings := run.Variant("leak").Warnings
	if wantWarnings(t, warnings, result.LeftRunning); !strings.HasSuffix(warnings[0].Message, "at leak_test.go:13.") {
		t.Errorf("got %q", warnings[0].Message)
	}
	if result.HasWarning(run.Variant("fine").Warnings, result.Noisy) {
		t.Error("other programs got the blame")
	}
}

func TestABenchmarkReportsItsMetricsAndGetsItsThreads(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}})
	a := s.mustRunCode(t, Job{CPUs: []int{3}}).Variants[0]
	near(t, "MB/s", new(a.Metrics["MB/s"]), 10, 0.02)
	if a.Metrics["hits"] != 7 || slices.ContainsFunc(s.setups, func(setup protocol.Setup) bool { return setup.Procs != 3 }) {
		t.Errorf("got %v from %+v", a.Metrics, s.setups)
	}
}
