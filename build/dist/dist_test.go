package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTargets(t *testing.T) {
	for list, want := range map[string]string{
		"":                   "[linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64 site]",
		"darwin/arm64,site":  "[darwin/arm64 site]",
		"site windows/amd64": "[site windows/amd64]",
	} {
		if got, err := parseTargets(list); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q gave %v, %v", list, got, err)
		}
	}
	for target, want := range map[target]string{
		"darwin/arm64":  "benchpad-v1-darwin-arm64.tar.gz benchpad",
		"windows/amd64": "benchpad-v1-windows-amd64.zip benchpad.exe",
	} {
		if got := target.name("v1") + target.extension() + " " + target.program(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBadInputWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ version, targets, want string }{
		{"v1", "macos", `unknown target "macos": the targets are linux/amd64 `},
		{"release/1", "site", `the version "release/1" cannot be part of a file's name`},
		{"v1", "site", "run make dist, in the project's root"},
	} {
		if err := (release{folder: "out", version: c.version}).write(c.targets); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		if _, err := os.Stat("out"); err == nil {
			t.Fatalf("%+v made the folder", c)
		}
	}
}

func TestArchivesAreReadableByAllAndKeepTheirTimes(t *testing.T) {
	then := time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	files := fstest.MapFS{
		"top":           {Mode: fs.ModeDir | 0o700, ModTime: then},
		"top/.nojekyll": {Mode: 0o666, ModTime: then},
		"top/benchpad":  {Mode: 0o700, ModTime: then, Data: []byte("program")},
		"top/docs":      {Mode: fs.ModeDir | 0o777, ModTime: then},
		"top/docs/a.md": {Mode: 0o600, ModTime: then, Data: []byte("text")},
		"beside":        {},
	}
	want := []string{"drwxr-xr-x top/ ", "-rw-r--r-- top/.nojekyll ", "-rwxr-xr-x top/benchpad program", "drwxr-xr-x top/docs/ ", "-rw-r--r-- top/docs/a.md text"}
	for name, read := range map[string]func(*testing.T, string, visitor){"a.tar.gz": readTarGz, "a.zip": readZip} {
		path := filepath.Join(t.TempDir(), name)
		check(t, writeArchive(path, files, "top"))
		var got []string
		read(t, path, func(name string, info fs.FileInfo, file io.Reader) {
			content, err := io.ReadAll(file)
			check(t, err)
			got = append(got, fmt.Sprintf("%v %s %s", info.Mode(), name, content))
			if !info.ModTime().Equal(then) {
				t.Errorf("%s is of %v", name, info.ModTime())
			}
		})
		if !slices.Equal(got, want) {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

type visitor func(name string, info fs.FileInfo, content io.Reader)

func readTarGz(t *testing.T, path string, visit visitor) {
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	plain, err := gzip.NewReader(file)
	check(t, err)
	archive := tar.NewReader(plain)
	for header, err := archive.Next(); err != io.EOF; header, err = archive.Next() {
		check(t, err)
		visit(header.Name, header.FileInfo(), archive)
	}
}

func readZip(t *testing.T, path string, visit visitor) {
	archive, err := zip.OpenReader(path)
	check(t, err)
	defer archive.Close()
	for _, file := range archive.File {
		content, err := file.Open()
		check(t, err)
		visit(file.Name, file.FileInfo(), content)
	}
}

func TestChecksumsCoverOnlyArchives(t *testing.T) {
	folder := t.TempDir()
	abc := &fstest.MapFile{Data: []byte("abc")}
	check(t, os.CopyFS(folder, fstest.MapFS{"benchpad-v1-site.tar.gz": abc, "benchpad-v1-windows-amd64.zip": abc, "benchpad-v1-site/index.html": abc, checksumsName: abc}))
	check(t, writeChecksums(folder))
	got, err := os.ReadFile(filepath.Join(folder, checksumsName))
	check(t, err)
	const sum = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	if want := sum + "  benchpad-v1-site.tar.gz\n" + sum + "  benchpad-v1-windows-amd64.zip\n"; string(got) != want {
		t.Errorf("got\n%s", got)
	}
}
