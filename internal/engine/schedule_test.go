package engine

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"benchpad/internal/result"
)

func runnersOf(run *result.Run, id string) int {
	return len(slices.DeleteFunc(run.SamplesByGroup(run.Variant(id)), func(samples []float64) bool { return samples == nil }))
}

func spreadOf(v *result.Variant) float64 { return math.Log(*v.RatioHigh / *v.RatioLow) / 2 }

// alternating gives runners that are this much slow and fast in turn.
func alternating(by float64) func(int) float64 {
	return func(runner int) float64 { return 1 + by*float64(1-runner%2*2) }
}

func TestEveryVariantGetsSeveralRunners(t *testing.T) {
	for _, c := range []struct {
		mode    result.Mode
		startNs float64
		sets    int
	}{
		{result.Quick, 1e6, 3}, {result.Quick, 1e9, 1},
		{result.Default, 1e6, 5}, {result.Default, 3e8, 2}, {result.Default, 2e9, 2},
		{result.Thorough, 3e9, 5},
	} {
		s := simulate(threeVariants())
		s.startNs = c.startNs
		run := s.mustRun(t, Job{Mode: c.mode})
		if len(run.Groups) != c.sets || s.started != 3*c.sets || s.peak != 3 || slices.Max(s.layouts) != c.sets-1 {
			t.Errorf("%+v: %d groups, %d runners, %d at once, in the layouts %v", c, len(run.Groups), s.started, s.peak, s.layouts)
		}
		near(t, "the ratio", run.Variant("b").Ratio, 1.2, 0.03)
	}
}

func TestRunnersThatKeepABiasSeldomMakeADifference(t *testing.T) {
	const trials = 200
	falseAlarms, found, covered := 0, 0, 0
	for seed := range uint64(trials) {
		s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10}, "c": {opNs: 10.5}})
		// Two runners of one variant then differ by 2%.
		s.seed, s.runnerNoise, s.startNs, s.noise = seed, 0.02/math.Sqrt2, 1e6, 0.002
		run := s.mustRunCode(t, Job{})
		if run.Variant("b").Verdict.IsDifference() {
			falseAlarms++
		}
		if run.Variant("c").Verdict == result.Slower {
			found++
		}
		if c := run.Variant("c"); *c.RatioLow <= 1.05 && 1.05 <= *c.RatioHigh {
			covered++
		}
	}
	if falseAlarms > trials/100 || found < trials*9/10 || covered < trials*9/10 {
		t.Errorf("of %d runs, %d called twins different, %d found 5%%, and %d held it in their interval", trials, falseAlarms, found, covered)
	}
}

func TestOnlyImpreciseRowsGoOnWhateverTheirVerdict(t *testing.T) {
	// Row c is plainly slower from the first round, and goes on all the same.
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10}, "c": {opNs: 30, bias: alternating(0.025)}})
	run := s.mustRun(t, Job{Precision: 0.03})
	a, b, c := runnersOf(run, "a"), runnersOf(run, "b"), runnersOf(run, "c")
	if b > 3 || c < 6 || a != c || spreadOf(run.Variant("c")) > 0.03 {
		t.Errorf("%d, %d and %d runners left c within %v", a, b, c, spreadOf(run.Variant("c")))
	}
	wantWarnings(t, run.Warnings)
}

func TestPrecisionAndBudgetAreTheJobsToSet(t *testing.T) {
	models := map[string]model{"a": {opNs: 10}, "b": {opNs: 10, bias: alternating(0.15)}}
	for _, c := range []struct {
		job         Job
		least, most time.Duration
		warnings    []result.WarningCode
	}{
		{Job{}, 5 * time.Second, 6 * time.Second, []result.WarningCode{result.OutOfTime}},
		{Job{BudgetMs: 2000}, time.Second, 2 * time.Second, []result.WarningCode{result.OutOfTime}},
		{Job{Precision: 0.5}, 0, 2 * time.Second, nil},
	} {
		run := simulate(models).mustRun(t, c.job)
		if elapsed := time.Duration(run.ElapsedNs); elapsed < c.least || elapsed > c.most*11/10 {
			t.Errorf("%+v took %v", c.job, elapsed)
		}
		wantWarnings(t, run.Warnings, c.warnings...)
	}
}

func TestAScenarioMakesDoOnceItsUsualTimeIsUp(t *testing.T) {
	models := map[string]model{"a": {opNs: 10}, "b": {opNs: 10, bias: alternating(0.025)}}
	hurried, asked := simulate(models).mustRun(t, Job{}), simulate(models).mustRun(t, Job{Precision: 0.03})
	if loose, tight := spreadOf(hurried.Variant("b")), spreadOf(asked.Variant("b")); loose <= 0.03 || loose > 0.06 || tight > 0.03 {
		t.Errorf("the intervals are %v and %v", loose, tight)
	}
}

func TestRoundsGoOnWhileTheyDisagree(t *testing.T) {
	rounds := func(noise float64) int {
		s := simulate(threeVariants())
		s.noise = noise
		return s.mustRunCode(t, Job{}).Groups[0].Rounds
	}
	if quiet, noisy := rounds(0.01), rounds(0.3); quiet > 12 || noisy < 2*quiet {
		t.Errorf("a quiet machine took %d rounds, and a noisy one %d", quiet, noisy)
	}
}

func TestASweepSharesOneBudget(t *testing.T) {
	s := simulate(map[string]model{"a": {opNs: 10}, "b": {opNs: 10, bias: alternating(0.15)}})
	job := threeSizes
	job.BudgetMs = 6000
	document, err := s.measure(t.Context(), t, job)
	if err != nil || s.clock > 6600*time.Millisecond || len(document.Runs[2].Groups) < 3 {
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
	if s.mustRunCode(t, Job{Mode: result.Quick, CPUs: []int{3}}); len(s.setups) != 1 {
		t.Error("a call with other threads was taken for a sample")
	}

	s = simulate(map[string]model{"a": {opNs: 0.2 * second}, "b": {opNs: 0.4 * second}})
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
	if more.StartedAt != first.StartedAt || more.ElapsedNs <= first.ElapsedNs || spreadOf(more.Variant("b")) >= spreadOf(first.Variant("b")) {
		t.Errorf("%+v became %+v", first, more)
	}

	delete(s.models, "c")
	if _, err := MeasureBenchmarks(t.Context(), s.host, Job{Earlier: []result.Run{*first}, Arrangement: result.AsRivals}); err == nil {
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
