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
	"time"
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
	if err := Write(t.Context(), folder, files("index.html", "old", "toolchain/old.bin", "old"), false); err != nil {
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
	if err := Write(t.Context(), folder, files("index.html", "new", "assets/new.js", "new"), false); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"index.html": "new", "assets/new.js": "new", "CNAME": "example.com", markerName: markerHead + "assets/new.js 2138d5192571b731\nindex.html 2138d5192571b731\n"}
	if got := contents(t, folder); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFailedExportLeavesTheLastOneWhole(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for name, attempt := range map[string]func(string) error{
		"stopped": func(folder string) error { return Write(stopped, folder, files("index.html", "new"), false) },
		"unwritable": func(folder string) error {
			return Write(t.Context(), folder, files("index.html", "new", "assets/"+strings.Repeat("x", 300), ""), false)
		},
		"in the way": func(folder string) error {
			return Write(t.Context(), folder, files("index.html", "new", "CNAME", ""), false)
		},
	} {
		folder := exported(t)
		before := contents(t, folder)
		if err := attempt(folder); err == nil || !maps.Equal(contents(t, folder), before) {
			t.Errorf("%s: got %v, and %q", name, err, contents(t, folder))
		}
	}
	fresh := filepath.Join(t.TempDir(), "fresh")
	if err := Write(stopped, fresh, files("index.html", ""), false); err == nil {
		t.Error("a stopped export succeeded")
	} else if _, err := os.Stat(fresh); err == nil {
		t.Error("a failed first export left its folder")
	}
}

func TestAFolderOfSomeoneElsesIsRefused(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "index.html", "mine")
	if err := Write(t.Context(), folder, files("index.html", "new"), false); err == nil || contents(t, folder)["index.html"] != "mine" {
		t.Errorf("got %v", err)
	}
}

func TestAnEditedMarkerReachesNothingOutside(t *testing.T) {
	folder := exported(t)
	put(t, filepath.Dir(folder), "beside", "mine")
	put(t, folder, markerName, "\ufeff"+strings.ReplaceAll(markerHead+"index.html\n../beside\n.\n", "\n", "\r\n"))
	if err := Write(t.Context(), folder, files("index.html", "new"), false); err != nil || contents(t, filepath.Dir(folder))["beside"] != "mine" {
		t.Errorf("got %v", err)
	}
}

func TestAnEditedFileIsReplacedOnlyByForce(t *testing.T) {
	folder := exported(t)
	put(t, folder, "index.html", "old\r")
	if err := Check(folder, false); err != nil {
		t.Errorf("a line end counted as an edit: %v", err)
	}
	put(t, folder, "index.html", "mine")
	err := Write(t.Context(), folder, files("index.html", "new"), false)
	if err == nil || !strings.Contains(err.Error(), "index.html; --force") || contents(t, folder)["index.html"] != "mine" {
		t.Errorf("got %v, and %v", err, contents(t, folder))
	}
	if err := Write(t.Context(), folder, files("index.html", "new"), true); err != nil || contents(t, folder)["index.html"] != "new" {
		t.Errorf("got %v, and %v", err, contents(t, folder))
	}
}

func TestAFirstReleasesExportIsJudgedByItsTimes(t *testing.T) {
	folder := exported(t)
	put(t, folder, markerName, markerHead+"index.html\ntoolchain/old.bin\n")
	if err := Check(folder, false); err != nil {
		t.Error(err)
	}
	later := time.Now().Add(time.Hour)
	if err := os.Chtimes(filepath.Join(folder, "index.html"), later, later); err != nil || Check(folder, false) == nil {
		t.Errorf("a later file did not count as edited (%v)", err)
	}
}
