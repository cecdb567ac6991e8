package main

import (
	"os"
	"path/filepath"
	"regexp"
)

var firstProxy = regexp.MustCompile(`(?m)^GOPROXY=(https://[^\s,|]*[^\s,|/])`)

// publicProxy is the one that Go ships as its default, whatever this machine is set to use. It may have none.
func publicProxy(goroot string) string {
	defaults, _ := os.ReadFile(filepath.Join(goroot, "go.env"))
	if match := firstProxy.FindSubmatch(defaults); match != nil {
		return string(match[1]) + "/"
	}
	return ""
}
