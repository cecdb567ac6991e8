package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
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
	job.Bench = o.bench
	return job, errors.Join(err, job.CheckMode())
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
func (p place) measureCode(ctx context.Context, target string, job engine.Job, show progressFunc) (result.Document, error) {
	var env []string
	if p.browser != nil {
		env = gotool.ForWasm
	}
	program, err := gotool.Compile(ctx, target, env)
	if err != nil {
		return result.Document{}, err
	}
	defer program.Close()
	job.Scenario, job.Functions, job.Clues = program.Name, program.Benchmarks, gosource.Clues(program.Files)
	document, err := p.measureProgram(ctx, program, job, show)
	for i := range document.Runs {
		// The engine knows only the Go that built this binary.
		document.Runs[i].Machine.GoVersion = program.Version
	}
	document.Source = &result.Source{Digest: program.Source.ID(), Files: program.Source.Files}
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
		cmd.Env = append(cmd.Environ(), testingb.RunnerVariable+"=1", "TMPDIR="+program.Scratch, "TMP="+program.Scratch, "GOTMPDIR="+program.Scratch)
		return cmd
	})
	host.Report = show
	return engine.MeasureBenchmarks(ctx, host, job)
}
