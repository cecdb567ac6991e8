package all

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchpad/scenarios"
	"benchpad/scenarios/scenariotest"
)

// The page keeps these in the address, beside a scenario's parameters.
var reservedNames = []string{"mode", "baseline", "scale", "view", "sweep", "at", "axis"}

func eachScenario(t *testing.T, test func(*testing.T, *scenarios.Scenario)) {
	for _, s := range Scenarios {
		t.Run(s.ID, func(t *testing.T) { test(t, s) })
	}
}

func TestDeclarationsAreWhole(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenarios.Scenario) {
		texts := []string{s.ID, s.Title, s.Question, s.Intro, s.Operation, s.Text.Why, s.Text.When}
		if s.Version < 1 || slices.Contains(texts, "") {
			t.Error("it lacks a version or a text")
		}
		taken := slices.Clone(reservedNames)
		for _, param := range s.Params {
			d := param.Declaration()
			if d.Label == "" || d.Help == "" || slices.Contains(taken, d.Name) {
				t.Errorf("parameter %q lacks a text, or its name is taken", d.Name)
			}
			if _, err := s.Points(nil, scenarios.Sweep{Param: d.Name}); err != nil {
				t.Error(err)
			}
			taken = append(taken, d.Name)
		}
		taken = nil
		for _, variant := range s.Variants {
			if variant.Summary == "" || len(variant.Source) == 0 || slices.Contains(taken, variant.ID) {
				t.Errorf("variant %q lacks a summary or its source, or its id is taken", variant.ID)
			}
			taken = append(taken, variant.ID)
		}
	})
}

func TestPresetsAndPublishedFiguresNameWhatExists(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenarios.Scenario) {
		check := func(_ any, err error) {
			if err != nil {
				t.Error(err)
			}
		}
		metrics := append([]string{""}, scenarios.BuiltInMetrics...)
		for _, metric := range s.Metrics {
			metrics = append(metrics, metric.Name)
		}
		for _, preset := range append(s.Presets, scenarios.Preset{ID: "-", Name: "-", Point: "-", View: s.Opens}) {
			if slices.Contains([]string{preset.ID, preset.Name, preset.Point}, "") || !slices.Contains(metrics, preset.View.Metric) {
				t.Errorf("preset %q lacks a text, or shows an unknown metric", preset.ID)
			}
			check(s.Resolve(preset.Settings))
			if sweep := preset.View.Sweep; sweep != nil {
				check(s.Points(preset.Settings, *sweep))
			}
		}
		for _, published := range s.Published {
			check(s.Resolve(published.Settings))
			for id := range published.Times {
				check(s.Variant(id))
			}
		}
	})
}

func TestChecksumsAgreeAtBothEndsOfEveryParameter(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenarios.Scenario) {
		for _, param := range s.Params {
			d := param.Declaration()
			values := d.Options
			if d.Range != nil {
				values = []string{fmt.Sprint(d.Range.Min), fmt.Sprint(d.Range.Max)}
			}
			if s.ID == "events" && d.Name == "events" {
				// The full size takes minutes and gigabytes.
				values[1] = "1m"
			}
			for _, value := range values {
				scenariotest.Checksum(t, s, map[string]string{d.Name: value})
			}
		}
	})
}

type complaints struct {
	testing.TB
	made []string
}

func (c *complaints) Errorf(format string, args ...any) {
	c.made = append(c.made, fmt.Sprintf(format, args...))
}

func TestAVariantThatDoesOtherWorkIsCaught(t *testing.T) {
	slips := map[string]map[string]string{
		"events": {"events": "99999"}, "setter": {"value": "int"}, "closures": {"handlers": "3"},
		"state": {"value": "small"}, "pipeline": {"depth": "19"}, "diff": {"changed": "1"},
	}
	eachScenario(t, func(t *testing.T, s *scenarios.Scenario) {
		other, err := s.Resolve(slips[s.ID])
		if err != nil {
			t.Fatal(err)
		} else if slips[s.ID] == nil {
			t.Skip("no slip is listed for it")
		}
		first, spoilt := s.Variants[0], *s
		spoilt.Variants = []scenarios.Variant{first, {ID: "wrong", Setup: func(in scenarios.Input) (scenarios.Workload, error) {
			in.Values = other
			return first.Setup(in)
		}}}
		heard := &complaints{TB: t}
		if scenariotest.Checksum(heard, &spoilt, nil); len(heard.made) != 1 || !strings.Contains(heard.made[0], "wrong has checksum") {
			t.Errorf("got %q", heard.made)
		}
	})
}
