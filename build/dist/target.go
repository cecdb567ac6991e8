package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A target is what one archive holds: the binary for a GOOS/GOARCH, or the static site.
type target string

const staticSite target = "site"

var platforms = []target{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// parseTargets takes an empty list to mean all.
func parseTargets(list string) (chosen []target, err error) {
	all := append(slices.Clone(platforms), staticSite)
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if !slices.Contains(all, target(word)) {
			return nil, fmt.Errorf("unknown target %q: the targets are %s", word, strings.Trim(fmt.Sprint(all), "[]"))
		}
		chosen = append(chosen, target(word))
	}
	if chosen == nil {
		return all, nil
	}
	return chosen, nil
}

// env turns cgo off, so that a binary for Linux asks for no particular libc.
func (t target) env() []string {
	goos, goarch, _ := strings.Cut(string(t), "/")
	return []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}
}

func (t target) name(version string) string {
	return archivePrefix + version + "-" + strings.ReplaceAll(string(t), "/", "-")
}

func (t target) isWindows() bool { return strings.HasPrefix(string(t), "windows/") }

func (t target) extension() string {
	if t.isWindows() {
		return ".zip"
	}
	return ".tar.gz"
}

func (t target) program() string {
	if t.isWindows() {
		return "benchpad.exe"
	}
	return "benchpad"
}
