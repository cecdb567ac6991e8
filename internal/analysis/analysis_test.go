package analysis

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"benchpad/internal/result"
)

// wave gives samples that swing evenly about a level.
func wave(level, swing float64) []float64 {
	samples := make([]float64, 22)
	for i := range samples {
		samples[i] = level * math.Exp(swing*float64(i*7%11-5)/5)
	}
	return samples
}

func steady(level float64) []float64 { return wave(level, 0) }

// analysed makes variants named a, b, c and so on, with a runner for each sample.
func analysed(t *testing.T, samples ...[]float64) *result.Run {
	t.Helper()
	run := &result.Run{Operation: "event", Machine: result.Machine{GOARCH: "wasm"}, EmptyLoopNs: 1}
	group := result.Group{Rounds: 1}
	for i, s := range samples {
		id := string(rune('a' + i))
		run.Variants = append(run.Variants, result.Variant{ID: id, SamplesNs: s})
		group.Variants = append(group.Variants, id)
	}
	run.Groups = slices.Repeat([]result.Group{group}, len(samples[0]))
	Describe(run)
	compareWith(t, run, "a")
	return run
}

func compareWith(t *testing.T, run *result.Run, baseline string) {
	t.Helper()
	if err := Compare(run, baseline); err != nil {
		t.Fatal(err)
	}
}

func TestVerdictsAndTheirMirrorImages(t *testing.T) {
	mirror := map[result.Verdict]result.Verdict{"faster": "slower", "slower": "faster", "same": "same", "unsure": "unsure"}
	for name, c := range map[string]struct {
		samples []float64
		want    result.Verdict
	}{
		"identical":                    {steady(100), result.Same},
		"inside the band":              {steady(100.8), result.Same},
		"just outside it":              {steady(103.5), result.Slower},
		"clearly slower":               {steady(110), result.Slower},
		"clearly faster":               {steady(90), result.Faster},
		"equal, but too noisy to tell": {wave(100, 0.5), result.Unsure},
		"apart, but too noisy to tell": {wave(110, 0.5), result.Unsure},
	} {
		run := analysed(t, steady(100), c.samples)
		if got := run.Variant("b").Verdict; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
		compareWith(t, run, "b")
		if a, b := run.Variant("a"), run.Variant("b"); a.Verdict != mirror[c.want] || b.Verdict != "" || b.RatioLow != nil || *b.Ratio != 1 {
			t.Errorf("%s, against b: got %+v and %+v", name, a.Comparison, b.Comparison)
		}
	}
}

func TestAShortStretchNeedsALargerEffect(t *testing.T) {
	for _, c := range []struct {
		stretchNs, ratio float64
		want             result.Verdict
	}{{400e6, 1.7, result.Slower}, {40e6, 1.7, result.Unsure}, {1e6, 2.5, result.Slower}} {
		run := analysed(t, []float64{100}, []float64{100 * c.ratio})
		run.Variant("b").LongestStretchNs = c.stretchNs
		if compareWith(t, run, "a"); run.Variant("b").Verdict != c.want {
			t.Errorf("%+v: got %s", c, run.Variant("b").Verdict)
		}
	}
}

func TestPairingCancelsWhatARoundShares(t *testing.T) {
	b := analysed(t, wave(100, 0.5), wave(110, 0.5)).Variant("b")
	if b.Verdict != result.Slower || math.Abs(*b.Ratio-1.1) > 1e-9 || *b.RatioSD > 1e-9 || b.PValue != nil {
		t.Errorf("got %s, ratio %v, SD %v", b.Verdict, *b.Ratio, *b.RatioSD)
	}
}

func TestVariantsFromDifferentGroupsAreComparedUnpaired(t *testing.T) {
	run := analysed(t, wave(100, 0.02), wave(120, 0.02), wave(105, 0.5), wave(103.5, 0.002))
	run.Groups = slices.Repeat([]result.Group{{Variants: []string{"a"}, Rounds: 1}, {Variants: []string{"b", "c", "d"}, Rounds: 1}}, 22)
	compareWith(t, run, "a")
	for id, want := range map[string]result.Verdict{"b": result.Slower, "c": result.Unsure, "d": result.Unsure} {
		if v := run.Variant(id); v.Verdict != want || v.RatioSD != nil {
			t.Errorf("%s: got %+v, want %s", id, v.Comparison, want)
		}
	}
}

func TestTwoTimesDivideToTheirRatioThoughOneRowStoppedEarly(t *testing.T) {
	run := analysed(t, []float64{100, 100, 100, 200, 200, 200}, []float64{800, 800, 800})
	for i := 3; i < 6; i++ {
		run.Groups[i].Variants = []string{"a"}
	}
	compareWith(t, run, "a")
	if a, b := run.Variant("a"), run.Variant("b"); *a.TimeNs != 150 || *b.Ratio != *b.TimeNs / *a.TimeNs || *b.RatioLow > *b.Ratio || *b.RatioHigh < 8 {
		t.Errorf("got %v, from %v to %v", *b.Ratio, *b.RatioLow, *b.RatioHigh)
	}
}

func TestALayoutThatIsUsedAgainCountsOnce(t *testing.T) {
	widthWith := func(sets, layouts int) float64 {
		run := analysed(t, steady(100)[:sets], slices.Repeat([]float64{97, 103, 100, 104, 96}, sets/5))
		for i := range run.Groups {
			run.Groups[i].Layout = 1 + i%layouts
		}
		compareWith(t, run, "a")
		return *run.Variant("b").RatioHigh - *run.Variant("b").RatioLow
	}
	if five, again, twenty := widthWith(5, 5), widthWith(20, 5), widthWith(20, 20); math.Abs(again-five) > 1e-9 || twenty > five/2 {
		t.Errorf("five layouts gave %v, the same four times %v, and twenty %v", five, again, twenty)
	}
}

func TestALargeEffectNeedsOnlyOneRunner(t *testing.T) {
	for ns, want := range map[float64]result.Verdict{110: result.Unsure, 300: result.Slower} {
		run := analysed(t, []float64{100}, []float64{ns})
		run.Groups[0].InSequence = true
		if compareWith(t, run, "a"); run.Variant("b").Verdict != want {
			t.Errorf("at %v, got %+v", ns, run.Variant("b").Comparison)
		}
	}
}

func TestWhatWasNotMeasuredIsAbsent(t *testing.T) {
	data, err := json.Marshal(analysed(t, []float64{10}, []float64{20}).Variant("a"))
	want := `{"id":"a","samplesNs":[10],"timeNs":10,"medianNs":10,"meanNs":10,"ratio":1,"warnings":null}`
	if err != nil || string(data) != want {
		t.Errorf("got %s, %v; want %s", data, err, want)
	}
}

func TestAFailedBaselineIsWarnedOfUntilAnotherIsChosen(t *testing.T) {
	run := analysed(t, steady(1), steady(2))
	run.Variants = append(run.Variants, result.Variant{ID: "broken", Error: "panic"})
	if compareWith(t, run, "broken"); run.Baseline != "a" || !result.HasWarning(run.Warnings, result.BaselineFailed) {
		t.Fatalf("baseline %s, warnings %v", run.Baseline, run.Warnings)
	}
	// The first row is the baseline without anyone's choosing it.
	if got := run.Warnings[0].Message; got != "The baseline has no samples, so the first variant that has some took its place." {
		t.Error(got)
	}
	if compareWith(t, run, "b"); len(run.Warnings) > 0 {
		t.Errorf("warnings %v", run.Warnings)
	}
}

func TestAllocRatioNeedsAnAllocatingBaseline(t *testing.T) {
	run := analysed(t, steady(1), steady(1), steady(1))
	for i, bytes := range []float64{0, 16, 40} {
		run.Variants[i].BytesPerOp = &bytes
	}
	if compareWith(t, run, "b"); *run.Variant("c").AllocRatio != 2.5 {
		t.Errorf("against b: got %v", *run.Variant("c").AllocRatio)
	}
	if compareWith(t, run, "a"); run.Variant("c").AllocRatio != nil {
		t.Errorf("against a: got %v", *run.Variant("c").AllocRatio)
	}
	if err := Compare(run, "z"); err == nil {
		t.Error("an unknown baseline was accepted")
	}
}
