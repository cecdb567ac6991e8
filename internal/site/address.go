package site

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing/fstest"
)

// ConfigName is the file in which a site finds its public address. As built, it names none.
const ConfigName = "site.json"

// At gives a site its public address.
func At(files fs.FS, address string) fs.FS {
	config, _ := json.Marshal(map[string]string{"address": address}) // Text alone cannot fail.
	return configured{files, fstest.MapFS{ConfigName: {Data: config}}}
}

type configured struct{ files, config fs.FS }

// Open also hides the built file's gzipped copy.
func (c configured) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, ConfigName) {
		return c.config.Open(name)
	}
	return c.files.Open(name)
}
