package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A world draws samples as a shared machine gives them: each runner has a bias
// for life, each round a speed of its own, and one batch in twenty is interrupted.
type world struct {
	random      *rand.Rand
	runnerNoise float64
}

func (w world) batch() float64 {
	noise := math.Exp(0.05 * w.random.NormFloat64())
	if w.random.IntN(20) == 0 {
		noise *= 1 + 2*w.random.Float64()
	}
	return noise
}

func (w world) pair(truth float64, rounds int, roundNoise float64) (samples, baseline []float64) {
	bias := math.Exp(w.runnerNoise * w.random.NormFloat64())
	for range rounds {
		speed := math.Exp(roundNoise * w.random.NormFloat64())
		samples, baseline = append(samples, truth*bias*speed*w.batch()), append(baseline, speed*w.batch())
	}
	return samples, baseline
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const truth, trials = 1.3, 2000
	paired := func(groups, rounds int) func(world) Estimate {
		return func(w world) Estimate {
			ratios := make([][]float64, groups)
			for i := range ratios {
				ratios[i] = Ratios(w.pair(truth, rounds, 0.2))
			}
			return PairedRatio(ratios)
		}
	}
	for _, c := range []struct {
		name        string
		runnerNoise float64
		estimate    func(world) Estimate
		least, most float64
	}{
		{"median", 0, func(w world) Estimate {
			samples := make([]float64, 30)
			for i := range samples {
				samples[i] = truth * math.Exp(0.1*w.random.NormFloat64())
			}
			return Median(samples)
		}, 0.94, 0.97},
		// The run that stops on such an interval is tested in package engine.
		{"one pair of runners, few rounds", RunnerNoise, paired(1, 10), 0.94, 0.995},
		{"one pair of runners, too few rounds for a median's interval", RunnerNoise, paired(1, 4), 0.94, 0.995},
		{"one pair of noisy runners", 0.02, paired(1, 200), 0.935, 0.98},
		{"three pairs", 0.02, paired(3, 30), 0.935, 0.99},
		{"five pairs", 0.02, paired(5, 30), 0.935, 0.99},
		{"five pairs, far noisier than is usual", 0.1, paired(5, 30), 0.88, 0.97},
		{"twenty such pairs", 0.1, paired(20, 12), 0.935, 0.99},
		{"unpaired", UnpairedNoise, func(w world) Estimate { return UnpairedRatio(w.pair(truth, 30, 0)) }, 0.935, 0.98},
	} {
		w := world{rand.New(rand.NewPCG(1, 2)), c.runnerNoise}
		covered := 0.0
		for range trials {
			if e := c.estimate(w); e.Low <= truth && truth <= e.High {
				covered++
			}
		}
		share := covered / trials
		t.Logf("%s: %.3f", c.name, share)
		if share < c.least || share > c.most {
			t.Errorf("%s: %.3f of intervals cover the truth, want %v to %v", c.name, share, c.least, c.most)
		}
	}
}

func TestFewSamplesGiveNoInterval(t *testing.T) {
	five, six := []float64{5, 1, 4, 2, 3}, []float64{5, 1, 4, 2, 3, 6}
	for _, e := range []Estimate{Median(five), PairedRatio([][]float64{{2, 4}}), UnpairedRatio(five, slices.Repeat([]float64{1}, 6))} {
		if e.Value != 3 || e.Bounded() || !math.IsInf(e.Spread(), 1) {
			t.Errorf("too few samples gave %+v", e)
		}
	}
	if got := Median(six); got != (Estimate{3.5, 1, 6}) {
		t.Errorf("six samples gave %+v", got)
	}
	if five[0] != 5 {
		t.Error("the samples were reordered")
	}
}

func TestOneRoundOfAnotherRunnerIsNoSecondPair(t *testing.T) {
	steady := slices.Repeat([]float64{1.1}, 20)
	one, barelyTwo, two := PairedRatio([][]float64{steady}), PairedRatio([][]float64{steady, {1.1}}), PairedRatio([][]float64{steady, steady})
	if barelyTwo.Spread() < 0.9*one.Spread() || two.Spread() > 0.75*one.Spread() {
		t.Errorf("one pair gave %+v, one round more %+v, and two pairs %+v", one, barelyTwo, two)
	}
}

func TestOneSlowRunnerWidensAFewPairsAndIsOutvotedByMore(t *testing.T) {
	usual, slow := slices.Repeat([]float64{1}, 12), slices.Repeat([]float64{1.14}, 12)
	few, more := PairedRatio([][]float64{usual, slow, usual}), PairedRatio([][]float64{usual, slow, usual, usual, usual})
	if few.Low > 1 || few.Spread() < 0.05 || more.Value != 1 || more.Spread() > 0.02 {
		t.Errorf("three pairs gave %+v, and five %+v", few, more)
	}
}

func TestMidmeanAndLowMean(t *testing.T) {
	samples := []float64{900, 4, 2, 6, 1, 8, 3, 5}
	if middle, low := Midmean(samples), LowMean(samples); middle != 4.5 || low != 1.5 || Midmean([]float64{7}) != 7 || LowMean([]float64{7}) != 7 {
		t.Errorf("got %v and %v", middle, low)
	}
}

func TestMeanError(t *testing.T) {
	// Student's t for 99.9% and 4 degrees of freedom is 8.610.
	want := 8.610 * math.Sqrt(2.5) / math.Sqrt(5)
	if got := MeanError([]float64{1, 2, 3, 4, 5}); math.Abs(got-want) > 0.001 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShapes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func(level func(i int) float64) []float64 {
		samples := make([]float64, 30)
		for i := range samples {
			samples[i] = level(i) * (1 + 0.01*random.NormFloat64())
		}
		return samples
	}
	for name, c := range map[string]struct {
		level    func(int) float64
		twoModes bool
		trend    float64
	}{
		"flat":        {func(int) float64 { return 10 }, false, 1},
		"alternating": {func(i int) float64 { return 10 + 5*float64(i%2) }, true, 1},
		"rare spikes": {func(i int) float64 { return 10 + 30*float64(i%10/9) }, false, 1},
		"falling":     {func(i int) float64 { return 20 * math.Pow(0.5, float64(i)/20) }, false, 0.5},
	} {
		samples := draw(c.level)
		if modes, trend := HasTwoModes(samples), Trend(samples); modes != c.twoModes || math.Abs(trend-c.trend) > 0.02 {
			t.Errorf("%s: two modes %v, trend %v; want %v, %v", name, modes, trend, c.twoModes, c.trend)
		}
	}
}
