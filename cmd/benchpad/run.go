package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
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
	jobOptions
	memory      string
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
			"  benchpad run pipeline --sweep work=0,10,100,1k\n" +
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
	options.addFlags(flags)
	flags.StringVar(&options.memory, "memory", "", "the `size` that native runners may fill together (default: 4GiB, or half the machine's if less)")
	flags.StringVar(&options.browser, "browser", "", "run as WebAssembly in chromium, firefox, or the browser at this path")
	flags.BoolVar(&options.noIsolation, "no-isolation", false, "with --browser, "+noIsolationHelp)
	options.output = addFormatFlag(command)
	return command
}

func (o *runOptions) run(command *cobra.Command, scenario string) error {
	series, featured, err := o.series(scenario)
	if err != nil {
		return err
	}
	measure, err := o.measurer(series)
	if err != nil {
		return err
	}
	if expected := series.Expected(o.browser != ""); series.Job.Sweep != nil || expected > time.Minute {
		fmt.Fprintf(command.ErrOrStderr(), "This should take about %v.\n", expected.Round(time.Second))
	}
	bar := newProgressBar(command.ErrOrStderr())
	document, failure := measure(command.Context(), bar.show)
	bar.clear()
	switch {
	case len(document.Runs) == 0:
	case *o.output == formatJSON:
		err = writeJSON(command.OutOrStdout(), document)
	default:
		err = report.Document(command.OutOrStdout(), document, series.Declared.Metrics, featured)
	}
	return failed(errors.Join(failure, err, shortfall(document)))
}

type (
	progressFunc = func(context.Context, engine.Progress)
	measureFunc  = func(context.Context, progressFunc) (result.Document, error)
)

func (o *runOptions) measurer(series *engine.Series) (measureFunc, error) {
	switch {
	case o.browser == "" && o.noIsolation:
		return nil, errors.New("--no-isolation needs --browser")
	case o.browser == "":
		return o.nativeMeasurer(series)
	case o.memory != "":
		return nil, errors.New("--memory is for native runs: a browser's budget follows from its device")
	}
	chosen, err := browser.Find(o.browser)
	if errors.Is(err, browser.ErrUnknown) {
		return nil, err
	} else if err != nil {
		return nil, failed(err)
	}
	return func(ctx context.Context, show progressFunc) (result.Document, error) {
		files, err := site.Files()
		if err != nil {
			return result.Document{}, err
		}
		return chosen.Run(ctx, server.Handler(files, !o.noIsolation), series.Job, show)
	}, nil
}

func (o *runOptions) nativeMeasurer(series *engine.Series) (measureFunc, error) {
	budget := native.DefaultMemoryBudget()
	if o.memory != "" {
		bytes, err := humanize.ParseBytes(o.memory)
		if budget = int64(bytes); err != nil || budget <= 0 {
			return nil, fmt.Errorf("--memory %q is not a size such as 2GiB or 500MB", o.memory)
		}
	}
	if err := series.CheckFit(budget); err != nil {
		return nil, fmt.Errorf("%w, or raise --memory", err)
	}
	self, err := os.Executable()
	if err != nil {
		return nil, failed(err)
	}
	return func(ctx context.Context, show progressFunc) (result.Document, error) {
		host := native.NewHost(budget, self, runnerCommand().Name())
		host.Report = show
		return series.Measure(ctx, host)
	}, nil
}

func runnerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "internal-runner",
		Hidden: true,
		Run:    func(*cobra.Command, []string) { native.Serve(catalog.Scenarios) },
	}
}

// shortfall makes a result that is not whole exit as a failure, so that no script trusts it.
func shortfall(document result.Document) error {
	var problems []error
	for _, run := range document.Runs {
		var ids []string
		for _, variant := range run.Variants {
			if variant.Error != "" {
				ids = append(ids, variant.ID)
			}
		}
		if run.Partial {
			problems = append(problems, errors.New("stopped: the result is partial"))
		} else if len(ids) > 0 {
			problems = append(problems, fmt.Errorf("%d of %d variants failed: %s", len(ids), len(run.Variants), strings.Join(ids, ", ")))
		}
	}
	return errors.Join(problems...)
}
