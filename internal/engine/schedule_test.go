package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"benchpad/internal/result"
)

func runnersOf(run *result.Run, id string) int {
	return len(slices.DeleteFunc(run.SamplesByGroup(run.Variant(id)), func(samples []float64) bool { return samples == nil }))
}

// alternating gives runners that are this much slow and fast in turn.
func alternating(by float64) func(int) float64 {
	return func(runner int) float64 { return 1 + by*float64(1-runner%2*2) }
}

func TestEveryRoundHasNewRunnersInANewLayout(t *testing.T) {
	for mode, rounds := range map[result.Mode]int{result.Default: 3, result.Thorough: 8} {
		s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 11}})
		s.host.Machine.GOARCH, s.noise = "amd64", 0.001
		s.host.Link = func(context.Context, int) error { return nil }
		run := s.mustRun(t, Job{Mode: mode})
		// The first round also has an echo.
		if len(run.Groups) != rounds || s.started != 2*rounds+1 || s.peak != 3 || slices.Max(s.layouts) != rounds-1 || run.Groups[rounds-1].Layout != rounds {
			t.Errorf("%s: %d runners, %d at once, in the layouts %v", mode, s.started, s.peak, s.layouts)
		}
	}
}

// A run looks at its verdicts after every round, and stops when it likes them. Its error rates must hold
// all the same, whether runners differ less than it expects or far more.
func TestTheStoppingRuleKeepsItsErrorRates(t *testing.T) {
	const trials = 400
	for _, deviation := range []float64{0.005, 0.015, 0.03, 0.06} {
		var falseAlarms, found, hidden, held, rounds int
		for seed := range uint64(trials) {
			s := simulate(map[string]model{"a": {opNs: 1e4}, "b": {opNs: 1e4}, "c": {opNs: 1.05e4}, "d": {opNs: 1.15e4}})
			s.seed, s.runnerNoise, s.startNs, s.noise, s.host.Machine.GOARCH = seed, deviation/math.Sqrt2, 1e6, 0.001, "amd64"
			run := s.mustRun(t, Job{})
			count := func(total *int, holds bool) {
				if holds {
					*total++
				}
			}
			c, d := run.Variant("c"), run.Variant("d")
			count(&falseAlarms, run.Variant("b").Verdict.IsDifference())
			count(&found, c.Verdict == result.Slower)
			count(&hidden, d.Verdict == result.Same || d.Verdict == result.Faster)
			count(&held, *c.RatioLow <= 1.05 && 1.05 <= *c.RatioHigh)
			rounds += len(run.Groups)
		}
		t.Logf("at %.1f%%, of %d runs of %.1f rounds: %d false alarms, 5%% found in %d and held in %d", 100*deviation, trials, float64(rounds)/trials, falseAlarms, found, held)
		if falseAlarms > trials/100 || hidden > 0 || held < trials*95/100 || deviation < 0.02 && found < trials*9/10 {
			t.Errorf("at %.1f%%, the rates do not hold; 15%% was hidden in %d", 100*deviation, hidden)
		}
	}
}

func TestRowsThatAreFarApartNeedFewerRounds(t *testing.T) {
	for _, c := range []struct {
		arch   string
		opsNs  []float64
		job    Job
		rounds int
	}{
		{"amd64", []float64{10, 30, 100}, Job{}, 1},
		{"wasm", []float64{10, 40}, Job{}, 2},
		{"amd64", []float64{10, 30, 34}, Job{}, 3},
		{"amd64", []float64{0.3, 0.9}, Job{}, 2},
		{"amd64", []float64{10, 30}, Job{Precision: 0.1}, 3},
	} {
		models := map[string]model{}
		for at, opNs := range c.opsNs {
			models[string(rune('a'+at))] = model{opNs: opNs}
		}
		s := simulate(models)
		s.host.Machine.GOARCH, s.noise = c.arch, 0.001
		if run := s.mustRun(t, c.job); len(run.Groups) != c.rounds || run.Variant("b").Verdict != result.Slower {
			t.Errorf("%+v: after %d rounds: %s", c, len(run.Groups), run.Answer)
		}
	}
}

func TestOneRoundIsNotEnoughForARowThatCollectsALargeHeap(t *testing.T) {
	for _, c := range []struct {
		slow   model
		rounds int
	}{
		{model{opNs: 40, liveBytes: 50e6, collections: 1}, 3},
		{model{opNs: 40, liveBytes: 50e6}, 1},
		{model{opNs: 40, liveBytes: 1e5, collections: 1}, 1},
	} {
		s := simulate(map[string]model{"a": {opNs: 10}, "b": c.slow})
		s.host.Machine.GOARCH, s.noise = "amd64", 0.001
		if run := s.mustRun(t, Job{}); len(run.Groups) != c.rounds {
			t.Errorf("%+v: %d rounds", c, len(run.Groups))
		}
	}
}

// Quiet rows must not make a noisy one look sure.
func TestManyPairsInOneRunKeepTheErrorRates(t *testing.T) {
	const trials, twins = 150, 11
	var falseAlarms, held, noisyAlarms, noisyHeld int
	for seed := range uint64(trials) {
		random, models := rand.New(rand.NewPCG(seed, 0)), map[string]model{}
		for at := range twins {
			models[string(rune('a'+at))] = model{opNs: 1e4}
		}
		models["z"] = model{opNs: 1e4, bias: func(int) float64 { return math.Exp(0.04 * random.NormFloat64()) }}
		s := simulate(models)
		s.seed, s.runnerNoise, s.startNs, s.noise, s.host.Machine.GOARCH = seed, 0.012, 1e6, 0.001, "amd64"
		for _, v := range s.mustRun(t, Job{}).Variants[1:] {
			alarms, holds := &falseAlarms, &held
			if v.ID == "z" {
				alarms, holds = &noisyAlarms, &noisyHeld
			}
			if v.Verdict.IsDifference() {
				*alarms++
			}
			if *v.RatioLow <= 1 && 1 <= *v.RatioHigh {
				*holds++
			}
		}
	}
	t.Logf("%d false alarms, and %d of the noisy row; %d and %d held", falseAlarms, noisyAlarms, held, noisyHeld)
	if quiet := trials * (twins - 1); falseAlarms > quiet/100 || held < quiet*95/100 || noisyAlarms > trials/50 || noisyHeld < trials*95/100 {
		t.Error("the rates do not hold")
	}
}

func TestALargeDoubtGetsMoreThanTheBudget(t *testing.T) {
	elapsed := func(opNs float64) float64 {
		s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: opNs, bias: alternating(0.4)}})
		return s.mustRun(t, Job{}).ElapsedNs
	}
	if small, large := elapsed(10), elapsed(12.5); large < 1.3*small {
		t.Errorf("a doubt of 25%% got %.1f s, and one of nothing %.1f s", large/1e9, small/1e9)
	}
}

func TestOnlyOpenRowsGoOn(t *testing.T) {
	// Both wobble alike, but a ratio of 8 is clear long before one of 1.
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10, bias: alternating(0.03)}, "c": {opNs: 80, bias: alternating(0.015)}})
	run := s.mustRun(t, Job{})
	a, b, c := runnersOf(run, "a"), runnersOf(run, "b"), runnersOf(run, "c")
	if c > 4 || b <= c || a != b || run.Variant("b").Verdict != result.Same || run.Variant("c").Verdict != result.Slower {
		t.Errorf("%d, %d and %d runners gave: %s", a, b, c, run.Answer)
	}
	near(t, "the quotient of the times", new(*run.Variant("c").TimeNs / *run.Variant("a").TimeNs), *run.Variant("c").Ratio, 1e-12)
}

func TestALargeRatioMayHaveAWideInterval(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 11.5}, "c": {opNs: 80, bias: alternating(0.04)}})
	s.host.Machine.GOARCH, s.noise = "amd64", 0.001
	run := s.mustRun(t, Job{})
	if c := run.Variant("c"); len(run.Groups) != 3 || spreadOf(c.Comparison) < widestInterval || *c.RatioLow > 8 || *c.RatioHigh < 8 {
		t.Errorf("after %d rounds: %+v", len(run.Groups), c.Comparison)
	}
}

func TestAFinerPrecisionFindsASmallerDifference(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10.2}})
	if b := s.mustRunCode(t, Job{Precision: 0.01}).Variant("b"); b.Verdict != result.Slower || spreadOf(b.Comparison) > 0.01 {
		t.Errorf("got %+v", b.Comparison)
	}
}

func TestPrecisionAndBudgetAreTheJobsToSet(t *testing.T) {
	models := map[string]model{"a": {opNs: 10}, "b": {opNs: 10, bias: alternating(0.04)}}
	for _, c := range []struct {
		job         Job
		least, most time.Duration
		warnings    []result.WarningCode
	}{
		{Job{Precision: 0.02}, 10 * time.Second, 12 * time.Second, []result.WarningCode{result.OutOfTime}},
		{Job{BudgetMs: 2000}, time.Second, 2 * time.Second, []result.WarningCode{result.OutOfTime}},
		{Job{Precision: 0.5}, 0, 3 * time.Second, nil},
	} {
		run := simulate(models).mustRun(t, c.job)
		if elapsed := time.Duration(run.ElapsedNs); elapsed < c.least || elapsed > c.most*11/10 {
			t.Errorf("%+v took %v", c.job, elapsed)
		}
		wantWarnings(t, run.Warnings, c.warnings...)
	}
}

func TestNoBudgetIsTooSmallForTurns(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10}})
	// The machine is a third as fast for 3 ms in every 6.
	s.speed = func(clock time.Duration) float64 { return float64(1 + 2*(clock/(3*time.Millisecond)%2)) }
	run := s.mustRun(t, Job{Mode: result.Quick, BudgetMs: 1})
	if b := run.Variant("b"); b.Verdict.IsDifference() || b.LongestStretchNs < 15e6 {
		t.Errorf("a stretch of %v gave %s", time.Duration(b.LongestStretchNs), run.Answer)
	}
}

func TestASweepSharesOneBudget(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10, bias: alternating(0.15)}})
	job := threeSizes
	job.BudgetMs = 6000
	document, err := s.measure(t.Context(), t, job)
	if err != nil || s.clock > 6600*time.Millisecond || len(document.Runs[2].Groups) < 2 {
		t.Errorf("got %v after %v", err, s.clock)
	}
}

func TestSlowOperationsRespectTheBudget(t *testing.T) {
	const second = 1e9 / simulatedOps
	s := simulate(map[string]model{"a": {opNs: 3 * second}, "b": {opNs: 3 * second}})
	run := s.mustRunCode(t, Job{Mode: result.Quick})
	if b := run.Variant("b"); s.started != 1 || !slices.Equal(b.SamplesNs, []float64{3e9}) || b.Verdict != result.Unsure {
		t.Errorf("%d processes gave %+v", s.started, b)
	}
	wantWarnings(t, run.Variant("a").Warnings, result.TooSlow)

	s = simulate(map[string]model{"a": {opNs: 3 * second}})
	if s.mustRunCode(t, Job{Mode: result.Quick, CPUs: []int{3}}); len(s.setups) == 0 {
		t.Error("a call with other threads was taken for a sample")
	}

	s = simulate(map[string]model{"a": {opNs: 0.2 * second}, "b": {opNs: 0.4 * second}})
	s.host.Machine.GOARCH = "amd64"
	run = s.mustRunCode(t, Job{})
	if b := run.Variant("b"); run.ElapsedNs > 6.6e9 || b.Verdict != result.Slower {
		t.Errorf("%v gave %+v", time.Duration(run.ElapsedNs), b)
	}
}

func TestMeasuringMoreKeepsTheSamples(t *testing.T) {
	s := simulate(threeVariants())
	first := s.mustRunCode(t, Job{})
	more := s.mustRunCode(t, Job{Earlier: []result.Run{*first}})
	for i, was := range first.Variants {
		if is := more.Variants[i].SamplesNs; len(is) <= len(was.SamplesNs) || !slices.Equal(is[:len(was.SamplesNs)], was.SamplesNs) {
			t.Errorf("%s went from %v to %v", was.ID, was.SamplesNs, is)
		}
	}
	if more.StartedAt != first.StartedAt || more.ElapsedNs <= first.ElapsedNs || spreadOf(more.Variant("b").Comparison) >= spreadOf(first.Variant("b").Comparison) {
		t.Errorf("%+v became %+v", first, more)
	}

	delete(s.models, "c")
	if _, err := Measure(t.Context(), s.host, Job{Code: Benchmarks, Earlier: []result.Run{*first}, Arrangement: result.AsRivals}); err == nil {
		t.Error("the samples of other benchmarks were taken")
	}
}

func TestStoppingAnExtensionLosesNothing(t *testing.T) {
	s := simulate(threeVariants())
	first, _ := s.measure(t.Context(), t, threeSizes)
	ctx, stop := context.WithCancel(t.Context())
	s.host.Report = func(context.Context, Progress) { stop() }
	job := threeSizes
	job.Earlier = first.Runs
	more, err := s.measure(ctx, t, job)
	if err != nil || len(more.Runs) != 3 {
		t.Fatalf("got %d runs, %v", len(more.Runs), err)
	}
	for i, run := range more.Runs {
		if was, is := first.Runs[i].Variant("b"), run.Variant("b"); run.Partial || !slices.Equal(was.SamplesNs, is.SamplesNs) || *was.AllocsPerOp != *is.AllocsPerOp {
			t.Errorf("point %d became %+v", i, run)
		}
	}
}
