package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"benchpad/internal/site/publish"
)

// siteFiles holds a site's files by their paths within it.
type siteFiles map[string][]byte

func (s siteFiles) addHashed(name string, content []byte) string {
	stem, extension, _ := strings.Cut(name, ".")
	name = fmt.Sprintf("assets/%s-%.6x.%s", stem, sha256.Sum256(content), extension)
	s[name] = content
	return name
}

// writeTo makes a folder hold exactly these files, each with compressed copies
// beside it unless it is packed. It leaves alone those that are already right.
func (s siteFiles) writeTo(folder string) (written []string, err error) {
	// In name order the assets come before the pages that point to them.
	for _, name := range slices.Sorted(maps.Keys(s)) {
		target := filepath.Join(folder, name)
		if isCurrent(target, s[name]) {
			continue
		}
		// The plain file goes last, as the sign that all are whole.
		if !isPacked(name) {
			err = errors.Join(replace(target+".gz", publish.Gzip(s[name], gzip.BestCompression)), replace(target+".br", packBrotli(s[name])))
		}
		if err := errors.Join(err, replace(target, s[name])); err != nil {
			return nil, err
		}
		written = append(written, name)
	}
	return written, s.removeOthers(folder)
}

func isCurrent(target string, content []byte) bool {
	existing, err := os.ReadFile(target)
	_, noCopy := os.Stat(target + ".br")
	return err == nil && (noCopy == nil || isPacked(target)) && bytes.Equal(existing, content)
}

func isPacked(name string) bool { return path.Ext(name) == ".bin" || path.Ext(name) == ".png" }

// replace never leaves half a file for a server to find.
func replace(target string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(target+".new", content, 0o644); err != nil {
		return err
	}
	return os.Rename(target+".new", target)
}

func (s siteFiles) removeOthers(folder string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, wanted := s[publish.Original(name)]; err != nil || wanted || entry.IsDir() || name == ".gitkeep" {
			return err
		}
		return os.Remove(filepath.Join(folder, name))
	})
}
