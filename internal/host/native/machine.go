package native

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
)

// largestBudget is also WebAssembly's limit, so a job that fits in a browser fits here.
const largestBudget = 4 << 30

// DefaultMemoryBudget is 4 GiB, or half the machine's memory where that is known to be less.
func DefaultMemoryBudget() int64 {
	budget := int64(largestBudget)
	halve := func(text string, unit int64) {
		if total, err := strconv.ParseInt(text, 10, 64); err == nil && total > 0 {
			budget = min(budget, total*unit/2)
		}
	}
	halve(strings.TrimSuffix(field("/proc/meminfo", "MemTotal"), " kB"), 1024)
	halve(sysctl("hw.memsize"), 1)
	containerLimit, _ := os.ReadFile("/sys/fs/cgroup/memory.max") // Most machines have none.
	halve(strings.TrimSpace(string(containerLimit)), 1)
	return budget
}

// runtimeSettings returns the environment variables that tune Go's runtime, where they are set.
func runtimeSettings() map[string]string {
	settings := map[string]string{}
	for _, name := range []string{"GOGC", "GOMEMLIMIT", "GODEBUG"} {
		if value := os.Getenv(name); value != "" {
			settings[name] = value
		}
	}
	return settings
}

// CPUName is empty where the system does not tell.
func CPUName() string {
	return field("/proc/cpuinfo", "model name") + sysctl("machdep.cpu.brand_string")
}

// field reads the first line of the form "name: value" in one of Linux's files.
func field(path, name string) string {
	text, _ := os.ReadFile(path) // Other systems have no such file.
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func sysctl(name string) string {
	if runtime.GOOS != "darwin" {
		return ""
	}
	value, _ := exec.Command("/usr/sbin/sysctl", "-n", name).Output() // A failure leaves it unknown.
	return strings.TrimSpace(string(value))
}
