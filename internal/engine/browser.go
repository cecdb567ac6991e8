package engine

import (
	"strings"

	"benchpad/internal/result"
)

// browserLimits has what a browser lacks, by the words of the failure that it causes.
var browserLimits = []struct{ symptom, cause string }{
	{"call stack size exceeded", stackLimit},
	{"too much recursion", stackLimit},
	{"unknown time zone", `A browser has no time zone database: import _ "time/tzdata", or run it natively with benchpad run.`},
	{"not implemented on js", "Go cannot do that in a browser: run it natively with benchpad run."},
	{"no such file or directory", "In a browser the file system starts empty: create the file in b.TempDir(), or run it natively with benchpad run."},
}

const stackLimit = "A browser's stack holds only a few thousand calls, far fewer than Go's: run it natively with benchpad run."

// webKitPatience is how many times the time limit a runner has for its set-up and warm-up in WebKit.
const webKitPatience = 4

func isWebKit(machine result.Machine) bool {
	return strings.HasPrefix(machine.Runtime, "WebKit") || strings.HasPrefix(machine.Runtime, "Safari")
}

// withBrowserLimit adds the cause to a failure that would not happen natively.
func withBrowserLimit(machine result.Machine, failure string) string {
	for _, limit := range browserLimits {
		if machine.IsWasm() && strings.Contains(strings.ToLower(failure), limit.symptom) {
			return strings.TrimSuffix(failure, ".") + ". " + limit.cause
		}
	}
	return failure
}
