package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestWritesOnlyWhatChangedAndRemovesWhatIsStale(t *testing.T) {
	folder := t.TempDir()
	write := func(script string) (scriptName string, written []string) {
		files := siteFiles{"index.html": []byte("page")}
		files.addHashed("app.wasm", []byte("wasm"))
		scriptName = files.addHashed("app.js", []byte(script))
		written, err := files.writeTo(folder)
		if err != nil {
			t.Fatal(err)
		}
		return scriptName, written
	}
	old, written := write("one")
	if len(written) != 3 {
		t.Errorf("the first build wrote %v", written)
	}
	if _, written = write("one"); len(written) != 0 {
		t.Errorf("the same build again wrote %v", written)
	}
	current, written := write("two")
	if current == old || !slices.Equal(written, []string{current}) {
		t.Errorf("a change from %s wrote %v", old, written)
	}
	if stale, _ := filepath.Glob(filepath.Join(folder, old+"*")); len(stale) > 0 {
		t.Errorf("%v remain", stale)
	}

	compressed, err := os.ReadFile(filepath.Join(folder, current+".gz"))
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := io.ReadAll(reader); err != nil || string(content) != "two" {
		t.Errorf("the gzipped copy holds %q, %v", content, err)
	}
}
