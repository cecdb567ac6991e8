package testingb

import (
	"runtime"
	"strings"
	"time"

	"benchpad/internal/runner/protocol"
)

// stragglerGrace is how long a benchmark's goroutines get to end after it.
const stragglerGrace = 50 * time.Millisecond

// goroutines is a count and, to tell them from later ones, the traces of those that were alive at some point.
type goroutines struct {
	count  int
	stacks string
}

func goroutinesNow() goroutines { return goroutines{runtime.NumGoroutine(), protocol.AllStacks()} }

// leftRunning is the place of a goroutine of the user's that has started since, and does not end.
func (h *Harness) leftRunning(before goroutines) (place string) {
	for start := time.Now(); runtime.NumGoroutine() > before.count; time.Sleep(time.Millisecond) {
		if time.Since(start) < stragglerGrace {
			continue
		}
		for stack := range strings.SplitSeq(protocol.AllStacks(), "\n\n") {
			name, _, _ := strings.Cut(stack, "[")
			_, creator, _ := strings.Cut(stack, "\ncreated by ")
			if line := protocol.UsersLine(creator); line != "" && !strings.Contains(before.stacks, name) && !h.blamed[name] {
				h.blamed[name], place = true, line
			}
		}
		break
	}
	return place
}
