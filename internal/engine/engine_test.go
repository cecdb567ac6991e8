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

	"benchpad/internal/result"
	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
	"benchpad/internal/runner/scenario"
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
		got = append(got, warning.Code)
	}
	if !slices.Equal(got, want) {
		t.Errorf("warnings are %v, want %v", got, want)
	}
}

func threeVariants() map[string]model {
	return map[string]model{"a": {opNs: 10}, "b": {opNs: 12}, "c": {opNs: 10}}
}

// inRounds calls act at each batch of the first set from its second round on, with a count of those batches.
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
	models["z"] = model{opNs: 50}
	s := simulate(models)
	var order []string
	inRounds(s, func(_ int, id string) { order = append(order, id) })
	s.mustRun(t, Job{Mode: result.Quick, BudgetMs: 800})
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

func TestAFaultFailsOnlyItsOwnRow(t *testing.T) {
	for want, message := range map[string]Message{
		"panic: boom":                 replyMessage(protocol.Reply{Error: "panic: boom"}),
		"ran out of memory":           {Ended: scenario.ErrOutOfMemory},
		"hung: no answer for 10.0 s":  {},
		"sent an unreadable reply":    {Reply: []byte("nonsense")},
		"does not answer the request": replyMessage(protocol.Reply{Found: &protocol.Finding{}}),
	} {
		// In set-up, in warm-up, and in the rounds.
		for _, failingCall := range []int{1, 3, 70} {
			synctest.Test(t, func(t *testing.T) {
				models := threeVariants()
				models["a"] = model{opNs: 10, misbehave: func(call int) *Message {
					if call == failingCall {
						return &message
					}
					return nil
				}}
				s := simulate(models)
				s.host.Machine.Cores = 2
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
	s.host.Start = func(Program, int) (Conn, error) { return nil, errors.New("no more processes") }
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
		if batch == 3*8+2 {
			stop()
		}
	})
	run, err := s.run(ctx, t, Job{})
	if err != nil || !run.Partial {
		t.Fatalf("got %v, partial %v", err, run.Partial)
	}
	for _, variant := range run.Variants {
		if rounds := run.Groups[0].Rounds; rounds < 3 || rounds > 6 || len(variant.SamplesNs) != rounds || variant.Error != "" || variant.MedianNs == nil {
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
			if len(variant.SamplesNs) != len(slices.Concat(run.SamplesByGroup(&variant)...)) || slices.Max(variant.SamplesNs) > 15 {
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
	run := s.mustRun(t, Job{Precision: 0.1})
	if s.peak != 3 || len(run.Groups[0].Variants)+len(run.Groups[1].Variants) != 5 || run.Variant("b").PValue != nil || run.Variant("e").PValue == nil {
		t.Errorf("%d at once, in groups %v", s.peak, run.Groups)
	}
	near(t, "the unpaired ratio", run.Variant("e").Ratio, 3, 0.03)
	wantWarnings(t, run.Warnings, result.Unpaired)
}

func TestWatchesTheMachine(t *testing.T) {
	slowing := simulate(map[string]model{"a": {opNs: 20}, "b": {opNs: 24}})
	slowing.speed = func(clock time.Duration) float64 { return 1 + clock.Seconds()/2 }
	run := slowing.mustRun(t, Job{})
	wantWarnings(t, run.Warnings, result.Drift)
	near(t, "the ratio", run.Variant("b").Ratio, 1.2, 0.04)

	debugged := simulate(threeVariants())
	debugged.host.turnNs = func(loop clock.Loop, _ time.Duration) float64 {
		return map[clock.Loop]float64{clock.Empty: 3, clock.Reference: 3.6, clock.Calls: 7}[loop]
	}
	wantWarnings(t, debugged.mustRun(t, Job{}).Warnings, result.Unoptimised)

	late, calling := simulate(threeVariants()), time.Duration(0)
	optimised := late.host.turnNs
	late.host.turnNs = func(loop clock.Loop, atLeast time.Duration) float64 {
		if loop == clock.Calls {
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
	firstAnswer := slices.IndexFunc(reports, func(p Progress) bool { return p.Phase == Sharpening })
	if first := reports[firstAnswer].Run; len(first.Groups) != 1 || first.Variant("b").Verdict != result.Slower {
		t.Errorf("the first answer is %q, from the groups %v", first.Answer, first.Groups)
	}
}
