package editor

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// embedsOf returns the files that a package's go:embed lines match, and the compiler's list of them.
func embedsOf(pkg *loaded, inputOf func(name string) input) (inputs []input, config string, _ error) {
	if len(pkg.embeds) == 0 {
		return nil, "", nil
	}
	files, err := fs.Sub(pkg.module.Files, pkg.folder)
	if err != nil {
		return nil, "", err
	}
	patterns, paths := map[string][]string{}, map[string]string{}
	for _, pattern := range slices.Compact(slices.Sorted(slices.Values(pkg.embeds))) {
		if patterns[pattern] = matches(files, pattern); patterns[pattern] == nil {
			return nil, "", fmt.Errorf("in %s, //go:embed %s matches no file", pkg.path, pattern)
		}
		for _, name := range patterns[pattern] {
			if paths[name] == "" {
				inputs, paths[name] = append(inputs, inputOf(name)), inputOf(name).path
			}
		}
	}
	text, err := json.Marshal(map[string]any{"Patterns": patterns, "Files": paths})
	return inputs, string(text), err
}

// matches takes a folder's hidden files only after all:, as Go does.
func matches(files fs.FS, pattern string) (names []string) {
	glob, takesHidden := strings.CutPrefix(pattern, "all:")
	roots, _ := fs.Glob(files, glob) // A bad pattern matches nothing.
	for _, root := range roots {
		_ = fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
			switch isHidden := name != root && !takesHidden && strings.ContainsAny(entry.Name()[:1], "._"); {
			case err != nil || glob == ".":
				return fs.SkipAll
			case isHidden && entry.IsDir():
				return fs.SkipDir
			case !isHidden && !entry.IsDir():
				names = append(names, name)
			}
			return nil
		})
	}
	return names
}
