package licence

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchpad/build/command"
)

// A goPackage is an entry of go list.
type goPackage struct {
	ImportPath, Dir string
	GoFiles, SFiles []string
	Module          *struct {
		Path, Version, Dir string
		Main               bool
	}
}

// OfGo covers Go itself and all that these packages import, when built with env added to the environment.
// Build flags may come before the patterns.
func OfGo(env []string, patterns ...string) ([]Notice, error) {
	itself, err := ofGoItself()
	if err != nil {
		return nil, err
	}
	listing, err := command.Go(env, append([]string{"list", "-deps", "-pgo=off", "-json=ImportPath,Dir,GoFiles,SFiles,Module"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	notices := []Notice{itself}
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var pkg goPackage
		if err := packages.Decode(&pkg); err != nil {
			return nil, err
		}
		found, err := pkg.notices(itself.Text)
		if err != nil {
			return nil, err
		}
		notices = append(notices, found...)
	}
	return notices, nil
}

func (p goPackage) notices(goLicence string) ([]Notice, error) {
	_, vendored, isVendored := strings.Cut("/"+p.ImportPath, "/vendor/")
	switch {
	case p.Module != nil && p.Module.Main:
		return nil, nil
	case p.Module != nil:
		return required(p.Module.Path+" "+p.Module.Version+" (Go module)", textsAbove(p.Dir, p.Module.Dir))
	case isVendored && strings.HasPrefix(vendored, "golang.org/x/"):
		// These have Go's own licence, and so package managers drop their copies of it.
		return []Notice{{strings.Join(strings.Split(vendored, "/")[:3], "/") + " (in Go)", goLicence}}, nil
	case isVendored:
		return required(vendored+" (in Go)", textsAbove(p.Dir, strings.TrimSuffix(p.Dir, filepath.FromSlash("/"+vendored))))
	}
	var notices []Notice
	for _, name := range slices.Concat(p.GoFiles, p.SFiles) {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return nil, err
		}
		for _, text := range noticesInComments(source) {
			notices = append(notices, Notice{"parts of " + p.ImportPath + " (in Go)", text})
		}
	}
	return notices, nil
}

// textsAbove looks in every folder up to top, since a package may hold others' code under terms of its own.
func textsAbove(folder, top string) (texts []string) {
	for ; top != "" && strings.HasPrefix(folder, top); folder = filepath.Dir(folder) {
		if text := textIn(os.DirFS(folder)); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func required(component string, texts []string) (notices []Notice, err error) {
	if len(texts) == 0 {
		return nil, fmt.Errorf("%s is bundled, but has no licence text", component)
	}
	for _, text := range texts {
		notices = append(notices, Notice{component, text})
	}
	return notices, nil
}

// ofGoItself finds Go's licence, which package managers move out of GOROOT.
func ofGoItself() (Notice, error) {
	settings, err := command.Go(nil, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return Notice{}, err
	}
	version, goroot, _ := strings.Cut(strings.TrimSpace(string(settings)), "\n")
	notice := Notice{"Go " + strings.TrimPrefix(version, "go"), textIn(os.DirFS(goroot))}
	if notice.Text != "" {
		return notice, nil
	}
	places := []string{
		filepath.Join(goroot, "..", "LICENSE"),
		"/usr/share/licenses/go/LICENSE", "/usr/share/licenses/golang*/LICENSE", "/usr/share/doc/golang-*go/copyright",
	}
	for _, pattern := range places {
		if matches, _ := filepath.Glob(pattern); len(matches) > 0 {
			content, err := os.ReadFile(matches[0])
			return Notice{notice.Component, tidy(string(content))}, err
		}
	}
	return Notice{}, fmt.Errorf("the build must carry Go's licence, which is in none of %s, %s", goroot, strings.Join(places, ", "))
}
