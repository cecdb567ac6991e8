package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"benchpad/internal/engine"
	"benchpad/internal/result"
	"benchpad/internal/site/demo"
	"benchpad/internal/site/publish"
	"benchpad/scenarios"
)

// order turns export's flags into one demo, which it checks as far as it can without running it.
func (o *exportOptions) order(command *cobra.Command, target string) (publish.Order, error) {
	order := publish.Order{
		Address: o.site.String(), Playground: o.playground.String(),
		Demo: demo.Demo{Heading: o.heading, Params: map[string]string{}, Variants: o.variants, Code: o.code, Hub: o.hub.String()},
	}
	if command.Flags().Changed("timeout") {
		order.Demo.Params["time-limit"] = fmt.Sprint(min(max(1, int(o.timeout.Seconds())), 3600))
	}
	if o.mode != string(result.Default) {
		order.Demo.Params["mode"] = o.mode
	}
	if o.baseline != "" {
		order.Demo.Params["baseline"] = o.baseline
	}
	if o.arrange.chosen != "" {
		if !isCode(target) {
			return order, errors.New("--arrange is for a demo of your own code: a scenario's variants are rivals")
		}
		order.Demo.Params["arrange"] = o.arrange.String()
	}
	var controls []demo.Control
	for _, text := range o.controls {
		control, err := demo.ParseControl(text)
		if err != nil {
			return order, fmt.Errorf("--control %s: %w", text, err)
		}
		controls, order.Demo.Controls = append(controls, control), append(order.Demo.Controls, control.String())
	}
	var err error
	if order.Demo.Results, err = o.authorsResults(command); err != nil {
		return order, failed(err)
	}
	for _, document := range order.Demo.Results {
		order.Demo.Heading = cmp.Or(order.Demo.Heading, document.Title)
	}
	if isCode(target) {
		return order, o.addCode(command, &order, target, controls)
	}
	return order, o.addScenario(command, &order.Demo, target, controls)
}

func (o *exportOptions) authorsResults(command *cobra.Command) ([]result.Document, error) {
	results, err := readInputs(command, o.results)
	switch {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(results, func(document result.Document) bool { return len(document.Runs) == 0 }):
		return nil, errors.New("--result needs a result, as benchpad run --format json writes, and not source alone")
	case len(results) > demo.MostResults:
		return nil, fmt.Errorf("--result has %d results, and a demo shows at most %d", len(results), demo.MostResults)
	case slices.ContainsFunc(results, func(document result.Document) bool { return kindOf(document) != kindOf(results[0]) }):
		return nil, errors.New("the results of --result cannot share a chart: they must all be sweeps of one setting, all before and after, or all neither")
	}
	return results, nil
}

func kindOf(document result.Document) string {
	if document.Sweep != nil {
		return "sweep of " + document.Sweep.Param
	}
	return fmt.Sprint(document.IsPaired())
}

func (o *exportOptions) addScenario(command *cobra.Command, chosen *demo.Demo, id string, controls []demo.Control) error {
	series, _, err := o.series(id)
	if err != nil {
		return err
	}
	scenario, job := series.Declared, series.Job
	chosen.Title, chosen.Scenario, chosen.Rows = scenario.Question, id, len(series.Variants())
	chosen.HasDocs = true
	maps.Copy(chosen.Params, job.Settings)
	sweep := job.Sweep
	if preset, err := scenario.Preset(o.preset); err == nil {
		chosen.Params["view"], chosen.Params["scale"] = cmp.Or(preset.View.Metric, scenarios.Time), "linear"
		if preset.View.Log {
			chosen.Params["scale"] = "log"
		}
	} else if opens := scenario.Opens.Sweep; sweep == nil && opens != nil && chosen.Results == nil && job.Settings[opens.Param] == "" {
		sweep = opens
	}
	if chosen.IsSweep = sweep != nil; chosen.IsSweep {
		chosen.Params["sweep"] = sweep.Text(":")
	} else if scenario.Opens.Sweep != nil && chosen.Results == nil {
		chosen.Params["sweep"] = "none"
	}
	var names []string
	for _, param := range scenario.Params {
		names = append(names, param.Declaration().Name)
	}
	if err := checkControls(controls, names, scenario); err != nil {
		return err
	}
	for _, document := range chosen.Results {
		run := document.Runs[0]
		if run.Scenario != id || run.ScenarioVersion == 0 || run.Edited {
			return failed(fmt.Errorf("--result is not of the scenario %s, but of %s", id, nameSubject(run)))
		}
		describeAuthor(command, run)
		noteOtherSettings(command, scenario, run, job.Settings)
	}
	return failed(chosen.Narrow(scenario.Metrics))
}

// checkControls can check the values only of a scenario, and of the mode. A flag judges its own when it runs.
func checkControls(controls []demo.Control, names []string, scenario *scenarios.Scenario) error {
	for _, control := range controls {
		if err := checkNames("--control", []string{control.Name}, append(names, "mode")); err != nil {
			return err
		}
		for _, value := range control.Values {
			var err error
			if control.Name == "mode" {
				err = engine.Job{Mode: result.Mode(value)}.CheckMode()
			} else if scenario != nil {
				_, err = scenario.Resolve(map[string]string{control.Name: value})
			}
			if err != nil {
				return fmt.Errorf("--control %s: %w", control, err)
			}
		}
	}
	return nil
}

func checkNames(flag string, given, known []string) error {
	for _, name := range given {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s: %q is unknown; the choices are %s", flag, name, cmp.Or(strings.Join(known, ", "), "none"))
		}
	}
	return nil
}

func nameSubject(run result.Run) string {
	if run.Edited {
		return "an edited " + run.Scenario
	}
	return run.Scenario
}

func describeAuthor(command *cobra.Command, run result.Run) {
	note(command, "The demo shows the result from %s (%s).", run.Machine.Name(), run.Machine.Describe())
}

// noteOtherSettings tells an author whose readers will not measure what the result did.
func noteOtherSettings(command *cobra.Command, scenario *scenarios.Scenario, run result.Run, settings map[string]string) {
	values, _ := scenario.Resolve(settings) // The series has checked them.
	measured := run.Settings()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if wanted := fmt.Sprint(values[name]); wanted != measured[name] {
			note(command, "The result has %s=%s, but readers will run %[1]s=%[3]s.", name, measured[name], wanted)
		}
	}
}
