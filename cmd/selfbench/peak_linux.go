package main

import (
	"os"
	"syscall"
)

// peakBytes is the most memory that a process, or any one of its children, has had. It is never less than this program's own, from which it was forked.
func peakBytes(ended *os.ProcessState) float64 {
	usage, _ := ended.SysUsage().(*syscall.Rusage)
	return 1024 * float64(usage.Maxrss)
}
