//go:build !js

package publish

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func files(pairs ...string) map[string][]byte {
	made := map[string][]byte{}
	for i := 0; i < len(pairs); i += 2 {
		made[pairs[i]] = []byte(pairs[i+1])
	}
	return made
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			content, _ := os.ReadFile(filepath.Join(folder, name))
			found[name] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// exported is a folder with an export, and a file of the user's own.
func exported(t *testing.T) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "new", "site")
	if err := Write(t.Context(), folder, files("index.html", "old", "toolchain/old.bin", "old")); err != nil {
		t.Fatal(err)
	}
	put(t, folder, "CNAME", "example.com")
	return folder
}

func put(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestAnExportReplacesOnlyItsOwnFiles(t *testing.T) {
	folder := exported(t)
	if err := Write(t.Context(), folder, files("index.html", "new", "assets/new.js", "new")); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"index.html": "new", "assets/new.js": "new", "CNAME": "example.com", markerName: markerHead + "assets/new.js\nindex.html\n"}
	if got := contents(t, folder); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFailedExportLeavesTheLastOneWhole(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for name, attempt := range map[string]func(string) error{
		"stopped": func(folder string) error { return Write(stopped, folder, files("index.html", "new")) },
		"unwritable": func(folder string) error {
			return Write(t.Context(), folder, files("index.html", "new", "assets/"+strings.Repeat("x", 300), ""))
		},
		"in the way": func(folder string) error { return Write(t.Context(), folder, files("index.html", "new", "CNAME", "")) },
	} {
		folder := exported(t)
		before := contents(t, folder)
		if err := attempt(folder); err == nil || !maps.Equal(contents(t, folder), before) {
			t.Errorf("%s: got %v, and %q", name, err, contents(t, folder))
		}
	}
	fresh := filepath.Join(t.TempDir(), "fresh")
	if err := Write(stopped, fresh, files("index.html", "")); err == nil {
		t.Error("a stopped export succeeded")
	} else if _, err := os.Stat(fresh); err == nil {
		t.Error("a failed first export left its folder")
	}
}

func TestAFolderOfSomeoneElsesIsRefused(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "index.html", "mine")
	if err := Write(t.Context(), folder, files("index.html", "new")); err == nil || contents(t, folder)["index.html"] != "mine" {
		t.Errorf("got %v", err)
	}
}

func TestAnEditedMarkerReachesNothingOutside(t *testing.T) {
	folder := exported(t)
	put(t, filepath.Dir(folder), "beside", "mine")
	put(t, folder, markerName, "\ufeff"+strings.ReplaceAll(markerHead+"index.html\n../beside\n.\n", "\n", "\r\n"))
	if err := Write(t.Context(), folder, files("index.html", "new")); err != nil || contents(t, filepath.Dir(folder))["beside"] != "mine" {
		t.Errorf("got %v", err)
	}
}
