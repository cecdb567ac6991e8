package main

import (
	"os/exec"
	"runtime"

	"benchpad/internal/host/subprocess"
)

// occupyEveryCore starts a busy process for each core, as a CI machine's neighbours would be.
func occupyEveryCore() (stop func()) {
	processes := make([]*subprocess.Process, runtime.NumCPU())
	for i := range processes {
		processes[i] = must(subprocess.Start(exec.Command("sh", "-c", "while :; do :; done")))
	}
	return func() {
		for _, process := range processes {
			process.Kill()
		}
	}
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
