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
