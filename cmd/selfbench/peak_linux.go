package main

import (
	"os"
	"syscall"
)

// peakBytes is the most memory that a process, or any one of its children, has had.
func peakBytes(ended *os.ProcessState) float64 {
	usage, _ := ended.SysUsage().(*syscall.Rusage)
	return 1024 * float64(usage.Maxrss)
}
