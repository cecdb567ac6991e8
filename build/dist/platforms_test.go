//go:build dist

package main

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"
)

// This checks types from source, since go build and go vet would first compile the standard library for each.
func TestCompilesForMacOSAndWindows(t *testing.T) {
	for _, platform := range []target{"darwin/arm64", "windows/amd64"} {
		t.Run(string(platform), func(t *testing.T) {
			t.Parallel()
			loaded, err := packages.Load(&packages.Config{
				Mode: packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
				Dir:  projectRoot,
				Env:  append(os.Environ(), platform.env()...),
			}, mainPackage)
			check(t, err)
			if len(loaded) != 1 {
				t.Fatalf("loaded %v", loaded)
			}
			for pkg := range packages.Postorder(loaded) {
				for _, problem := range pkg.Errors {
					t.Error(problem)
				}
			}
		})
	}
}
