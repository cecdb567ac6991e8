package publish

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	// markerName lists an export's files. It is what tells Benchpad's folder from any other.
	markerName = ".benchpad-export"
	markerHead = "benchpad export made these files, and the next export replaces them:\n"
)

// sums has the checksums that each file may have. The first release wrote none.
type sums map[string][]string

// sumOf ignores line ends, which Git may change.
func sumOf(content []byte) string {
	sum := fnv.New64a()
	sum.Write(bytes.ReplaceAll(content, []byte("\r"), nil))
	return fmt.Sprintf("%016x", sum.Sum64())
}

func sumsOf(files map[string][]byte) sums {
	all := sums{}
	for name, content := range files {
		all[name] = []string{sumOf(content)}
	}
	return all
}

func (s sums) with(others sums) sums {
	both := maps.Clone(others)
	for name, own := range s {
		both[name] = slices.Concat(own, others[name])
	}
	return both
}

func marker(files sums) []byte {
	text := []byte(markerHead)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != markerName {
			text = fmt.Appendln(text, strings.Join(append([]string{name}, files[name]...), " "))
		}
	}
	return text
}

func readMarker(folder fs.FS) (files sums, isOwn bool) {
	text, _ := fs.ReadFile(folder, markerName) // One that cannot be read proves nothing.
	// Git and editors may have changed its line ends.
	_, list, isOwn := strings.Cut(strings.ReplaceAll(string(text), "\r", ""), markerHead)
	files = sums{}
	for line := range strings.Lines(list) {
		if fields := strings.Fields(line); len(fields) > 0 && fs.ValidPath(fields[0]) && fields[0] != "." {
			files[fields[0]] = fields[1:]
		}
	}
	return files, isOwn
}

// editedIn lists the files that have changed since the export. Of one with no checksum, only its time can tell.
func (s sums) editedIn(folder fs.FS) (names []string) {
	const longestExport = time.Minute
	marked, err := fs.Stat(folder, markerName)
	if err != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		info, missing := fs.Stat(folder, name)
		content, unread := fs.ReadFile(folder, name)
		if missing != nil || unread != nil {
			continue
		}
		if known := s[name]; !slices.Contains(known, sumOf(content)) && (len(known) > 0 || info.ModTime().Sub(marked.ModTime()) > longestExport) {
			names = append(names, name)
		}
	}
	return names
}
