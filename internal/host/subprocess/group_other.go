//go:build !unix && !windows

package subprocess

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func killGroup(leader *os.Process) {
	_ = leader.Kill() // It fails only if the process has ended.
}
