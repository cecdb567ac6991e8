package testingb

import (
	"runtime"
	"slices"
	"strings"
	"time"
	"unsafe"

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

// sightings are of a benchmark's goroutines. A sleeper sleeps or selects, as one does that sweeps or flushes
// on a timer. A helper is at work beside the benchmark's own goroutine, or is waited for by that.
type sightings struct{ sleeper, helper bool }

// watchGoroutines looks at them now and then, until the function that it returns is called.
func (h *Harness) watchGoroutines() (end func() sightings) {
	const interval = 3 * time.Millisecond
	// In a browser nothing runs beside a benchmark.
	if runtime.GOARCH == "wasm" {
		return func() sightings { return sightings{} }
	}
	ticker, ended, found := time.NewTicker(interval), make(chan bool), make(chan sightings, 1)
	older, buffer := h.older.stacks, make([]byte, 32<<10)
	protocol.InBackground(func() {
		defer ticker.Stop()
		for seen := (sightings{}); ; {
			select {
			case <-ended:
				found <- seen
				return
			case <-ticker.C:
				if !seen.sleeper || !seen.helper {
					seen.add(unsafe.String(&buffer[0], runtime.Stack(buffer, true)), older)
				}
			}
		}
	})
	return func() sightings {
		close(ended)
		return <-found
	}
}

// add allocates nothing, so that it does not show in a trial's counts.
func (s *sightings) add(stacks, older string) {
	for stack := range strings.SplitSeq(stacks, "\n\n") {
		name, rest, _ := strings.Cut(stack, "[")
		is := func(states ...string) bool {
			return slices.ContainsFunc(states, func(state string) bool { return strings.HasPrefix(rest, state) })
		}
		_, creator, _ := strings.Cut(rest, "\ncreated by ")
		switch {
		case strings.Contains(rest, "\ntesting.(*B).runN(") && !strings.Contains(rest, "\ntesting.(*B).Run("):
			s.helper = s.helper || is("chan ", "select", "sync.")
		case strings.Contains(older, name) || strings.HasPrefix(creator, "testing"):
		case is("sleep", "select]", "select,"):
			s.sleeper = true
		case is("runn") && creator != "" && !strings.HasPrefix(creator, "runtime"):
			s.helper = true
		}
	}
}
