package scenarios_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"benchpad/scenarios"
)

//go:embed testdata/counts.json
var countsJSON []byte

func TestCountsAsPeopleTypeThem(t *testing.T) {
	var cases struct {
		Accepted map[string]int
		Refused  map[string]string
		Range    scenarios.Range
	}
	if err := json.Unmarshal(countsJSON, &cases); err != nil {
		t.Fatal(err)
	}
	size := scenarios.Count{Name: "size", Min: cases.Range.Min, Max: cases.Range.Max}
	scenario := &scenarios.Scenario{Params: []scenarios.Param{size}}
	for text, want := range cases.Accepted {
		values, err := scenario.Resolve(map[string]string{"size": text})
		if err != nil || size.In(values) != want {
			t.Errorf("%q: got %v, %v; want %d", text, values, err, want)
		}
	}
	for text, cause := range cases.Refused {
		want := fmt.Sprintf("size: %q %s; use a whole number from -10 to 33,554,432", text, cause)
		if _, err := scenario.Resolve(map[string]string{"size": text}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

var (
	shape  = scenarios.Choice[string]{Name: "shape", Default: "round", Options: []string{"round", "flat"}}
	sample = &scenarios.Scenario{
		ID: "sample",
		Params: []scenarios.Param{
			shape,
			scenarios.Choice[int]{Name: "width", Default: 4, Options: []int{4, 16}},
			scenarios.Choice[bool]{Name: "clear", Default: true, Options: []bool{true, false}},
		},
		Variants: []scenarios.Variant{{ID: "always"}, {ID: "flat-only", Only: shape.Is("flat")}},
	}
)

func TestResolveGivesTypedValuesAndDefaults(t *testing.T) {
	got, err := sample.Resolve(map[string]string{"width": " 16", "clear": "FALSE"})
	want := scenarios.Values{"shape": "round", "width": 16, "clear": false}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v; want %#v", got, err, want)
	}
}

func TestErrorsNameTheCauseAndWhatIsAllowed(t *testing.T) {
	_, unknownScenario := scenarios.List{sample}.Find("simple")
	_, unknownVariant := sample.Variant("never")
	_, unknownParam := sample.Resolve(map[string]string{"height": "1"})
	_, badOption := sample.Resolve(map[string]string{"width": "5"})
	for want, err := range map[string]error{
		`unknown scenario "simple": the scenarios are sample`:        unknownScenario,
		`unknown variant "never": sample has always, flat-only`:      unknownVariant,
		`unknown parameter "height": sample has shape, width, clear`: unknownParam,
		`width: "5" is not an option; use one of 4, 16`:              badOption,
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyLimitsAVariant(t *testing.T) {
	for value, want := range map[string]int{"round": 1, "flat": 2} {
		if got := len(sample.Selected(scenarios.Values{"shape": value})); got != want {
			t.Errorf("shape=%s selects %d variants, want %d", value, got, want)
		}
	}
}

func TestFormatCount(t *testing.T) {
	for count, want := range map[int]string{0: "0", 999: "999", 1000: "1,000", -100: "-100", -123456: "-123,456"} {
		if got := scenarios.FormatCount(count); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
