package app

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"slices"

	"benchpad/internal/catalog"
	"benchpad/internal/engine"
	"benchpad/internal/host/headless"
	"benchpad/internal/host/native"
	"benchpad/internal/result"
	"benchpad/internal/runner/testingb"
	"benchpad/internal/site"
	"benchpad/internal/site/server"
	"benchpad/internal/toolchain/gotool"
)

// RunnerCommand is the argument with which this program has to serve as a runner of the built-in scenarios.
const RunnerCommand = "internal-runner"

// A Place is where a job runs: in a browser, or else natively.
type Place struct {
	Browser *headless.Browser
	// IsIsolated gives the browser its fine timer. Memory is what native runners may hold together.
	IsIsolated bool
	Memory     int64
}

// A waitingPage is a browser that was started before its job's build, or the reason why it could not be. Natively it is empty.
type waitingPage struct {
	*headless.Page
	err error
}

func (p Place) openPage() (page waitingPage) {
	if p.Browser == nil {
		return page
	}
	var files fs.FS
	if files, page.err = site.Files(); page.err == nil {
		page.Page, page.err = p.Browser.Open(server.Handler(files, p.IsIsolated))
	}
	return page
}

func (p waitingPage) close() {
	if p.Page != nil {
		p.Close()
	}
}

// run hands built programs to the engine, in the session's place.
func (s *session) run(ctx context.Context, page waitingPage, runs programs, job engine.Job, show engine.Reporter) (result.Document, error) {
	if s.Browser != nil {
		return page.measure(ctx, runs, job, show)
	}
	self, err := os.Executable()
	if err != nil {
		return result.Document{}, err
	}
	host := native.NewHost(s.Memory, func(build, layout int) *exec.Cmd {
		program := runs.byBuild[build]
		if program == nil {
			return exec.Command(self, RunnerCommand)
		}
		cmd := exec.Command(program.Layout(layout))
		cmd.Dir = program.Folder
		// A runner may be ended in the middle of a call, so its temporary files go where Close finds them.
		cmd.Env = slices.Concat(cmd.Environ(), runs.checkouts[build].Settings, program.TempEnv(), []string{testingb.RunnerVariable + "=1"})
		return cmd
	})
	host.Scenarios, host.Report = catalog.Scenarios, show
	if job.Code == engine.Benchmarks {
		host.Link = func(ctx context.Context, layout int) error {
			s.clock.turnTo(building)
			defer s.clock.turnTo(measuring)
			return gotool.Link(ctx, runs.byBuild, layout)
		}
	}
	return engine.Measure(ctx, host, job)
}

func (p waitingPage) measure(ctx context.Context, runs programs, job engine.Job, show engine.Reporter) (_ result.Document, err error) {
	if p.err != nil {
		return result.Document{}, p.err
	}
	var sent headless.Programs
	if runs.main() != nil {
		sent = make(headless.Programs, len(runs.byBuild))
	}
	for at, program := range runs.byBuild {
		if program == nil {
			continue
		}
		sent[at] = headless.Program{Env: runs.checkouts[at].SettingsByName(), Data: program.Source.Data()}
		if sent[at].Wasm, err = os.ReadFile(program.Binary); err != nil {
			return result.Document{}, err
		}
	}
	document, err := p.Run(ctx, job, sent, show)
	// No page can find out its processor.
	for i := range document.Runs {
		document.Runs[i].Machine.CPU = native.CPUName()
	}
	return document, err
}
