package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"benchpad/internal/catalog"
	"benchpad/internal/engine"
	"benchpad/internal/host/local"
	"benchpad/internal/host/native"
	"benchpad/internal/result"
	"benchpad/internal/site"
	"benchpad/internal/site/publish"
	"benchpad/internal/toolchain/gotool"
	"benchpad/internal/toolchain/project"
)

// harmlessTestFlags are those of package testing that an order may set. Others name files to write.
var harmlessTestFlags = []string{"bench", "benchmem", "cpu", "failfast", "parallel", "run", "short", "shuffle", "skip", "timeout", "v"}

func filesOf(source *result.Source) []result.File {
	if source == nil {
		return nil
	}
	return source.Files
}

func checkFiles(order local.Order) error {
	return cmp.Or(project.Check(filesOf(order.Source)), project.Check(filesOf(order.Before)))
}

// measureOrder runs what came from a link or from the page. Its caller has asked the user about any code.
func (p place) measureOrder(ctx context.Context, order local.Order, show progressFunc) (result.Document, error) {
	for name := range order.Job.Settings {
		if flag, is := strings.CutPrefix(strings.TrimLeft(name, "-"), "test."); is && !slices.Contains(harmlessTestFlags, flag) {
			return result.Document{}, fmt.Errorf("a link or a page may not set the flag -%s", name)
		}
	}
	if slices.ContainsFunc(order.Job.CPUs, func(threads int) bool { return threads < 1 }) {
		return result.Document{}, errors.New("a number of threads must be at least 1")
	}
	if err := checkFiles(order); err != nil {
		return result.Document{}, err
	}
	order.Job.Profile = order.Job.Profile || p.profiles != nil
	isReleased := len(filesOf(order.Source)) == 0
	// A profile needs a build of its own.
	if isReleased && !order.Job.Profile {
		series, err := p.seriesOf(order.Job)
		if err != nil {
			return result.Document{}, err
		}
		return p.measureScenario(ctx, series, show)
	}
	if isReleased || order.Source.Scenario != "" {
		document, err := p.measureEdited(ctx, order, show)
		document.Source = order.Source
		return document, err
	}
	return p.measureFiles(ctx, order, show)
}

func (p place) seriesOf(job engine.Job) (*engine.Series, error) {
	series, err := engine.NewSeries(catalog.Scenarios, job)
	if err == nil {
		err = series.CheckFit(p.memory)
	}
	return series, err
}

func (p place) measureFiles(ctx context.Context, order local.Order, show progressFunc) (result.Document, error) {
	t, old := target{name: order.Job.Scenario, sources: [2]*result.Source{order.Source, order.Before}}, (*oldSide)(nil)
	if len(filesOf(order.Before)) > 0 {
		old = &oldSide{before: "before", after: "after"}
	}
	b, err := compile(ctx, t, old, gotool.Options{IsWasm: p.browser != nil, CanProfile: order.Job.Profile})
	defer b.close()
	if err != nil {
		return result.Document{}, err
	}
	return p.measureBuild(ctx, b, order.Job, show)
}

func (p place) measureEdited(ctx context.Context, order local.Order, show progressFunc) (result.Document, error) {
	if p.browser != nil {
		return result.Document{}, errors.New("--browser cannot run an edited scenario, or profile one: open the link in a browser")
	}
	source := cmp.Or(order.Source, &result.Source{})
	original, err := catalog.Scenarios.Find(cmp.Or(source.Scenario, order.Job.Scenario))
	if err != nil {
		return result.Document{}, err
	}
	built, err := site.Files()
	if err != nil {
		return result.Document{}, err
	}
	var module, files []result.File
	if err := errors.Join(publish.ReadAsset(built, publish.ModuleName, &module), publish.ReadAsset(built, original.ID+"-source.json", &files)); err != nil {
		return result.Document{}, err
	}
	for i, file := range files {
		if at := slices.IndexFunc(source.Files, func(edit result.File) bool { return edit.Name == file.Name }); at >= 0 {
			files[i] = source.Files[at]
		}
	}
	folder, err := os.MkdirTemp("", "benchpad-source-")
	if err != nil {
		return result.Document{}, err
	}
	defer os.RemoveAll(folder)
	program, err := gotool.CompileScenario(ctx, folder, module, files, order.Job.Profile)
	if err != nil {
		return result.Document{}, errors.New(strings.ReplaceAll(err.Error(), folder+string(filepath.Separator), ""))
	}
	defer program.Close()
	host := native.NewHost(p.memory, func(engine.Program, int) *exec.Cmd {
		cmd := exec.Command(program.Binary)
		cmd.Dir, cmd.Env = program.Folder, append(os.Environ(), program.TempEnv()...)
		return cmd
	})
	environment := program.Environment()
	maps.Copy(environment, host.Environment)
	host.Report, host.Machine.GoVersion, host.Environment = show, program.Version, environment
	order.Job.Files = files
	measure := func() (result.Document, error) { return engine.MeasureEdited(ctx, host, order.Job, original) }
	if len(source.Files) == 0 {
		series, err := p.seriesOf(order.Job)
		if err != nil {
			return result.Document{}, err
		}
		measure = func() (result.Document, error) { return series.Measure(ctx, host) }
	}
	document, err := measure()
	return document, errors.Join(err, p.profiles.write(document, ""))
}
