package runner

import (
	"errors"
	"fmt"
	"strings"
)

// ErrOutOfMemory is the reason of a runner that needed more memory than it may have.
var ErrOutOfMemory = errors.New("ran out of memory")

// CrashReason says why a runner ended, from what it printed and how its host saw it end.
func CrashReason(output, ending string) error {
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		cause, fatal := strings.CutPrefix(line, "fatal error: ")
		switch {
		case fatal && strings.Contains(cause, "out of memory"):
			return ErrOutOfMemory
		case fatal || strings.HasPrefix(line, "panic: "):
			return errors.New(line)
		}
	}
	if strings.Contains(strings.ToLower(ending), "out of memory") {
		return ErrOutOfMemory
	}
	return fmt.Errorf("ended unexpectedly (%s)", ending)
}
