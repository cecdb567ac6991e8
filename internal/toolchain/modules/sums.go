package modules

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

// sums is a go.sum. As there, the version of a go.mod's own line ends in /go.mod.
type sums struct {
	lines     map[module.Version]string
	isChanged bool
}

func readSums(files fs.FS, name string) (sums, error) {
	s := sums{lines: map[module.Version]string{}}
	text, _ := fs.ReadFile(files, name) // There is none at first.
	for at, line := range strings.Split(string(text), "\n") {
		switch fields := strings.Fields(line); len(fields) {
		case 0:
		case 3:
			s.lines[module.Version{Path: fields[0], Version: fields[1]}] = fields[2]
		default:
			return s, fmt.Errorf("line %d of %s is not a module, a version and a hash", at+1, name)
		}
	}
	return s, nil
}

// verify refuses a download that go.sum disagrees with, and adds one that it lacks.
func (r *Resolver) verify(m module.Version, extension, sum string) error {
	key := m
	if extension == ".mod" {
		key.Version += "/go.mod"
	}
	switch known := r.sums.lines[key]; known {
	case sum:
	case "":
		r.sums.lines[key], r.sums.isChanged = sum, true
	default:
		name, _ := proxyName(m, extension) // It has been read by that name.
		return r.damaged(name, fmt.Errorf("the download of %s does not match go.sum, and is refused: it has %s, and go.sum has %s", key, sum, known))
	}
	return nil
}

func (s sums) text() string {
	if !s.isChanged {
		return ""
	}
	keys := slices.Collect(maps.Keys(s.lines))
	module.Sort(keys)
	var text strings.Builder
	for _, key := range keys {
		fmt.Fprintln(&text, key.Path, key.Version, s.lines[key])
	}
	return text.String()
}
