package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"benchpad/internal/runner"
	"benchpad/internal/toolchain/gosource"
	"benchpad/internal/toolchain/gotool"
	"benchpad/internal/toolchain/manifest"
)

// Without DWARF the archives are a third smaller. Trimmed paths tell a standard frame from the user's.
var packFlags = []string{"-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false"}

// buildPack writes the compiler, the linker and every package that a visitor's code may
// import. The manifest comes last, and so a pack that has one is whole.
func buildPack(ctx context.Context, folder string) error {
	start := time.Now()
	manifestPath := filepath.Join(folder, manifest.FileName)
	earlier, _ := os.ReadFile(manifestPath) // There is none at first.
	if earlier == nil {
		log.Print("toolchain: building the editor's compiler; the first time takes a few minutes")
	}
	tool, err := gotool.New(ctx, ".")
	if err != nil {
		return err
	}
	defer tool.Close()
	if err := cmp.Or(tool.HookRuntime(), trimTools(tool)); err != nil {
		return err
	}
	sources, err := compilePack(ctx, tool)
	if err != nil {
		return err
	}
	parts, err := storePack(folder, sources)
	if err != nil {
		return err
	}
	content, err := json.Marshal(parts)
	if err != nil {
		return err
	}
	outcome := "up to date"
	if !slices.Equal(content, earlier) {
		outcome, err = "ready", replace(manifestPath, content)
	}
	log.Printf("toolchain: %s (%.1f s)", outcome, time.Since(start).Seconds())
	return errors.Join(err, prunePack(folder, string(content)))
}

// A packSource is a program or a package's archive, where Go has left it.
type packSource struct {
	ImportPath string
	Export     string
	Imports    []string
	isProgram  bool
}

func compilePack(ctx context.Context, tool *gotool.Tool) ([]packSource, error) {
	var sources []packSource
	for name, pkg := range map[string]string{"compile": "cmd/compile", "link": "cmd/link", "editor": "./wasm/editor"} {
		// Go skips the link when it finds this file current.
		path := filepath.Join("bin", "wasm", name+".wasm")
		if _, err := tool.Go(ctx, gotool.ForWasm, "build", append(slices.Clone(packFlags), "-ldflags=-s -w", "-o", path, pkg)...); err != nil {
			return nil, err
		}
		sources = append(sources, packSource{ImportPath: name, Export: path, isProgram: true})
	}
	standard, err := tool.Standard(ctx, gotool.ForWasm)
	if err != nil {
		return nil, err
	}
	// The internal packages that these need come with -deps.
	standard = slices.DeleteFunc(standard, gosource.IsInternal)
	listing, err := tool.Go(ctx, gotool.ForWasm, "list", slices.Concat(packFlags,
		[]string{"-e", "-export", "-deps", "-json=ImportPath,Export,Imports", runner.ScenarioPath}, standard)...)
	if err != nil {
		return nil, err
	}
	for packages := json.NewDecoder(strings.NewReader(string(listing))); packages.More(); {
		var source packSource
		if err := packages.Decode(&source); err != nil {
			return nil, err
		}
		// One with no archive has nothing that builds for WebAssembly.
		if source.Export != "" {
			sources = append(sources, source)
		}
	}
	for _, needed := range []string{"testing", runner.ScenarioPath} {
		if !slices.ContainsFunc(sources, func(s packSource) bool { return s.ImportPath == needed }) {
			_, err := tool.Go(ctx, gotool.ForWasm, "build", needed)
			return nil, fmt.Errorf("%s does not build for the pack: %w", needed, err)
		}
	}
	return sources, nil
}

// storePack compresses only what the folder does not have yet.
func storePack(folder string, sources []packSource) (manifest.Manifest, error) {
	parts := make([]manifest.Part, len(sources))
	var group errgroup.Group
	group.SetLimit(4)
	for i, source := range sources {
		group.Go(func() error {
			content, err := os.ReadFile(source.Export)
			if err != nil {
				return err
			}
			name := packedName(content)
			path := filepath.Join(folder, name)
			if _, missing := os.Stat(path); missing != nil {
				packed, err := packXZ(content)
				if err == nil {
					err = replace(path, packed)
				}
				if err != nil {
					return err
				}
			}
			stored, err := os.Stat(path)
			if err == nil {
				parts[i] = manifest.Part{File: name, Bytes: int(stored.Size()), Imports: source.Imports}
			}
			return err
		})
	}
	err := group.Wait()
	listed := manifest.Manifest{Programs: map[string]manifest.Part{}, Packages: map[string]manifest.Part{}}
	for i, source := range sources {
		if source.isProgram {
			listed.Programs[source.ImportPath] = parts[i]
		} else {
			listed.Packages[source.ImportPath] = parts[i]
		}
	}
	return listed, err
}

func prunePack(folder, listed string) error {
	stored, err := filepath.Glob(filepath.Join(folder, "*.bin*"))
	for _, path := range stored {
		if !strings.Contains(listed, `"`+filepath.Base(path)+`"`) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}
