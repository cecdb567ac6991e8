package licence

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// supplied holds, by name, the licences of packages that are published without them.
//
//go:embed supplied
var supplied embed.FS

// packageFolder finds the innermost package in a path.
var packageFolder = regexp.MustCompile(`^(.*/)?node_modules/(@[^/]+/)?[^/]+`)

// OfBundles covers the npm packages that have code in esbuild's output. The metafiles' paths start from root.
func OfBundles(root string, metafiles []string) (notices []Notice, err error) {
	folders := map[string]bool{}
	for _, metafile := range metafiles {
		var built struct {
			Outputs map[string]struct {
				Inputs map[string]struct{ BytesInOutput int }
			}
		}
		if err := json.Unmarshal([]byte(metafile), &built); err != nil {
			return nil, fmt.Errorf("esbuild's metafile: %w", err)
		}
		for _, output := range built.Outputs {
			for path, input := range output.Inputs {
				if folder := packageFolder.FindString(path); folder != "" && input.BytesInOutput > 0 {
					folders[folder] = true
				}
			}
		}
	}
	for folder := range folders {
		notice, problem := ofPackage(filepath.Join(root, folder))
		notices, err = append(notices, notice), errors.Join(err, problem)
	}
	return notices, err
}

func ofPackage(folder string) (Notice, error) {
	var manifest struct{ Name, Version string }
	content, err := os.ReadFile(filepath.Join(folder, "package.json"))
	if err == nil {
		err = json.Unmarshal(content, &manifest)
	}
	if err != nil {
		return Notice{}, fmt.Errorf("%s: %w", folder, err)
	}
	notice := Notice{manifest.Name + " " + manifest.Version + " (npm)", textIn(os.DirFS(folder))}
	if ours, err := fs.Sub(supplied, "supplied/"+manifest.Name); err == nil && notice.Text == "" {
		notice.Text = textIn(ours)
	}
	if notice.Text == "" {
		return Notice{}, fmt.Errorf("%s is bundled, but has no licence text: put its authors' in build/licence/supplied/%s/LICENSE",
			notice.Component, manifest.Name)
	}
	return notice, nil
}
