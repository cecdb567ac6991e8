package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"benchpad/internal/catalog"
	"benchpad/internal/engine"
	"benchpad/internal/host/native"
	"benchpad/internal/result"
	"benchpad/internal/runner/testingb"
	"benchpad/internal/toolchain/gosource"
	"benchpad/internal/toolchain/gotool"
)

// isCode tells a path from a scenario's id. An id wins over a folder of the same name, which ./ reaches.
func isCode(target string) bool {
	if _, err := catalog.Scenarios.Find(target); err == nil {
		return false
	}
	_, err := os.Stat(target)
	return err == nil || strings.ContainsAny(target, `./\`)
}

func (o *jobOptions) codeJob() (engine.Job, error) {
	if len(o.sweeps) > 0 || o.preset != "" {
		return engine.Job{}, errors.New("--sweep and --preset are for scenarios: in your own code, name sub-benchmarks key=value")
	}
	if _, err := regexp.Compile(o.bench); err != nil {
		return engine.Job{}, fmt.Errorf("--bench: %w", err)
	}
	job, err := o.job()
	if job.Bench = o.bench; err != nil {
		return job, err
	}
	if _, err := regexp.Compile(o.tests); err != nil {
		return job, fmt.Errorf("--run: %w", err)
	}
	if o.tests != "" {
		job.Settings["test.run"] = o.tests
	}
	if o.short {
		job.Settings["test.short"] = "true"
	}
	for _, name := range []string{"test.benchtime", "test.count"} {
		if _, has := job.Settings[name]; has {
			return job, fmt.Errorf("-p %s would have no effect: Benchpad chooses its own samples, within --precision and --budget", name)
		}
	}
	return job, job.CheckMode()
}

// checkTarget catches what is often given to go test, or belongs to another command.
func checkTarget(target string) error {
	switch {
	case strings.HasSuffix(target, "..."):
		return fmt.Errorf("%s is a pattern: name one package, as its benchmarks are compared with each other", target)
	case strings.HasSuffix(target, ".json"):
		return fmt.Errorf("%s is not Go code: to read a result, use benchpad compare", target)
	}
	return nil
}

// measureCode compiles a file or a package with the installed Go, and measures it.
func (p place) measureCode(ctx context.Context, target string, build gotool.Options, job engine.Job, show progressFunc) (result.Document, error) {
	if p.browser != nil {
		build.Env = gotool.ForWasm
	}
	program, err := gotool.Compile(ctx, target, build)
	if err != nil {
		return result.Document{}, err
	}
	defer program.Close()
	job.Scenario, job.Functions, job.Clues = program.Name, program.Benchmarks, gosource.Clues(program.Files)
	given := job.Settings
	job.Settings = program.TestFlags()
	maps.Copy(job.Settings, given)
	document, err := p.measureProgram(ctx, program, job, show)
	for i := range document.Runs {
		run := &document.Runs[i]
		// The engine knows only the Go that built this binary.
		run.Machine.GoVersion = program.Version
		environment := program.Environment()
		maps.Copy(environment, run.Environment)
		if run.Environment = environment; program.LacksSetUp {
			run.Warnings = result.Warn(run.Warnings, result.LacksSetUp)
		}
	}
	// In a browser there is no environment for a default to come from.
	if document.Suite != nil && p.browser == nil {
		document.KeepFlags(gosource.ConstantFlags(program.Files))
	}
	document.Source = &result.Source{Digest: program.Source.ID(), Files: program.Source.Files, Imports: program.Source.Imports}
	return document, err
}

func (p place) measureProgram(ctx context.Context, program *gotool.Program, job engine.Job, show progressFunc) (result.Document, error) {
	if p.browser != nil {
		binary, err := os.ReadFile(program.Binary)
		if err != nil {
			return result.Document{}, err
		}
		return p.inBrowser(ctx, job, binary, show)
	}
	layouts, err := program.Layouts(ctx, job.Layouts())
	if err != nil {
		return result.Document{}, err
	}
	host := native.NewHost(p.memory, func(layout int) *exec.Cmd {
		cmd := exec.Command(layouts[layout%len(layouts)])
		// A runner may be ended in the middle of a call, so its temporary files go where Close finds them.
		cmd.Dir = program.Folder
		cmd.Env = slices.Concat(cmd.Environ(), program.TempEnv(), []string{testingb.RunnerVariable + "=1"})
		return cmd
	})
	host.Report = show
	return engine.MeasureBenchmarks(ctx, host, job)
}
