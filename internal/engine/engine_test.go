package engine

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/protocol"
	"benchpad/internal/result"
	"benchpad/internal/runner"
)

func near(t *testing.T, what string, got *float64, want, tolerance float64) {
	t.Helper()
	if got == nil {
		t.Errorf("%s is absent, want %v", what, want)
	} else if math.Abs(*got-want) > tolerance*want {
		t.Errorf("%s is %v, want %v", what, *got, want)
	}
}

func wantWarnings(t *testing.T, warnings []result.Warning, want ...result.WarningCode) {
	t.Helper()
	var got []result.WarningCode
	for _, warning := range warnings {
		// Package analysis tests this one, which most simulated runs have.
		if warning.Code != result.OneRunner {
			got = append(got, warning.Code)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("warnings are %v, want %v", got, want)
	}
}

func threeVariants() map[string]model {
	return map[string]model{"a": {opNs: 10}, "b": {opNs: 12}, "c": {opNs: 10}}
}

// inRounds calls act at each batch from the second round on, with a count of those batches.
func inRounds(s *simulation, act func(batch int, id string)) {
	var measuring atomic.Bool
	batches := 0
	s.host.Report = func(_ context.Context, progress Progress) { measuring.Store(progress.Phase == Measuring) }
	s.onBatch = func(id string, _ protocol.Batch) {
		if measuring.Load() {
			batches++
			act(batches, id)
		}
	}
}

func TestFindsPlantedDifferencesAfterWarmUp(t *testing.T) {
	run := simulate(map[string]model{
		"a": {opNs: 10, coldCalls: 8}, "b": {opNs: 11}, "c": {opNs: 10}, "d": {opNs: 5},
	}).mustRun(t, Job{})
	for id, want := range map[string]struct {
		ns      float64
		verdict result.Verdict
	}{"a": {10, ""}, "b": {11, result.Slower}, "c": {10, result.Same}, "d": {5, result.Faster}} {
		variant := run.Variant(id)
		near(t, id+"'s median", variant.MedianNs, want.ns, 0.02)
		near(t, id+"'s metric", new(variant.Metrics["per-second"]), 1e9/want.ns, 0.02)
		wantWarnings(t, variant.Warnings)
		if variant.Verdict != want.verdict || slices.Max(variant.SamplesNs) > 1.2*want.ns || *variant.AllocsPerOp != 0 {
			t.Errorf("%s: verdict %q, slowest sample %v", id, variant.Verdict, slices.Max(variant.SamplesNs))
		}
	}
	wantWarnings(t, run.Warnings)
	if run.Partial || run.Baseline != "a" || run.EmptyLoopNs != 1 || run.Machine.TimerStepNs != 5000 {
		t.Errorf("got %+v", run)
	}
}

func TestRoundsAreShuffledWithLikeSpeedsTogether(t *testing.T) {
	models := threeVariants()
	models["z"] = model{opNs: 100}
	s := simulate(models)
	s.noise = 0.1
	var order []string
	inRounds(s, func(_ int, id string) { order = append(order, id) })
	s.mustRun(t, Job{})
	seen := map[string]bool{}
	for round := range slices.Chunk(order, 4) {
		seen[strings.Join(round, "")] = true
		if strings.Join(slices.Sorted(slices.Values(round)), "") != "abcz" || round[0] != "z" && round[3] != "z" {
			t.Fatalf("a round timed %v", round)
		}
	}
	if len(seen) < 5 {
		t.Errorf("%d rounds had only the orders %v", len(order)/4, seen)
	}
}

func TestStopsOnPrecisionOrBudgetButNotOnAVerdict(t *testing.T) {
	rounds := func(noise, opNs float64) (int, time.Duration) {
		s := simulate(map[string]model{"a": {opNs: opNs}, "b": {opNs: 3 * opNs}})
		s.noise, s.startNs = noise, 2e8
		run := s.mustRun(t, Job{})
		return len(run.Variant("a").SamplesNs), time.Duration(run.ElapsedNs)
	}
	if got, _ := rounds(0.001, 10); got != 20 {
		t.Errorf("a quiet machine took %d rounds, want the least, 20", got)
	}
	if got, elapsed := rounds(0.1, 3000); got < 30 || elapsed > 2*efforts[result.Default].budgetEach*11/10 {
		t.Errorf("a noisy machine took %d rounds in %v, want the whole budget", got, elapsed)
	}
	if got, _ := rounds(0.1, 5e6); got != fewestRounds {
		t.Errorf("very slow passes took %d rounds, want %d", got, fewestRounds)
	}
}

func TestRepeatsWithFreshRunners(t *testing.T) {
	for _, c := range []struct {
		mode    result.Mode
		startNs float64
		repeats int
	}{{result.Quick, 1e7, 1}, {result.Default, 1e7, 3}, {result.Default, 1.5e8, 2}, {result.Default, 1e9, 1}, {result.Thorough, 3e9, 5}} {
		s := simulate(threeVariants())
		s.startNs = c.startNs
		run := s.mustRun(t, Job{Mode: c.mode})
		if len(run.Groups) != c.repeats || s.started != 3*c.repeats || s.peak != 3 {
			t.Errorf("%+v: %d groups, %d runners, %d at once", c, len(run.Groups), s.started, s.peak)
		}
		near(t, "the ratio", run.Variant("b").Ratio, 1.2, 0.03)
	}
}

func TestBatchesSpanFiftyStepsOfACoarseTimer(t *testing.T) {
	s := simulate(threeVariants())
	s.timerStepNs = 1e6
	shortestNs := math.Inf(1)
	s.onBatch = func(id string, batch protocol.Batch) {
		if batch.LeadIn > 0 {
			shortestNs = min(shortestNs, float64(batch.Passes)*simulatedOps*s.models[id].opNs)
		}
	}
	run := s.mustRun(t, Job{})
	if shortestNs < 49e6 || shortestNs > 60e6 {
		t.Errorf("the shortest batch took %v ns", shortestNs)
	}
	near(t, "the ratio", run.Variant("b").Ratio, 1.2, 0.03)
	wantWarnings(t, run.Warnings, result.CoarseTimer)
}

func TestABatchGrowsIfItsVariantSpeedsUpLate(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10, coldCalls: 18}})
	s.timerStepNs, s.noise = 1e6, 0
	b := s.mustRun(t, Job{}).Variant("b")
	near(t, "the last sample", &b.SamplesNs[len(b.SamplesNs)-1], 10, 0.03)
	if !result.HasWarning(b.Warnings, result.StillWarming) {
		t.Errorf("warnings are %v", b.Warnings)
	}
}

func TestTheCollectorsCostIsCounted(t *testing.T) {
	// A thousand bytes a pass, at 100 µs a pass before the collector's share.
	heap := func(passesPerCycle, collectNs float64) protocol.Heap {
		return protocol.Heap{AllocsPerPass: 500, BytesPerPass: 1000, CycleBytes: 1000 * passesPerCycle, CollectNs: collectNs}
	}
	run := simulate(map[string]model{
		"often":  {opNs: 100, heap: heap(200, 30e6)},
		"seldom": {opNs: 100, heap: heap(20_000, 1e9)},
		"barely": {opNs: 100, heap: heap(5000, 1e5)},
	}).mustRun(t, Job{})
	for id, want := range map[string]struct{ ns, opsPerCycle float64 }{"often": {250, 2e5}, "seldom": {150, 2e7}, "barely": {100, 5e6}} {
		near(t, id+"'s median", run.Variant(id).MedianNs, want.ns, 0.03)
		near(t, id+"'s cycles", run.Variant(id).GCCyclesPerOp, 1/want.opsPerCycle, 0.01)
		near(t, id+"'s allocations", run.Variant(id).AllocsPerOp, 0.5, 0)
	}
	wantWarnings(t, run.Variant("often").Warnings)
	wantWarnings(t, run.Variant("seldom").Warnings, result.GCEstimated)
	wantWarnings(t, run.Variant("barely").Warnings)
}

func TestLongCyclesGetShorterSamplesAndFewerRounds(t *testing.T) {
	for passesPerCycle, want := range map[float64]struct {
		cycles, rounds int
		resume         bool
	}{50: {3, 20, false}, 1500: {2, 10, true}} {
		heap := protocol.Heap{BytesPerPass: 1000, CycleBytes: 1000 * passesPerCycle, CollectNs: 1e5}
		s := simulate(map[string]model{"a": {opNs: 100, heap: heap}, "b": {opNs: 100, heap: heap}})
		s.noise = 0
		var last protocol.Batch
		s.onBatch = func(_ string, batch protocol.Batch) { last = batch }
		rounds := len(s.mustRun(t, Job{}).Variant("a").SamplesNs)
		if last.Cycles != want.cycles || last.Resume != want.resume || rounds != want.rounds {
			t.Errorf("at %v passes a cycle: %d rounds of %+v", passesPerCycle, rounds, last)
		}
	}
}

func TestTheLeadInIsLongerBesideAnAllocatingVariant(t *testing.T) {
	for want, bytesPerPass := range map[int]float64{1: 0, 4: 1000} {
		s := simulate(map[string]model{
			"quiet":     {opNs: 1000},
			"neighbour": {opNs: 100, heap: protocol.Heap{BytesPerPass: bytesPerPass, CycleBytes: 200_000, CollectNs: 30e6}},
		})
		got := 0
		s.onBatch = func(id string, batch protocol.Batch) {
			if id == "quiet" {
				got = batch.LeadIn
			}
		}
		if s.mustRun(t, Job{}); got != want {
			t.Errorf("beside %v bytes a pass, the lead-in is %d passes, want %d", bytesPerPass, got, want)
		}
	}
}

func TestAFaultFailsOnlyItsOwnRow(t *testing.T) {
	for want, message := range map[string]Message{
		"panic: boom":                 replyMessage(protocol.Reply{Error: "panic: boom"}),
		"ran out of memory":           {Ended: runner.ErrOutOfMemory},
		"hung: no answer for 10.0 s":  {},
		"sent an unreadable reply":    {Reply: []byte("nonsense")},
		"does not answer the request": replyMessage(protocol.Reply{Found: &protocol.Finding{}}),
	} {
		// In set-up, in warm-up, and in the rounds.
		for _, failingCall := range []int{1, 3, 100} {
			synctest.Test(t, func(t *testing.T) {
				models := threeVariants()
				models["a"] = model{opNs: 10, misbehave: func(call int) *Message {
					if call == failingCall {
						return &message
					}
					return nil
				}}
				s := simulate(models)
				s.noise = 0.05
				run := s.mustRun(t, Job{})
				if a := run.Variant("a"); !strings.Contains(a.Error, want) || a.SamplesNs != nil || a.MedianNs != nil {
					t.Errorf("call %d: got %q with %d samples, want %q", failingCall, a.Error, len(a.SamplesNs), want)
				}
				near(t, "c against b", run.Variant("c").Ratio, 10.0/12, 0.04)
				wantWarnings(t, run.Warnings, result.BaselineFailed)
			})
		}
	}
}

func TestRunnersThatCannotStart(t *testing.T) {
	s := simulate(threeVariants())
	s.host.Start = func() (Conn, error) { return nil, errors.New("no more processes") }
	run := s.mustRun(t, Job{})
	if got := run.Variant("c").Error; got != "could not start: no more processes" || run.Answer != "" {
		t.Errorf("got %q, and the answer %q", got, run.Answer)
	}
}

func TestAWrongChecksumFailsTheRunEvenAcrossGroups(t *testing.T) {
	for _, budget := range []int64{1 << 40, 1} {
		models := threeVariants()
		models["c"] = model{opNs: 1, checksum: 0xbad}
		s := simulate(models)
		s.host.MemoryBudget = budget
		_, err := s.run(t.Context(), t, Job{})
		if !errors.Is(err, ErrChecksum) || !strings.HasSuffix(err.Error(), "0 from a, b, but bad from c") {
			t.Errorf("got %v", err)
		}
	}
}

func TestStopKeepsOnlyWholeRounds(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s := simulate(threeVariants())
	inRounds(s, func(batch int, _ string) {
		if batch == 3*7+2 {
			stop()
		}
	})
	run, err := s.run(ctx, t, Job{})
	if err != nil || !run.Partial {
		t.Fatalf("got %v, partial %v", err, run.Partial)
	}
	for _, variant := range run.Variants {
		if len(variant.SamplesNs) != 8 || variant.Error != "" || variant.MedianNs == nil {
			t.Errorf("%s has %d samples and the error %q", variant.ID, len(variant.SamplesNs), variant.Error)
		}
	}
}

func TestStopDoesNotWaitForASilentRunner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), time.Second)
		defer stop()
		start := time.Now()
		run, err := simulate(map[string]model{"a": {misbehave: func(int) *Message { return &Message{} }}}).run(ctx, t, Job{})
		if waited := time.Since(start); err != nil || !run.Partial || run.Variant("a").Error != "" || waited != time.Second {
			t.Errorf("got %v after %v: %+v", err, waited, run)
		}
	})
}

func TestAHiddenTabPausesAndDropsItsRound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(threeVariants())
		batchesWhileHidden := 0
		s.speed = func(time.Duration) float64 {
			if s.host.Gate.isPaused() {
				return 50
			}
			return 1
		}
		inRounds(s, func(batch int, _ string) {
			if s.host.Gate.isPaused() {
				batchesWhileHidden++
			}
			if batch == 5 {
				s.host.Gate.SetPaused(true)
				time.AfterFunc(time.Hour, func() { s.host.Gate.SetPaused(false) })
			}
		})
		run := s.mustRun(t, Job{})
		for _, variant := range run.Variants {
			if len(variant.SamplesNs) != run.Groups[0].Rounds || slices.Max(variant.SamplesNs) > 15 {
				t.Errorf("%s kept %v", variant.ID, variant.SamplesNs)
			}
		}
		if wantWarnings(t, run.Warnings, result.TabHidden); batchesWhileHidden > 0 || run.Partial {
			t.Errorf("%d batches began while hidden", batchesWhileHidden)
		}
	})
}

func TestAPauseTakesNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var gate Gate
		start := gate.now()
		for _, paused := range []bool{false, true, true, false, true} {
			gate.SetPaused(paused)
			time.Sleep(time.Second)
		}
		if got := gate.now().Sub(start); got != 2*time.Second {
			t.Errorf("the clock moved by %v, want 2s", got)
		}
	})
}

func TestPastTheMemoryBudgetFewerRunAtOnce(t *testing.T) {
	models := threeVariants()
	models["d"], models["e"] = model{opNs: 20}, model{opNs: 30}
	s := simulate(models)
	s.memory, s.host.MemoryBudget = 1<<30, 7<<29
	run := s.mustRun(t, Job{})
	if s.peak != 3 || len(run.Groups) != 2 || run.Variant("b").PValue != nil || run.Variant("e").PValue == nil {
		t.Errorf("%d at once, in groups %v", s.peak, run.Groups)
	}
	near(t, "the unpaired ratio", run.Variant("e").Ratio, 3, 0.03)
	wantWarnings(t, run.Warnings, result.Unpaired)
}

func TestWatchesTheMachine(t *testing.T) {
	slowing := simulate(map[string]model{"a": {opNs: 20_000}, "b": {opNs: 24_000}})
	slowing.noise = 0.05
	slowing.speed = func(clock time.Duration) float64 { return 1 + max(0, clock.Seconds()-1)/3 }
	run := slowing.mustRun(t, Job{})
	wantWarnings(t, run.Warnings, result.Drift)
	near(t, "the ratio", run.Variant("b").Ratio, 1.2, 0.04)

	debugged := simulate(threeVariants())
	debugged.host.turnNs = func(loop gauge.Loop, _ time.Duration) float64 {
		return map[gauge.Loop]float64{gauge.Empty: 3, gauge.Reference: 3.6, gauge.Calls: 7}[loop]
	}
	wantWarnings(t, debugged.mustRun(t, Job{}).Warnings, result.Unoptimised)

	late, calling := simulate(threeVariants()), time.Duration(0)
	optimised := late.host.turnNs
	late.host.turnNs = func(loop gauge.Loop, atLeast time.Duration) float64 {
		if loop == gauge.Calls {
			if calling += atLeast; calling < 100*time.Millisecond {
				return 7
			}
		}
		return optimised(loop, atLeast)
	}
	wantWarnings(t, late.mustRun(t, Job{}).Warnings)
}

func TestProgressRisesAndShowsBarsBeforeTheRounds(t *testing.T) {
	s := simulate(threeVariants())
	s.noise = 0.1
	var reports []Progress
	s.host.Report = func(_ context.Context, progress Progress) { reports = append(reports, progress) }
	s.mustRun(t, Job{Mode: result.Thorough})
	if !slices.IsSortedFunc(reports, func(a, b Progress) int { return int(math.Copysign(1, a.Done-b.Done)) }) || reports[len(reports)-1].Done > 1 {
		t.Error("progress fell, or passed 1")
	}
	firstBars := slices.IndexFunc(reports, func(p Progress) bool { return len(p.WarmUpNs) > 0 })
	firstRound := slices.IndexFunc(reports, func(p Progress) bool { return p.Phase == Measuring })
	if firstBars < 0 || firstBars >= firstRound {
		t.Errorf("bars came in report %d, and rounds in %d", firstBars, firstRound)
	}
	if first := reports[firstRound]; len(first.Run.Variant("a").SamplesNs) != 1 || !first.Run.Partial || first.LeftNs <= 0 {
		t.Errorf("the first round's report is %+v", first)
	}
}
