package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"benchpad/internal/browser"
	"benchpad/internal/catalog"
	"benchpad/internal/engine"
	"benchpad/internal/native"
	"benchpad/internal/report"
	"benchpad/internal/result"
	"benchpad/internal/server"
	"benchpad/internal/site"
)

type runOptions struct {
	params      []string
	baseline    string
	mode        string
	timeout     time.Duration
	browser     string
	noIsolation bool
	output      *format
}

func runCommand() *cobra.Command {
	var options runOptions
	command := &cobra.Command{
		Use:   "run SCENARIO",
		Short: "Measure a scenario, natively or in a headless browser",
		Example: "  benchpad run events\n" +
			"  benchpad run events -p types=64 -p events=1m --baseline method\n" +
			"  benchpad run events --browser firefox --format json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("run takes one scenario, and parameters as -p name=value; benchpad list shows them")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error { return options.run(command, args[0]) },
	}
	flags := command.Flags()
	flags.StringArrayVarP(&options.params, "param", "p", nil, "set a parameter, as `name=value`; repeat it for more")
	flags.StringVar(&options.baseline, "baseline", "", "the `variant` that ratios refer to (default: the first)")
	flags.StringVar(&options.mode, "mode", string(result.Default), "quick, default or thorough")
	flags.DurationVar(&options.timeout, "timeout", engine.DefaultTimeout, "how long a variant may be silent before it counts as hung")
	flags.StringVar(&options.browser, "browser", "", "run as WebAssembly in chromium, firefox, or the browser at this path")
	flags.BoolVar(&options.noIsolation, "no-isolation", false, "with --browser, "+noIsolationHelp)
	options.output = addFormatFlag(command)
	return command
}

func (o *runOptions) run(command *cobra.Command, scenario string) error {
	plan, err := o.plan(scenario)
	if err != nil {
		return err
	}
	measure, err := o.measurer()
	if err != nil {
		return err
	}
	bar := newProgressBar(command.ErrOrStderr())
	run, err := measure(command.Context(), plan, bar.show)
	bar.clear()
	if err != nil {
		return failed(err)
	}
	if *o.output == formatJSON {
		err = writeJSON(command.OutOrStdout(), result.NewDocument(run))
	} else {
		err = report.Table(command.OutOrStdout(), run, plan.Declared.Metrics)
	}
	return failed(errors.Join(err, shortfall(run)))
}

func (o *runOptions) plan(scenario string) (*engine.Plan, error) {
	if o.timeout < time.Millisecond {
		return nil, fmt.Errorf("--timeout %v is too short: use a time such as 30s", o.timeout)
	}
	settings := map[string]string{}
	for _, param := range o.params {
		name, value, found := strings.Cut(param, "=")
		if !found {
			return nil, fmt.Errorf("-p %q has no value: write it as name=value", param)
		}
		if earlier, repeated := settings[name]; repeated && earlier != value {
			return nil, fmt.Errorf("-p sets %q twice, to %q and to %q", name, earlier, value)
		}
		settings[name] = value
	}
	return engine.NewPlan(catalog.Scenarios, engine.Job{
		Scenario: scenario, Settings: settings, Baseline: o.baseline,
		Mode: result.Mode(o.mode), TimeoutMs: int(o.timeout.Milliseconds()),
	})
}

type (
	progressFunc = func(context.Context, engine.Progress)
	measureFunc  = func(context.Context, *engine.Plan, progressFunc) (result.Run, error)
)

func (o *runOptions) measurer() (measureFunc, error) {
	if o.browser == "" {
		if o.noIsolation {
			return nil, errors.New("--no-isolation needs --browser")
		}
		return measureNatively, nil
	}
	chosen, err := browser.Find(o.browser)
	if errors.Is(err, browser.ErrUnknown) {
		return nil, err
	} else if err != nil {
		return nil, failed(err)
	}
	return func(ctx context.Context, plan *engine.Plan, show progressFunc) (result.Run, error) {
		files, err := site.Files()
		if err != nil {
			return result.Run{}, err
		}
		return chosen.Run(ctx, server.Handler(files, !o.noIsolation), plan.Job, show)
	}, nil
}

func measureNatively(ctx context.Context, plan *engine.Plan, show progressFunc) (result.Run, error) {
	self, err := os.Executable()
	if err != nil {
		return result.Run{}, err
	}
	host := native.NewHost(self, runnerCommand().Name())
	host.Report = show
	return engine.Run(ctx, host, plan)
}

func runnerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "internal-runner",
		Hidden: true,
		Run:    func(*cobra.Command, []string) { native.Serve(catalog.Scenarios) },
	}
}

// shortfall makes a run that is not whole exit as a failure, so that no script trusts it.
func shortfall(run result.Run) error {
	if run.Partial {
		return errors.New("stopped: the result is partial")
	}
	var ids []string
	for _, variant := range run.Variants {
		if variant.Error != "" {
			ids = append(ids, variant.ID)
		}
	}
	if len(ids) > 0 {
		return fmt.Errorf("%d of %d variants failed: %s", len(ids), len(run.Variants), strings.Join(ids, ", "))
	}
	return nil
}
