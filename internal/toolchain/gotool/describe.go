package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"benchpad/internal/analysis/arrange"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/gosource"
	"benchpad/internal/toolchain/project"
)

// recordedSettings are those of go env that change the generated code, and usualSettings their defaults.
var (
	recordedSettings = []string{"GOEXPERIMENT", "GOAMD64", "GOARM64"}
	usualSettings    = map[string]string{"GOAMD64": "v1", "GOARM64": "v8.0"}
)

// Environment returns the settings of the build that can change its speed, where they are not the defaults.
func (p *Program) Environment() map[string]string {
	flags := p.goFlags.without("json", "buildvcs", "mod", "modcacherw", "count", "p", "v", "x")
	if linker := flags.value("ldflags"); strings.Contains(linker, "-X") {
		// A variable that it sets may be a password. This much of a digest shows that two differ, but not what they were.
		flags = append(flags.without("ldflags"), "-ldflags=…"+result.Digest([]result.File{{Text: linker}})[:3])
	}
	environment := map[string]string{"tags": p.options.Tags, "GOFLAGS": strings.Join(flags, " ")}
	for _, name := range recordedSettings {
		if !p.options.IsWasm || name == "GOEXPERIMENT" {
			environment[name] = p.settings[name]
		}
	}
	maps.DeleteFunc(environment, func(name, value string) bool { return value == "" || value == usualSettings[name] })
	return environment
}

// linkAndList makes the first binary, and meanwhile lists its packages.
func (p *Program) linkAndList(ctx context.Context) error {
	var listing sync.WaitGroup
	defer listing.Wait()
	listing.Go(func() {
		// Without it, a comparison only misses that a dependency has changed.
		p.listing, _ = p.Go(ctx, p.options.env(), "list", slices.Concat(p.options.flags(), []string{
			"-deps", "-test", "-json=Dir,Standard,Module,GoFiles,CgoFiles,CFiles,HFiles,SFiles,EmbedFiles",
		}, p.what)...)
	})
	return p.linkAs(ctx, p.Binary, 0)
}

// importsDigest is a digest of the code that the program uses beyond its own source and the standard library. With none it is empty.
// It also adds to Quoted.
func (p *Program) importsDigest() string {
	var files []result.File
	for packages := json.NewDecoder(bytes.NewReader(p.listing)); packages.More(); {
		var listed struct {
			Dir                                                   string
			Standard                                              bool
			Module                                                struct{ Sum string }
			GoFiles, CgoFiles, CFiles, HFiles, SFiles, EmbedFiles []string
		}
		if packages.Decode(&listed) != nil {
			break
		}
		if listed.Standard {
			continue
		}
		if listed.Module.Sum != "" {
			files = append(files, result.File{Text: listed.Module.Sum})
			continue
		}
		for _, name := range slices.Concat(listed.GoFiles, listed.CgoFiles, listed.CFiles, listed.HFiles, listed.SFiles, listed.EmbedFiles) {
			isOwn := listed.Dir == p.Folder && slices.ContainsFunc(p.Files, func(file result.File) bool { return file.Name == name })
			// A file that Go has generated is not in the folder.
			if text, missing := os.ReadFile(filepath.Join(listed.Dir, name)); missing == nil && !isOwn {
				files = append(files, result.File{Text: string(text)})
				if isWithin(filepath.Join(listed.Dir, name), filepath.Dir(p.settings["GOMOD"])) && strings.HasSuffix(name, ".go") {
					below, _ := filepath.Rel(p.Folder, filepath.Join(listed.Dir, name)) // Both are absolute.
					p.Quoted = append(p.Quoted, result.File{Name: filepath.ToSlash(below), Text: string(text)})
				}
			}
		}
	}
	if len(files) == 0 {
		return ""
	}
	return result.Digest(files)
}

// modulesWithAssembly asks about this machine. Code that does not build here has none.
func (p *Program) modulesWithAssembly(ctx context.Context) (names []string) {
	listing, err := p.Go(ctx, nil, "list", slices.Concat(p.options.flags(), []string{"-deps", "-test", "-json=Dir,Module,SFiles"}, p.what)...)
	for packages := json.NewDecoder(strings.NewReader(string(listing))); err == nil && packages.More(); {
		var listed struct {
			Dir    string
			Module struct{ Path string }
			SFiles []string
		}
		err = packages.Decode(&listed)
		if name := listed.Module.Path; name != "" && name != project.SystemCalls && !slices.Contains(names, name) && project.HasAssembly(os.DirFS(listed.Dir), ".", listed.SFiles) {
			names = append(names, name)
		}
	}
	return names
}

// Clues is what the source shows of its benchmarks.
func (p *Program) Clues() map[string]arrange.Clue {
	clues := gosource.Clues(p.Files)
	for id, clue := range clues {
		// An archive is a file, though it is built in a folder.
		clue.InPackage = p.Benchmarks == nil && p.outer == ""
		clues[id] = clue
	}
	return clues
}
