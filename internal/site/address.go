package site

import (
	"io/fs"
	"strings"
	"testing/fstest"

	"benchpad/internal/site/publish"
)

// At gives a site its public address.
func At(files fs.FS, address string) fs.FS {
	return configured{files, fstest.MapFS{publish.ConfigName: {Data: publish.Config{Address: address}.JSON()}}}
}

type configured struct{ files, config fs.FS }

// Open also hides the built file's gzipped copy.
func (c configured) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, publish.ConfigName) {
		return c.config.Open(name)
	}
	return c.files.Open(name)
}
