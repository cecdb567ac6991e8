package main

import (
	"os/exec"
	"runtime"
	"sync"

	"benchpad/internal/host/subprocess"
)

// occupyEveryCore starts a busy process for each core, as a CI machine's neighbours would be.
func occupyEveryCore() (stop func()) { return occupy(runtime.NumCPU()) }

func occupy(cores int) (stop func()) {
	processes := make([]*subprocess.Process, cores)
	for i := range processes {
		processes[i] = must(subprocess.Start(exec.Command("sh", "-c", "while :; do :; done")))
	}
	return func() {
		for _, process := range processes {
			process.Kill()
		}
	}
}

// crowded runs two lanes of work for each core, so that each is the others' load. One that is done leaves a busy process in its place.
func crowded(work func()) {
	var working, lanes sync.WaitGroup
	working.Add(2 * runtime.NumCPU())
	for range 2 * runtime.NumCPU() {
		lanes.Go(func() {
			work()
			defer occupy(1)()
			working.Done()
			working.Wait()
		})
	}
	lanes.Wait()
}

// loaded makes a section of a measurement on a quiet or a busy machine.
func loaded(isBusy bool, measure func(isBusy bool) []finding) func() []finding {
	return func() []finding {
		if !isBusy {
			return measure(false)
		}
		defer occupyEveryCore()()
		findings := measure(true)
		for i := range findings {
			findings[i].measure += ", busy"
		}
		return findings
	}
}
