package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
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

// inSecondRound calls act at each turn from the second round's stretches on, with a count of those turns.
func inSecondRound(s *simulation, act func(turn int, id string)) {
	turns, warmed, last, hasBegun := 0, map[string]bool{}, "", false
	s.onTurn = func(id string, _ protocol.Turn) {
		// Runners are warmed up one after another, so the turns have begun once an earlier one is back.
		if s.started > len(s.models) && id != last {
			hasBegun, warmed[id], last = hasBegun || warmed[id], true, id
		}
		if hasBegun {
			turns++
			act(turns, id)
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
		near(t, id+"'s time", variant.TimeNs, want.ns, 0.02)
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

func TestCloseRivalsTakeEqualTurnsInEverNewOrders(t *testing.T) {
	s := simulate(threeVariants())
	var order []string
	inSecondRound(s, func(_ int, id string) { order = append(order, id) })
	s.mustRun(t, Job{})
	seen := map[string]bool{}
	// The first turn is missing if it was that of the last runner to warm up.
	if len(slices.Compact(slices.Sorted(slices.Values(order[:3])))) < 3 || len(slices.Compact(slices.Sorted(slices.Values(order[3:6])))) < 3 {
		order = order[2:]
	}
	for lap := range slices.Chunk(order[:3*15], 3) {
		seen[strings.Join(lap, "")] = true
		if strings.Join(slices.Sorted(slices.Values(lap)), "") != "abc" {
			t.Fatalf("a lap timed %v", lap)
		}
	}
	if len(seen) < 4 {
		t.Errorf("the only orders were %v", seen)
	}
}

func TestAFaultFailsOnlyItsOwnRow(t *testing.T) {
	for want, message := range map[string]Message{
		"panic: boom":                 replyMessage(protocol.Reply{Error: "panic: boom"}),
		"ran out of memory":           {Ended: scenario.ErrOutOfMemory},
		"hung: no answer for 10.":     {},
		"sent an unreadable reply":    {Reply: []byte("nonsense")},
		"does not answer the request": replyMessage(protocol.Reply{Found: &protocol.Finding{}}),
	} {
		// In set-up, in warm-up, and in a stretch.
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
	s.host.Start = func(int, int) (Conn, error) { return nil, errors.New("no more processes") }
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

func TestStopKeepsOnlyWholeSets(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s := simulate(threeVariants())
	inSecondRound(s, func(turn int, _ string) {
		if turn == 20 {
			stop()
		}
	})
	run, err := s.run(ctx, t, Job{})
	if err != nil || !run.Partial {
		t.Fatalf("got %v, partial %v", err, run.Partial)
	}
	for _, variant := range run.Variants {
		if len(run.Groups) != 1 || len(variant.SamplesNs) != 1 || variant.Error != "" || variant.TimeNs == nil {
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

func TestAHiddenTabPausesAndDropsItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(threeVariants())
		turnsWhileHidden := 0
		s.speed = func(time.Duration) float64 {
			if s.host.Pauser.isPaused() {
				return 50
			}
			return 1
		}
		inSecondRound(s, func(turn int, _ string) {
			if s.host.Pauser.isPaused() {
				turnsWhileHidden++
			}
			if turn == 5 {
				s.host.Pauser.SetPaused(true)
				time.AfterFunc(time.Hour, func() { s.host.Pauser.SetPaused(false) })
			}
		})
		run := s.mustRun(t, Job{})
		for _, variant := range run.Variants {
			if len(variant.SamplesNs) != len(slices.Concat(run.SamplesByGroup(&variant)...)) || slices.Max(variant.SamplesNs) > 15 {
				t.Errorf("%s kept %v", variant.ID, variant.SamplesNs)
			}
		}
		if wantWarnings(t, run.Warnings, result.TabHidden); turnsWhileHidden > 0 || run.Partial {
			t.Errorf("%d turns began while hidden", turnsWhileHidden)
		}
	})
}

func TestAPauseTakesNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pauser Pauser
		start := pauser.now()
		for _, paused := range []bool{false, true, true, false, true} {
			pauser.SetPaused(paused)
			time.Sleep(time.Second)
		}
		if got := pauser.now().Sub(start); got != 2*time.Second {
			t.Errorf("the clock moved by %v, want 2s", got)
		}
	})
}

func TestPastTheMemoryBudgetFewerRunAtOnce(t *testing.T) {
	models := threeVariants()
	models["d"], models["e"] = model{opNs: 20}, model{opNs: 30}
	s := simulate(models)
	s.memory, s.host.MemoryBudget = 1<<30, 7<<29
	run := s.mustRun(t, Job{Precision: 0.1, BudgetMs: 60_000})
	if s.peak != 3 || len(run.Groups[0].Variants) != 5 || !run.Groups[0].InSequence {
		t.Errorf("%d at once, in groups %v", s.peak, run.Groups)
	}
	near(t, "the unpaired ratio", run.Variant("e").Ratio, 3, 0.03)
	wantWarnings(t, run.Warnings, result.Unpaired)
}

func TestManyRowsRunInHeats(t *testing.T) {
	models := map[string]model{}
	for i := range 70 {
		models[fmt.Sprintf("v%02d", i)] = model{opNs: float64(100 + 10*i)}
	}
	s := simulate(models)
	run := s.mustRun(t, Job{Mode: result.Quick})
	if s.peak > 64 || len(run.Groups[0].Variants) != 70 || !run.Groups[0].InSequence {
		t.Errorf("%d at once, in groups %v", s.peak, run.Groups)
	}
	near(t, "the ratio across heats", run.Variant("v69").Ratio, 7.9, 0.3)
	wantWarnings(t, run.Warnings[:1], result.Unpaired)
}

func TestWatchesTheMachine(t *testing.T) {
	slowing := simulate(map[string]model{"a": {opNs: 20}, "b": {opNs: 24}})
	slowing.speed = func(clock time.Duration) float64 { return 1 + clock.Seconds()/2 }
	run := slowing.mustRun(t, Job{BudgetMs: 60_000})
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
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 20}})
	var reports []Progress
	s.host.Report = func(_ context.Context, progress Progress) { reports = append(reports, progress) }
	s.mustRun(t, Job{Mode: result.Thorough})
	if !slices.IsSortedFunc(reports, func(a, b Progress) int { return int(math.Copysign(1, a.Done-b.Done)) }) || reports[len(reports)-1].Done > 1 {
		t.Error("progress fell, or passed 1")
	}
	firstBars := slices.IndexFunc(reports, func(p Progress) bool { return len(p.WarmUpNs) > 0 })
	firstTime := slices.IndexFunc(reports, func(p Progress) bool { return p.Run.Variant("a").IsMeasured() })
	if firstBars < 0 || firstBars >= firstTime {
		t.Errorf("bars came in report %d, and times in %d", firstBars, firstTime)
	}
	if pilot := reports[firstTime]; len(pilot.Run.Variant("a").SamplesNs) != 1 || !pilot.Run.Partial || pilot.LeftNs <= 0 {
		t.Errorf("the pilot's report is %+v", pilot)
	}
	firstAnswer := slices.IndexFunc(reports, func(p Progress) bool { return p.Phase == Sharpening })
	if first := reports[firstAnswer].Run; len(first.Groups) != 1 || first.Variant("b").Verdict != result.Slower {
		t.Errorf("the first answer is %q, from the groups %v", first.Answer, first.Groups)
	}
}
