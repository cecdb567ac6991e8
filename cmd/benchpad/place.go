package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/dustin/go-humanize"

	"benchpad/internal/engine"
	"benchpad/internal/host/headless"
	"benchpad/internal/host/native"
	"benchpad/internal/result"
	"benchpad/internal/site"
	"benchpad/internal/site/server"
)

type progressFunc = func(context.Context, engine.Progress)

// A place is where a job runs: in a browser, or else natively.
type place struct {
	browser   *headless.Browser
	isolation bool
	memory    int64
	// profiles is set if every job is to be profiled.
	profiles *profileFolder
}

func (o *runOptions) place() (place, error) {
	p, err := o.host()
	if o.profile || o.profileDir != "" {
		p.profiles = &profileFolder{path: o.profileDir, taken: map[string]bool{}}
	}
	// Before the run, so that a bad folder does not cost one.
	if err == nil && o.profileDir != "" {
		err = failed(os.MkdirAll(o.profileDir, 0o755))
	}
	return p, err
}

func (o *runOptions) host() (place, error) {
	switch {
	case o.browser == "" && o.noIsolation:
		return place{}, errors.New("--no-isolation needs --browser")
	case o.browser == "" && o.memory == "":
		return place{memory: native.DefaultMemoryBudget()}, nil
	case o.browser == "":
		bytes, err := humanize.ParseBytes(o.memory)
		if err != nil || int64(bytes) <= 0 {
			return place{}, fmt.Errorf("--memory %q is not a size such as 2GiB or 500MB", o.memory)
		}
		return place{memory: int64(bytes)}, nil
	case o.memory != "":
		return place{}, errors.New("--memory is for native runs: in a browser, the limit depends on the device")
	}
	chosen, err := headless.Find(o.browser)
	if !errors.Is(err, headless.ErrUnknown) {
		err = failed(err)
	}
	return place{browser: &chosen, isolation: !o.noIsolation}, err
}

func (p place) measureScenario(ctx context.Context, series *engine.Series, show progressFunc) (result.Document, error) {
	if p.browser != nil {
		return p.inBrowser(ctx, series.Job, nil, show)
	}
	self, err := os.Executable()
	if err != nil {
		return result.Document{}, err
	}
	host := native.NewHost(p.memory, func(engine.Program, int) *exec.Cmd { return exec.Command(self, runnerCommand().Name()) })
	host.Report = show
	return series.Measure(ctx, host)
}

func (p place) inBrowser(ctx context.Context, job engine.Job, programs headless.Programs, show progressFunc) (result.Document, error) {
	files, err := site.Files()
	if err != nil {
		return result.Document{}, err
	}
	document, err := p.browser.Run(ctx, server.Handler(files, p.isolation), job, programs, show)
	// No page can find out its processor.
	for i := range document.Runs {
		document.Runs[i].Machine.CPU = native.CPUName()
	}
	return document, err
}
