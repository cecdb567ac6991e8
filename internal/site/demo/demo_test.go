package demo

import (
	"math"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"benchpad/internal/analysis"
	"benchpad/internal/format/link"
	"benchpad/internal/result"
)

func measured(params map[string]any, nsByID ...any) result.Run {
	run := result.Run{Scenario: "s", Params: params, Warnings: []result.Warning{}, Groups: []result.Group{{Rounds: 8}}}
	for i := 0; i < len(nsByID); i += 2 {
		variant := result.Variant{ID: nsByID[i].(string), Warnings: []result.Warning{}}
		for round := range 8 {
			variant.SamplesNs = append(variant.SamplesNs, float64(nsByID[i+1].(int))+float64(round)/100)
		}
		run.Variants, run.Groups[0].Variants = append(run.Variants, variant), append(run.Groups[0].Variants, variant.ID)
	}
	analysis.Describe(&run)
	_ = analysis.Compare(&run, run.Variants[0].ID)
	return run
}

func TestNarrowingRewritesTheRatiosAndTheAnswer(t *testing.T) {
	whole := result.NewDocument(measured(map[string]any{}, "gone", 10, "kept", 20, "slow", 60))
	d := Demo{Variants: []string{"kept", "slow"}, Results: []result.Document{whole}}
	if err := d.Narrow(nil); err != nil {
		t.Fatal(err)
	}
	run := d.Results[0].Runs[0]
	if ratio := *run.Variant("slow").Ratio; run.Baseline != "kept" || ratio < 2.99 || ratio > 3 || strings.Contains(run.Answer, "gone") {
		t.Errorf("baseline %s, ratio %v, answer %q", run.Baseline, ratio, run.Answer)
	}
	if err := d.Results[0].Validate(); err != nil {
		t.Error(err)
	}
	if len(whole.Runs[0].Variants) != 3 || len(whole.Runs[0].Groups[0].Variants) != 3 || *whole.Runs[0].Variants[0].Ratio != 1 {
		t.Error("the author's own document was changed")
	}
	if err := (&Demo{Variants: []string{"absent"}, Results: []result.Document{whole}}).Narrow(nil); err == nil {
		t.Error("a result with none of the variants was accepted")
	}
}

func TestNarrowingASweepDropsThePointsThatItEmpties(t *testing.T) {
	whole := result.NewDocument(
		measured(map[string]any{}, "Other", 5),
		measured(map[string]any{"n": "1"}, "A/n=1", 10, "B/n=1", 20),
		measured(map[string]any{"n": "2"}, "A/n=2", 20, "B/n=2", 80),
	)
	whole.Sweep = &result.Sweep{Param: "n", Values: []string{"", "1", "2"}, Labels: []string{"no n", "n=1", "n=2"}}
	d := Demo{Variants: []string{"B"}, Results: []result.Document{whole}}
	if err := d.Narrow(nil); err != nil {
		t.Fatal(err)
	}
	sweep := d.Results[0].Sweep
	if !reflect.DeepEqual(sweep.Labels, []string{"n=1", "n=2"}) || len(d.Results[0].Runs) != 2 || strings.Contains(sweep.Trends["time"].Answer, " A ") {
		t.Errorf("got %+v", sweep)
	}
}

func TestAnAuthorsTextStaysText(t *testing.T) {
	const awkward = "\"><script>{{ x }}{% y %} & \n\n z"
	document := result.NewDocument(measured(map[string]any{}, "a", 10, "<b>", 20))
	d := Demo{Heading: awkward, Scenario: "s", Params: map[string]string{"flag.text": awkward}, Code: true, Results: []result.Document{document}}
	snippets, err := d.Snippets("https://example.com/pad/index.html")
	if err != nil {
		t.Fatal(err)
	}
	for _, snippet := range []string{snippets.Element, snippets.Iframe} {
		for _, harm := range []string{"<script", "<b>", "{{", "{%", "\n\n"} {
			if strings.Contains(snippet, harm) {
				t.Errorf("%q is in %s", harm, snippet)
			}
		}
	}
	if want := `<script async src="https://example.com/pad/embed.js"></script>`; snippets.Script != want {
		t.Errorf("got %s", snippets.Script)
	}
	if got, _ := url.PathUnescape(snippets.Attributes["params"]); got != "flag.text="+awkward {
		t.Errorf("params came back as %q", got)
	}
	carried, err := link.Decode(snippets.Attributes["result"])
	if err != nil || carried.Runs[0].Answer != document.Runs[0].Answer || carried.Runs[0].Variants[0].SamplesNs != nil {
		t.Errorf("got %+v, %v", carried, err)
	}
}

func TestSeveralResultsGetOneBaselineAndTheNativeOneGoesFirst(t *testing.T) {
	inBrowser := result.NewDocument(measured(map[string]any{}, "a", 10, "b", 40))
	inBrowser.Runs[0].Machine.GOARCH = "wasm"
	d := Demo{Results: []result.Document{inBrowser, result.NewDocument(measured(map[string]any{}, "b", 10, "a", 5))}}
	if err := d.Narrow(nil); err != nil {
		t.Fatal(err)
	}
	attributes, _ := d.Attributes()
	carried, err := link.Decode(attributes["result"])
	if err != nil {
		t.Fatal(err)
	}
	var got []any
	for _, document := range carried.Split() {
		run := document.Runs[0]
		got = append(got, run.Machine.IsWasm(), run.Baseline, math.Round(*run.Variant("b").Ratio))
	}
	if want := []any{false, "a", 2.0, true, "a", 4.0}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestControls(t *testing.T) {
	for text, want := range map[string]string{
		"size": "size", "size=10, 1k,1m": "size=10,1k,1m", "size=1..1m": "size=1..1000000", "n=-5..5": "n=-5..5",
		"text=a b,{{c}}": "text=a%20b,%7B%7Bc%7D%7D", "path=../a,../b": "path=../a,../b",
		"size=9..1": "the lower first", "size=1..x": "whole numbers", "size=1,000,2,000": "listed twice", "size=5,1,000": "write one thousand",
		"size=1": "from 2 to 24", "size=": "empty",
	} {
		control, err := ParseControl(text)
		if err == nil && control.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v", text, control, err)
		}
	}
}
