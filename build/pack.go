package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchpad/internal/runner"
	"benchpad/internal/runner/protocol"
	"benchpad/internal/site/publish"
	"benchpad/internal/toolchain/gosource"
	"benchpad/internal/toolchain/gotool"
	"benchpad/internal/toolchain/manifest"
	"benchpad/internal/toolchain/project"
)

// Without DWARF the archives are a third smaller. Trimmed paths tell a standard frame from the user's.
var packFlags = []string{"-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false"}

// buildPacks writes a pack for the installed Go, and for each other version. The manifest comes last, and so a folder that has one is whole.
func buildPacks(ctx context.Context, folder string, versions []string) error {
	start := time.Now()
	manifestPath := filepath.Join(folder, manifest.FileName)
	earlier, _ := os.ReadFile(manifestPath) // There is none at first.
	if earlier == nil {
		log.Print("toolchain: building the editor's compiler; the first time takes a few minutes")
	}
	own, err := gotool.New(ctx, ".")
	if err != nil {
		return err
	}
	defer own.Close()
	if err := cmp.Or(own.HookRuntime(), trimTools(own)); err != nil {
		return err
	}
	listed, err := buildPack(ctx, folder, own, own, runner.ScenarioPath, runner.APIPath)
	if err != nil {
		return err
	}
	for _, name := range versions {
		if name == listed.Go {
			continue
		}
		other, err := buildOtherPack(ctx, folder, own, "go"+name)
		if err != nil {
			return fmt.Errorf("the pack of Go %s: %w", name, err)
		}
		listed.Others = append(listed.Others, other)
	}
	content, err := json.Marshal(listed)
	if err != nil {
		return err
	}
	outcome := "up to date"
	if !slices.Equal(content, earlier) {
		outcome, err = "ready", cmp.Or(replace(manifestPath+".gz", publish.Gzip(content, 9)), replace(manifestPath, content))
	}
	log.Printf("toolchain: %s (%.1f s)", outcome, time.Since(start).Seconds())
	return errors.Join(err, prunePack(folder, listed.Files()))
}

// buildOtherPack leaves out the scenarios' packages, which an older Go cannot build, and the trims, which fit one version.
func buildOtherPack(ctx context.Context, folder string, own *gotool.Tool, name string) (manifest.Manifest, error) {
	log.Printf("toolchain: adding %s", name)
	home, isOlder := ".", version.Compare(name, own.Version) < 0
	if isOlder {
		// It would refuse this module's go.mod.
		home = own.Scratch
	}
	tool, err := gotool.New(ctx, home, "GOTOOLCHAIN="+name)
	if err != nil {
		return manifest.Manifest{}, err
	}
	defer tool.Close()
	if err := tool.HookRuntime(); err != nil {
		return manifest.Manifest{}, err
	}
	if isOlder {
		return buildPack(ctx, folder, tool, own)
	}
	return buildPack(ctx, folder, tool, tool)
}

// buildPack writes a Go's compiler and linker, and every package that a visitor's code may import.
// The editor's own programs have to read that Go's syntax and export data, so editors may not be an older one.
func buildPack(ctx context.Context, folder string, tool, editors *gotool.Tool, ownPackages ...string) (manifest.Manifest, error) {
	p := newPacker(folder)
	tools, err := buildPrograms(ctx, tool, tool.Version, "cmd/link", "cmd/compile")
	if err != nil {
		return manifest.Manifest{}, err
	}
	// The smaller goes first, so that xz still sees it when it comes to the other's runtime.
	p.addPair(tools[0], tools[1])
	helpers, err := buildPrograms(ctx, editors, tool.Version, "./wasm/editor", "./wasm/assist")
	for _, helper := range helpers {
		p.add(programs, helper)
	}
	for target := range project.Targets {
		err = cmp.Or(err, addPackages(ctx, tool, p, target, ownPackages))
	}
	if err != nil {
		return manifest.Manifest{}, err
	}
	listed, err := p.finish()
	if err == nil {
		listed.Godebug, err = godebugDefaults(ctx, tool)
	}
	listed.Go = strings.TrimPrefix(tool.Version, "go")
	return listed, err
}

func buildPrograms(ctx context.Context, tool *gotool.Tool, goVersion string, packages ...string) (built []piece, _ error) {
	for _, pkg := range packages {
		// Go skips the link when it finds this file current.
		name := filepath.Base(pkg)
		path, _ := filepath.Abs(filepath.Join("bin", "wasm", goVersion, name+".wasm")) // The build is run from a folder that exists.
		flags := append(slices.Clone(packFlags), "-ldflags=-s -w -X="+protocol.Module+"/internal/toolchain/project.builtFor="+goVersion, "-o", path, pkg)
		if _, err := tool.Go(ctx, gotool.ForWasm, "build", flags...); err != nil {
			return nil, err
		}
		content, err := readProgram(path)
		if err != nil {
			return nil, err
		}
		built = append(built, piece{name: name, content: content})
	}
	return built, nil
}

type listedPackage struct {
	ImportPath, Export string
	Imports, Deps      []string
}

// addPackages adds a target's export data, which is all that the compiler needs, and WebAssembly's code.
func addPackages(ctx context.Context, tool *gotool.Tool, p *packer, target string, ownPackages []string) error {
	platform := project.Targets[target]
	env := []string{"GOOS=" + platform.OS, "GOARCH=" + platform.Arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	standard, err := tool.Standard(ctx, env)
	if err != nil {
		return err
	}
	// The internal packages that these need come with -deps.
	importable := append(slices.DeleteFunc(standard, gosource.IsInternal), ownPackages...)
	listing, err := tool.Go(ctx, env, "list", slices.Concat(packFlags, []string{"-e", "-export", "-deps", "-json=ImportPath,Export,Imports,Deps"}, importable)...)
	byPath := map[string]listedPackage{}
	for packages := json.NewDecoder(strings.NewReader(string(listing))); err == nil && packages.More(); {
		var pkg listedPackage
		// One with no archive has nothing that builds for the target.
		err = packages.Decode(&pkg)
		if pkg.Export != "" {
			byPath[pkg.ImportPath] = pkg
		}
	}
	for _, needed := range append([]string{"testing"}, ownPackages...) {
		if _, isBuilt := byPath[needed]; !isBuilt && err == nil {
			_, err = tool.Go(ctx, env, "build", needed)
			return fmt.Errorf("%s does not build for the pack: %w", needed, err)
		}
	}
	// Every runner needs these, and together they pack an eighth smaller.
	var always []piece
	for path, pkg := range byPath {
		exports, objects, err := splitArchive(pkg.Export)
		if err != nil {
			return err
		}
		if slices.Contains(importable, path) {
			p.add(target, piece{name: path, content: exports})
		}
		switch code := (piece{path, objects, pkg.Imports}); {
		case target != "wasm":
		case path == "testing" || slices.Contains(byPath["testing"].Deps, path):
			always = append(always, code)
		default:
			p.add(manifest.Objects, code)
		}
	}
	if always != nil {
		p.add(manifest.Objects, always...)
	}
	return err
}

// godebugDefaults asks Go about a program of each language version.
func godebugDefaults(ctx context.Context, tool *gotool.Tool) (map[string]string, error) {
	defaults := map[string]string{}
	for language, minor := manifest.OldestGodebug, 20; version.Compare(language, tool.Version) <= 0; language = fmt.Sprint("go1.", minor) {
		path := filepath.Join(tool.Scratch, "main.go")
		if err := os.WriteFile(path, []byte("//go:debug default="+language+"\npackage main\n"), 0o600); err != nil {
			return nil, err
		}
		printed, err := tool.Go(ctx, gotool.ForWasm, "list", "-f", "{{.DefaultGODEBUG}}", path)
		if err != nil {
			return nil, err
		}
		defaults[language], minor = strings.TrimSpace(string(printed)), minor+1
	}
	return defaults, nil
}

// splitArchive makes two archives of Go's: one of its first member, which is the export data, and one of the rest.
func splitArchive(path string) (exports, objects []byte, err error) {
	const magic, header, sizeAt = len("!<arch>\n"), 60, 48
	archive, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(string(archive[magic+sizeAt:][:10])))
	end := magic + header + size + size%2
	return archive[:end], slices.Concat(archive[:magic], archive[end:]), err
}

func prunePack(folder string, listed []string) error {
	stored, err := filepath.Glob(filepath.Join(folder, "*.bin*"))
	for _, path := range stored {
		if !slices.Contains(listed, filepath.Base(path)) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}
