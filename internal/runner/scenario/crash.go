package scenario

import (
	"errors"
	"fmt"
	"strings"

	"benchpad/internal/runner/protocol"
)

// ErrOutOfMemory is the reason of a runner that needed more memory than it may have.
var ErrOutOfMemory = errors.New("ran out of memory")

// CrashReason says why a runner ended, from what it printed and how its host saw it end.
func CrashReason(output, ending string) error {
	// Only a cause that a trace follows is the runtime's: the program may have printed the like.
	at := max(strings.LastIndex(output, "fatal error: "), strings.LastIndex("\n"+output, "\npanic: "))
	if at >= 0 && (strings.Contains(output[at:], "\ngoroutine ") || strings.Contains(output[at:], "\nruntime stack:")) {
		line, trace, _ := strings.Cut(output[at:], "\n")
		place := protocol.At(protocol.UsersLine(trace))
		if strings.HasPrefix(line, "fatal error: ") && (strings.Contains(line, "out of memory") || strings.Contains(line, "cannot allocate")) {
			return fmt.Errorf("%w%s", ErrOutOfMemory, place)
		}
		return errors.New(strings.TrimSpace(line) + place)
	}
	if strings.Contains(strings.ToLower(ending), "out of memory") {
		return ErrOutOfMemory
	}
	if ending == "exit status 0" {
		return protocol.ErrExited
	}
	return fmt.Errorf("ended unexpectedly (%s)", ending)
}
