package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"benchpad/internal/analysis"
	"benchpad/internal/catalog"
	"benchpad/internal/format/export"
	"benchpad/internal/format/terminal"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
	"benchpad/internal/runner/scenario"
	"benchpad/internal/toolchain/gotool"
	"benchpad/scenarios"
)

type runOptions struct {
	jobOptions
	memory      string
	browser     string
	noIsolation bool
	label       string
	name        string
	cpus        cpuFlag
	output      *export.Format
}

func runCommand() *cobra.Command {
	var options runOptions
	command := &cobra.Command{
		Use:   "run SCENARIO | FILE.go | ./PACKAGE",
		Short: "Measure a scenario or your own benchmarks, natively or in a headless browser",
		Example: "  benchpad run events\n" +
			"  benchpad run events -p types=64 -p events=1m --baseline method\n" +
			"  benchpad run pipeline --sweep work=0,10,100,1k\n" +
			"  benchpad run join_test.go -p words=64\n" +
			"  benchpad run ./codec --bench 'Decode/size=1024' --browser chromium\n" +
			"  benchpad run events --browser firefox --format json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("run takes one scenario, file or folder, and parameters as -p name=value; benchpad list shows the scenarios")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error { return options.run(command, args[0]) },
	}
	flags := command.Flags()
	options.addFlags(flags)
	options.effort.addFlags(flags)
	flags.StringVar(&options.memory, "memory", "", "the total `size` of memory that the benchmark processes may use (default: 4GiB, or half the machine's if less)")
	flags.StringVar(&options.browser, "browser", "", "run as WebAssembly in chromium, firefox, or the browser at this path")
	flags.BoolVar(&options.noIsolation, "no-isolation", false, "with --browser, "+noIsolationHelp)
	flags.Var(&options.cpus, "cpu", "in your own code, run natively with each of these numbers of threads, as in go test")
	flags.StringVar(&options.label, "label", "", "a `name` for this machine, stored in the result")
	flags.StringVar(&options.name, "name", "", "a name for this run, such as `before`, stored in the result")
	options.output = addFormatFlag(command, export.Formats...)
	return command
}

func (o *runOptions) run(command *cobra.Command, target string) error {
	task, err := o.task(target, command.ErrOrStderr())
	if err != nil {
		return err
	}
	bar := newProgressBar(command.ErrOrStderr())
	document, failure := task.measure(command.Context(), bar.show)
	bar.clear()
	document.Name = o.name
	for i := range document.Runs {
		document.Runs[i].Machine.Label = o.label
	}
	switch {
	case len(document.Runs) == 0 && document.Suite == nil:
	case *o.output != formatTable:
		document.Scrub(privateWords(document)...)
		err = export.Report{Results: []result.Document{document}}.Write(command.OutOrStdout(), *o.output)
	default:
		err = terminal.Document(command.OutOrStdout(), document, analysis.MetricsOf(document, task.metrics), task.featured)
	}
	return failed(errors.Join(failure, err, shortfall(document)))
}

// privateWords is this machine's name, its user's, and the flags that are paths on it.
func privateWords(document result.Document) []string {
	host, _ := os.Hostname() // Without one there is none to hide.
	words := []string{host, os.Getenv("USER"), os.Getenv("USERNAME")}
	if document.Suite != nil {
		for _, flag := range document.Suite.Flags {
			for _, text := range []string{flag.Value, flag.Default} {
				if _, err := os.Stat(text); err == nil && filepath.IsAbs(text) && len(text) > 1 {
					words = append(words, text)
				}
			}
		}
	}
	return words
}

// A task is a command line that has been checked.
type task struct {
	measure  func(context.Context, progressFunc) (result.Document, error)
	metrics  []scenarios.Metric
	featured string
}

func (o *runOptions) task(target string, notes io.Writer) (task, error) {
	switch {
	case len(o.cpus) > 0 && o.browser != "":
		return task{}, errors.New("--cpu is for native runs: Go has one thread in a browser")
	case len(o.cpus) > 0 && !isCode(target):
		return task{}, errors.New("--cpu is for your own code: a scenario is timed on one goroutine")
	}
	where, err := o.place()
	if err != nil {
		return task{}, err
	}
	if isCode(target) {
		job, err := o.codeJob()
		job.CPUs = o.cpus
		return task{measure: func(ctx context.Context, show progressFunc) (result.Document, error) {
			return where.measureCode(ctx, target, gotool.Options{Tags: o.tags}, job, show)
		}}, errors.Join(checkTarget(target), err)
	}
	series, featured, err := o.series(target)
	if err != nil {
		return task{}, err
	}
	if err := series.CheckFit(where.memory); err != nil {
		return task{}, fmt.Errorf("%w, or raise --memory", err)
	}
	if expected := series.Expected(where.browser != nil); series.Job.Sweep != nil || expected > time.Minute {
		fmt.Fprintf(notes, "This should take about %v, and longer if the machine is noisy.\n", expected.Round(time.Second))
	}
	measure := func(ctx context.Context, show progressFunc) (result.Document, error) {
		return where.measureScenario(ctx, series, show)
	}
	return task{measure, series.Declared.Metrics, featured}, nil
}

func runnerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "internal-runner",
		Hidden: true,
		Run:    func(*cobra.Command, []string) { scenario.ServeLines(catalog.Scenarios) },
	}
}

// shortfall makes a result that is not whole exit as a failure, so that no script trusts it.
func shortfall(document result.Document) error {
	var problems []error
	if document.TestsFailed() {
		problems = append(problems, errors.New("the tests failed"))
	}
	tookTooLong := false
	for _, run := range document.Runs {
		var ids []string
		for _, variant := range run.Variants {
			if variant.Error != "" {
				ids = append(ids, variant.ID)
			}
			tookTooLong = tookTooLong || strings.HasPrefix(variant.Error, protocol.Hung)
		}
		if run.Partial {
			problems = append(problems, errors.New("stopped: the result is partial"))
		} else if len(ids) > 0 {
			problems = append(problems, fmt.Errorf("%d of %d variants failed: %s", len(ids), len(run.Variants), strings.Join(ids, ", ")))
		}
	}
	if tookTooLong {
		problems = append(problems, errors.New("if one is only slow, raise --timeout"))
	}
	return errors.Join(problems...)
}
