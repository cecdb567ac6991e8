package subprocess

import (
	"os"
	"os/exec"
	"syscall"
)

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Browsers put their own children in a job that ends with them.
func killGroup(leader *os.Process) {
	_ = leader.Kill() // It fails only if the process has ended.
}
