package publish

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"strings"

	"benchpad/internal/toolchain/manifest"
)

// These are names among the assets, before they get their hashes. The module has
// Benchpad's own files that an edited scenario needs for a native build.
const (
	KitName    = "kit.json"
	ModuleName = "module.json"
)

// SchemaName is the site's copy of the result document's JSON Schema.
const SchemaName = "manual/result.schema.json"

// KitOf finds a built site's kit.
func KitOf(site fs.FS) (kit Kit, err error) {
	err = ReadAsset(site, KitName, &kit)
	return kit, err
}

// ReadAsset decodes one of a built site's JSON files.
func ReadAsset(site fs.FS, name string, value any) error {
	names, _ := fs.Glob(site, "assets/"+strings.Replace(name, ".", "-*.", 1)) // The pattern is sound.
	if len(names) != 1 {
		return errors.New("this binary's site is incomplete: build it with make build")
	}
	text, err := fs.ReadFile(site, names[0])
	if err == nil {
		err = json.Unmarshal(text, value)
	}
	return err
}

// Whole is the folder of a built site, toolchain and all, with these settings.
func Whole(site fs.FS, config Config) (Folder, error) {
	pages, err := PagesFor(site, config)
	if err != nil {
		return Folder{}, err
	}
	folder := Folder{Made: forHosts(config)}
	maps.Copy(folder.Made, pages)
	var toolchain manifest.Manifest
	listed, err := fs.ReadFile(site, manifest.Folder+"/"+manifest.FileName)
	if err != nil || json.Unmarshal(listed, &toolchain) != nil {
		return Folder{}, errors.New("this binary was built without the editor's toolchain: build it with make build")
	}
	folder.Made[manifest.Folder+"/"+manifest.FileName] = listed
	folder.Made[manifest.Folder+"/"+manifest.FileName+gzipped] = Gzip(listed, gzip.BestCompression)
	for _, file := range toolchain.Files() {
		folder.Copied = append(folder.Copied, Asset{Path: manifest.Folder + "/" + file})
	}
	err = fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		// The headless page and the module are of use only to the command line.
		isLeftOut := folder.Made[name] != nil || name == ".gitkeep" || Original(name) != name || strings.Contains(name, "headless") || strings.HasPrefix(name, "assets/module-")
		if err == nil && !entry.IsDir() && !isLeftOut {
			folder.Copied = append(folder.Copied, Asset{Path: name})
		}
		return err
	})
	return folder, err
}

const gzipped = ".gz"

// Copies are the compressed forms that the build puts beside a file, the smallest first.
var Copies = []struct{ Coding, Suffix string }{{"br", ".br"}, {"gzip", gzipped}}

// Original is a file's own name, or that of the file that it is a compressed copy of.
func Original(name string) string {
	for _, kind := range Copies {
		if original, is := strings.CutSuffix(name, kind.Suffix); is {
			return original
		}
	}
	return name
}

// Read returns a folder's files, with the compressed copies that the site has of the larger ones.
func (f Folder) Read(site fs.FS) (map[string][]byte, error) {
	const worthCompressing = 20_000
	files := maps.Clone(f.Made)
	for _, asset := range f.Copied {
		content, err := fs.ReadFile(site, asset.Path)
		if err != nil {
			return nil, err
		}
		files[asset.Path] = content
		for _, kind := range Copies {
			if compressed, err := fs.ReadFile(site, asset.Path+kind.Suffix); err == nil && len(content) > worthCompressing {
				files[asset.Path+kind.Suffix] = compressed
			}
		}
	}
	return files, nil
}
