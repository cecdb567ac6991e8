//go:build !js

package licence

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/evanw/esbuild/pkg/api"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder, contents := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		contents[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, contents); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestEqualTextsAreListedOnceInAnyOrder(t *testing.T) {
	notices := []Notice{{"b", "Be kind."}, {"c", "Be\nkind."}, {"a", "Share."}, {"b", "Be kind."}}
	rule := strings.Repeat("=", 80)
	want := "Heading\n\n" + rule + "\na\n" + rule + "\n\nShare.\n\n" + rule + "\nb\nc\n" + rule + "\n\nBe kind.\n"
	for range 2 {
		if got := string(Format("Heading", notices)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		slices.Reverse(notices)
	}
}

func TestBundlesCarryTheLicencesOfWhatIsLeftInThem(t *testing.T) {
	root := folderOf(t, map[string]string{
		"licensed.js": `import "@scope/outer"; import {unused} from "bare";`,
		"bare.js":     `import {unused} from "bare"; console.log(unused)`,

		"node_modules/@scope/outer/package.json":                    `{"name": "@scope/outer", "version": "1.0.0"}`,
		"node_modules/@scope/outer/index.js":                        `import "inner"; console.log("outer")`,
		"node_modules/@scope/outer/LICENSE.md":                      "Outer's terms.\r\n",
		"node_modules/@scope/outer/NOTICE":                          "Outer's notice.",
		"node_modules/@scope/outer/node_modules/inner/package.json": `{"name": "inner", "version": "2.0.0"}`,
		"node_modules/@scope/outer/node_modules/inner/index.js":     `console.log("inner")`,
		"node_modules/@scope/outer/node_modules/inner/licence":      "Inner's terms.",

		"node_modules/bare/package.json": `{"name": "bare", "version": "3.0.0", "license": "MIT"}`,
		"node_modules/bare/index.js":     `export const unused = () => 1`,
		"node_modules/bare/license.js":   "// A script, for all its name.",
		"node_modules/bare/LICENSE":      "\n",
	})
	of := func(entry string) ([]Notice, error) {
		built := api.Build(api.BuildOptions{AbsWorkingDir: root, EntryPoints: []string{entry}, Bundle: true, Metafile: true})
		return OfBundles(root, []string{built.Metafile})
	}
	got, err := of("licensed.js")
	slices.SortFunc(got, byComponent)
	want := []Notice{{"@scope/outer 1.0.0 (npm)", "Outer's terms.\n\nOuter's notice."}, {"inner 2.0.0 (npm)", "Inner's terms."}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := of("bare.js"); err == nil || !strings.Contains(err.Error(), "bare 3.0.0 (npm) is bundled, but has no licence text") {
		t.Errorf("a package with no licence gave %v", err)
	}
}

func TestProgramsCarryTheLicencesOfWhatTheirPlatformLinks(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{
		"go.mod": "module app\ngo 1.24\nrequire (\nexample.com/kind v1.0.0\nexample.com/bare v1.0.0\n)\n" +
			"replace example.com/kind => ./kind\nreplace example.com/bare => ./bare\n",
		"main.go":         "package main\nimport _ \"example.com/kind/borrowed\"\n",
		"main_windows.go": "package main\nimport _ \"example.com/bare\"\n",

		"kind/go.mod":           "module example.com/kind\n",
		"kind/LICENSE":          "Kind's terms.",
		"kind/borrowed/code.go": "package borrowed\n",
		"kind/borrowed/COPYING": "The lender's terms.",
		"kind/unused/code.go":   "package unused\n",
		"kind/unused/LICENSE":   "Unused terms.",
		"bare/go.mod":           "module example.com/bare\n",
		"bare/code.go":          "package bare\n",
	}))
	got, err := OfGo([]string{"GOOS=linux", "GOARCH=amd64"}, ".")
	const kind = "example.com/kind v1.0.0 (Go module)"
	if err != nil || len(got) != 4 {
		t.Fatalf("got %q, %v", got, err)
	}
	if !strings.Contains(got[0].Text, "The Go Authors") || !slices.Equal(got[1:3], []Notice{{kind, "The lender's terms."}, {kind, "Kind's terms."}}) {
		t.Errorf("got %q", got[:3])
	}
	// Every program links the runtime, whose memmove for amd64 is from Inferno.
	if got[3].Component != "parts of runtime (in Go)" || !strings.Contains(got[3].Text, "Vita Nuova") {
		t.Errorf("got %q", got[3])
	}
	_, err = OfGo([]string{"GOOS=windows", "GOARCH=amd64"}, ".")
	if err == nil || !strings.Contains(err.Error(), "example.com/bare v1.0.0 (Go module) is bundled, but has no licence text") {
		t.Errorf("a module with no licence gave %v", err)
	}
}

func TestGoDoesNotCoverWhatItVendorsFromOthers(t *testing.T) {
	src := folderOf(t, map[string]string{"LICENSE": "Go's.", "vendor/a.org/kind/LICENSE": "Kind's.", "vendor/a.org/bare/code.go": ""})
	of := func(path string) ([]Notice, error) {
		return goPackage{ImportPath: path, Dir: filepath.Join(src, path)}.notices("Go's.")
	}
	for path, want := range map[string]Notice{
		"vendor/a.org/kind/part":           {"a.org/kind/part (in Go)", "Kind's."},
		"cmd/vendor/golang.org/x/sys/unix": {"golang.org/x/sys (in Go)", "Go's."},
	} {
		if got, err := of(path); err != nil || !slices.Equal(got, []Notice{want}) {
			t.Errorf("%s: got %q, %v", path, got, err)
		}
	}
	if got, err := of("vendor/a.org/bare"); err == nil {
		t.Errorf("with no licence: got %q", got)
	}
}

func TestOthersNoticesAreFoundInComments(t *testing.T) {
	got := noticesInComments([]byte(`// Copyright 2009 The Go Authors. All rights reserved.

// From elsewhere.
//	Copyright © 1994 First.
//	Portions Copyright © 2009 The Go Authors.
//
// Keep this.

package p

/*
 * Copyright (c) 1996 Second.
 * Keep this too.
 */
const header = "Copyright 2020 Nobody"

// ==========
// Copyright (C) 1993 Third.
// ==========
// The method follows.
`))
	want := []string{
		"Copyright © 1994 First.\nPortions Copyright © 2009 The Go Authors.\n\nKeep this.",
		"Copyright (c) 1996 Second.\nKeep this too.",
		"Copyright (C) 1993 Third.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
