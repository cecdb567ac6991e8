package result

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"
)

// A Source is the code that was measured, where that is not a scenario as it was released.
type Source struct {
	// Scenario is set if the files replace some of that scenario's.
	Scenario string `json:"scenario,omitempty"`
	// Digest tells one source from another. It stays when the files are left out.
	Digest string `json:"digest,omitempty"`
	Files  []File `json:"files,omitempty"`
}

// A File is source with its name.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Digest ignores the files' names and order, and their line ends.
func Digest(files []File) string {
	texts := map[string]bool{}
	for _, file := range files {
		texts[strings.TrimSpace(strings.ReplaceAll(file.Text, "\r\n", "\n"))] = true
	}
	// It guards against mistakes, not forgers, and a cryptographic hash would add 50 kB to every first run.
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q", slices.Sorted(maps.Keys(texts)))
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

// ID is empty for no source, and for a scenario that is unchanged.
func (s *Source) ID() string {
	switch {
	case s == nil:
		return ""
	case len(s.Files) > 0:
		return Digest(s.Files)
	default:
		return s.Digest
	}
}

// LeaveOutFiles keeps only what tells this source from another.
func (s *Source) LeaveOutFiles() {
	if s != nil {
		s.Digest, s.Files = s.ID(), nil
	}
}
