package site

import (
	"io/fs"
	"testing/fstest"

	"benchpad/internal/site/publish"
)

// With gives a site its settings.
func With(files fs.FS, config publish.Config) (fs.FS, error) {
	pages, err := publish.PagesFor(files, config)
	own := fstest.MapFS{publish.ConfigName: {Data: config.JSON()}}
	for name, content := range pages {
		own[name] = &fstest.MapFile{Data: content}
	}
	return configured{files, own}, err
}

type configured struct {
	files fs.FS
	own   fstest.MapFS
}

// Open also hides the built file's compressed copies.
func (c configured) Open(name string) (fs.File, error) {
	if c.own[publish.Original(name)] != nil {
		return c.own.Open(name)
	}
	return c.files.Open(name)
}
