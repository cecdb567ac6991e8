package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// version is what git describe said, when make built this binary.
var version string

// versionLine names the Go too, since every built-in scenario's figures depend on it.
func versionLine() string {
	var recorded string
	if info, found := debug.ReadBuildInfo(); found {
		recorded = strings.Trim(info.Main.Version, "()")
	}
	return fmt.Sprintf("%s (%s, %s/%s)", cmp.Or(version, recorded, "devel"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
