//go:build versions

package main

import (
	"os"
	"strings"
	"testing"
)

// The Makefile names the versions, which the go command downloads.
func TestEachPromisedGo(t *testing.T) {
	for version := range strings.FieldsSeq(os.Getenv("GO_VERSIONS")) {
		t.Run(version, func(t *testing.T) {
			for _, name := range []string{"order", "metrics", "leaks"} {
				runBothWays(t, "testdata/awkward/"+name+".txtar", "GOTOOLCHAIN="+version)
			}
		})
	}
}
