package analysis

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"benchpad/internal/result"
)

// wave gives samples that swing evenly about a level.
func wave(level, swing float64, rounds int) []float64 {
	samples := make([]float64, rounds)
	for i := range samples {
		samples[i] = level * math.Exp(swing*float64(i*7%11-5)/5)
	}
	return samples
}

func steady(level float64) []float64 { return wave(level, 0, 22) }

// analysed makes one group of variants named a, b, c and so on.
func analysed(t *testing.T, samples ...[]float64) *result.Run {
	t.Helper()
	run := &result.Run{Operation: "event", Machine: result.Machine{GOARCH: "wasm"}, EmptyLoopNs: 1}
	group := result.Group{Rounds: len(samples[0])}
	for i, s := range samples {
		id := string(rune('a' + i))
		run.Variants = append(run.Variants, result.Variant{ID: id, SamplesNs: s})
		group.Variants = append(group.Variants, id)
	}
	run.Groups = []result.Group{group}
	Describe(run)
	Diagnose(run)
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
		"a runner's bias could do it":  {steady(103.5), result.Unsure},
		"clearly slower":               {steady(110), result.Slower},
		"clearly faster":               {steady(90), result.Faster},
		"equal, but too noisy to tell": {wave(100, 0.5, 22), result.Unsure},
		"apart, but too noisy to tell": {wave(110, 0.5, 22), result.Unsure},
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

func TestPairingCancelsWhatARoundShares(t *testing.T) {
	b := analysed(t, wave(100, 0.5, 22), wave(110, 0.5, 22)).Variant("b")
	if b.Verdict != result.Slower || math.Abs(*b.Ratio-1.1) > 1e-9 || *b.RatioSD > 1e-9 || b.PValue != nil {
		t.Errorf("got %s, ratio %v, SD %v", b.Verdict, *b.Ratio, *b.RatioSD)
	}
}

func TestVariantsFromDifferentGroupsAreTestedUnpaired(t *testing.T) {
	run := analysed(t, wave(100, 0.02, 22), wave(120, 0.02, 22), wave(105, 0.5, 22), wave(103.5, 0.002, 22))
	run.Groups = []result.Group{{Variants: []string{"a"}, Rounds: 22}, {Variants: []string{"b", "c", "d"}, Rounds: 22}}
	compareWith(t, run, "a")
	if b := run.Variant("b"); b.Verdict != result.Slower || *b.PValue > 0.001 || b.RatioSD != nil {
		t.Errorf("b: got %s with p=%v", b.Verdict, *b.PValue)
	}
	if c := run.Variant("c"); c.Verdict != result.Unsure || *c.PValue < 0.05 {
		t.Errorf("c: got %s with p=%v", c.Verdict, *c.PValue)
	}
	if d := run.Variant("d"); d.Verdict != result.Unsure || *d.PValue > 0.001 {
		t.Errorf("d, which a runner's bias could explain: got %s with p=%v", d.Verdict, *d.PValue)
	}
}

func TestWarningsFromSamples(t *testing.T) {
	shaped := func(level func(round int) float64) []float64 {
		samples := wave(1, 0.01, 24)
		for i := range samples {
			samples[i] *= level(i)
		}
		return samples
	}
	flat := shaped(func(int) float64 { return 100 })
	falling := shaped(func(round int) float64 { return 120 - float64(round) })
	for name, c := range map[string]struct {
		samples, beside []float64
		want            string
	}{
		"sound":             {flat, flat, ""},
		"falling alone":     {falling, flat, "still-warming"},
		"falling with all":  {falling, falling, ""},
		"flipping a little": {shaped(func(round int) float64 { return 100 + 15*float64(round%2) }), flat, "two-modes"},
		"scattered":         {wave(100, 0.6, 24), flat, "noisy"},
	} {
		var codes []string
		for _, warning := range analysed(t, c.samples, c.beside).Variant("a").Warnings {
			if codes = append(codes, string(warning.Code)); warning.Message == "" {
				t.Errorf("%s has no message", warning.Code)
			}
		}
		if got := strings.Join(codes, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhatWasNotMeasuredIsAbsent(t *testing.T) {
	data, err := json.Marshal(analysed(t, []float64{10}, []float64{20}).Variant("b"))
	want := `{"id":"b","samplesNs":[20],"medianNs":20,"meanNs":20,"ratio":2,"verdict":"unsure","warnings":null}`
	if err != nil || string(data) != want {
		t.Errorf("got %s, %v; want %s", data, err, want)
	}
}

func TestAFailedBaselineIsWarnedOfUntilAnotherIsChosen(t *testing.T) {
	run := analysed(t, steady(1), steady(2))
	run.Variants = append(run.Variants, result.Variant{ID: "broken", Error: "panic"})
	if compareWith(t, run, "broken"); run.Baseline != "a" || !result.HasWarning(run.Warnings, result.BaselineFailed) {
		t.Errorf("baseline %s, warnings %v", run.Baseline, run.Warnings)
	}
	if compareWith(t, run, "b"); len(run.Warnings) > 0 {
		t.Errorf("warnings %v", run.Warnings)
	}
}

func TestASmallDifferenceFromOneWorkerAsksToBeConfirmed(t *testing.T) {
	run := analysed(t, steady(100), steady(110), steady(300))
	warned := func(baseline string) bool {
		compareWith(t, run, baseline)
		return result.HasWarning(run.Warnings, result.OneRunner)
	}
	if !warned("a") || warned("c") {
		t.Error("want the warning against a, which b is close to, and not against c")
	}
	half := result.Group{Variants: run.Groups[0].Variants, Rounds: 11}
	if run.Groups = []result.Group{half, half}; warned("a") {
		t.Error("two workers each drew the warning")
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
