// Package site holds the built site, which the build program writes to folders here.
package site

import (
	"embed"
	"errors"
	"io/fs"

	"benchpad/internal/toolchain/manifest"
)

//go:embed all:built/toolchain
var embeddedPack embed.FS

// Files returns the site that was built before this program was.
func Files() (fs.FS, error) {
	files, err := fs.Sub(embedded, folder)
	if err == nil {
		_, err = fs.Stat(files, "index.html")
	}
	if err != nil {
		return nil, errors.New("this binary was built without its site: build it with make build")
	}
	toolchain, err := fs.Sub(embeddedPack, "built/"+manifest.Folder)
	return manifest.Mount(files, toolchain), err
}
