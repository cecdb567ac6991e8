package manifest

import (
	"io/fs"
	"strings"
)

type mounted struct{ site, pack fs.FS }

// Mount returns a site with this pack in its place.
func Mount(site, pack fs.FS) fs.FS { return mounted{site, pack} }

func (m mounted) Open(name string) (fs.File, error) {
	if inPack, is := strings.CutPrefix(name, Folder+"/"); is {
		return m.pack.Open(inPack)
	}
	return m.site.Open(name)
}
