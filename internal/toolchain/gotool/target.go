package gotool

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"benchpad/internal/result"
	"benchpad/internal/toolchain/gosource"
)

// ForWasm is the environment of a build for a browser.
var ForWasm = []string{"GOOS=js", "GOARCH=wasm"}

// Options say how to build.
type Options struct {
	IsWasm bool
	// Settings are added to the environment of the go command, as NAME=VALUE.
	Settings []string
	// Tags and TrimPath are as in go build.
	Tags     string
	TrimPath bool
	// CanProfile calls [Tool.HookRuntime].
	CanProfile bool

	mayAddModules bool
}

func (o Options) env() []string {
	if o.IsWasm {
		return ForWasm
	}
	return nil
}

func (o Options) flags() (flags []string) {
	if o.Tags != "" {
		flags = append(flags, "-tags="+o.Tags)
	}
	if o.mayAddModules {
		flags = append(flags, "-mod=mod")
	}
	if o.TrimPath {
		flags = append(flags, "-trimpath")
	}
	return flags
}

// A Program is a user's test binary, which is a runner.
type Program struct {
	*Tool
	// Name is that of the file or the folder, with no path.
	Name   string
	Binary string
	// Folder is where it should run, for the sake of testdata.
	Folder string
	// Benchmarks names the functions of the one file that was asked for. For a package it is nil.
	Benchmarks []string
	// Source has the text of a file that stands alone, and otherwise only digests.
	Source result.Source
	// Files is what was compiled of the user's folder.
	Files []gosource.File
	// Quoted has the text of the files that a profile may name: those of its module, named from its folder.
	Quoted []gosource.File
	// OtherFolders lists those of an archive that have benchmarks too.
	OtherFolders []string
	// WithAssembly names the modules that have assembly natively, for a build for WebAssembly.
	WithAssembly []string
	// LacksSetUp is set for a file that was compiled without the TestMain or init of its package, which does not compile.
	LacksSetUp bool

	options Options
	// outer is the folder of files that were in none.
	outer string
	// what is the package or the files, as the go command was given them.
	what []string
	// listing is what go list has printed of its packages.
	listing []byte
	// layouts has the paths of the binaries after the first.
	layouts map[int]string
}

// Compile builds the test binary of a file, a txtar archive or a package's folder. The caller closes it.
func Compile(ctx context.Context, target string, options Options) (*Program, error) {
	path, err := filepath.Abs(target)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("there is no file or folder %s", target)
	}
	files, err := ReadArchive(path)
	switch {
	case err != nil:
		return nil, err
	case files != nil:
		return CompileSource(ctx, filepath.Base(path), result.Source{Files: files}, options)
	}
	return compileAs(ctx, filepath.Base(path), path, options)
}

// Close removes all that it has made.
func (p *Program) Close() {
	p.Tool.Close()
	os.RemoveAll(p.outer)
}

// IsWasm reports whether it is for a browser.
func (p *Program) IsWasm() bool { return p.options.IsWasm }

func compileAs(ctx context.Context, name, path string, options Options) (*Program, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	p := &Program{Name: name, Folder: path, options: options, layouts: map[int]string{}}
	if !info.IsDir() {
		p.Folder = filepath.Dir(path)
	}
	if p.Tool, err = New(ctx, p.Folder, options.Settings...); err != nil {
		return nil, err
	}
	p.Binary = filepath.Join(p.Scratch, "runner.exe")
	if options.CanProfile {
		err = p.HookRuntime()
	}
	if err == nil && info.IsDir() {
		err = p.compileFolder(ctx)
	} else if err == nil {
		err = p.compileFile(ctx, path, info.Size())
	}
	if err != nil {
		p.Close()
		return nil, p.explain(err)
	}
	p.Quoted = slices.Clone(p.Files)
	if p.Source.Imports = p.importsDigest(); options.IsWasm && p.Source.Imports != "" {
		p.WithAssembly = p.modulesWithAssembly(ctx)
	}
	return p, nil
}

func (p *Program) compileFolder(ctx context.Context) error {
	p.Files = goFilesIn(p.Folder)
	p.Source = result.Source{Digest: result.Digest(p.Files)}
	if len(p.Files) == 0 {
		return fmt.Errorf("%s %w", p.Name, errNoGo)
	}
	return p.link(ctx)
}

var (
	errNoGo    = errors.New("has no Go files")
	errNoTests = errors.New("has no _test.go files")
)

// An EmptyError says that there is nothing to build, with these tags and for this system.
type EmptyError struct{ error }

// link builds the folder as the overlay shows it.
func (p *Program) link(ctx context.Context) (err error) {
	if p.options.IsWasm {
		// The compiler's marks are for the code as it was written.
		defer func(written map[string]string) { p.overlay = written }(maps.Clone(p.overlay))
		if err := p.addTicks(); err != nil {
			return err
		}
	}
	isPackage := p.settings["GOMOD"] != os.DevNull
	if isPackage {
		p.what = []string{"."}
		err = p.linkAndList(ctx)
	}
	// Go takes only files from a folder that has no import path.
	if !isPackage || err != nil && strings.Contains(err.Error(), "malformed import path") {
		if p.what, err = p.filesToBuild(ctx); err == nil {
			err = p.linkAndList(ctx)
		}
	}
	if _, missing := os.Stat(p.Binary); err == nil && missing != nil {
		return fmt.Errorf("%s %w", p.Name, errNoTests)
	}
	return err
}

func (p *Program) addTicks() error {
	names := []string{standInName}
	for _, file := range p.Files {
		names = append(names, file.Name)
	}
	for _, name := range names {
		path := filepath.Join(p.Folder, name)
		shown, isReplaced := p.overlay[path]
		if !isReplaced {
			shown = path
		}
		text, _ := os.ReadFile(shown) // One that is hidden or missing needs nothing.
		if ticking := gosource.WithTicks(string(text)); ticking != string(text) {
			if err := p.Replace(path, []byte(ticking)); err != nil {
				return err
			}
		}
	}
	return nil
}

// filesToBuild applies the build constraints, which Go ignores in files that are named.
func (p *Program) filesToBuild(ctx context.Context) ([]string, error) {
	const lines = `{{range .GoFiles}}{{println .}}{{end}}{{range .CgoFiles}}{{println .}}{{end}}` +
		`{{range .TestGoFiles}}{{println .}}{{end}}{{range .XTestGoFiles}}{{println .}}{{end}}`
	withoutModules := slices.Concat(p.options.env(), []string{"GO111MODULE=off", "GOFLAGS=-tags=" + p.goFlags.value("tags")})
	listed, err := p.Go(ctx, withoutModules, "list", append(p.options.flags(), "-e", "-find", "-f", lines, ".")...)
	var files []string
	for name := range strings.Lines(strings.TrimSpace(string(listed))) {
		files = append(files, filepath.Join(p.Folder, strings.TrimSpace(name)))
	}
	if err == nil && files == nil {
		err = fmt.Errorf("%s %w", p.Name, errNoTests)
	}
	return files, err
}

// goFilesIn reads the Go files of a folder, as far as it can.
func goFilesIn(folder string) []gosource.File {
	var files []gosource.File
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") {
			if text, err := os.ReadFile(filepath.Join(folder, name)); err == nil {
				files = append(files, gosource.File{Name: name, Text: string(text)})
			}
		}
	}
	return files
}

var goChatter = regexp.MustCompile(`(?m)^(# .*|FAIL\s.*)\n?`)

// explain removes what the go command says of its own workings, and adds a next step where it gives none.
func (p *Program) explain(err error) error {
	text := strings.TrimSpace(goChatter.ReplaceAllString(err.Error(), ""))
	constraints := gosource.ConstraintsOfBenchmarks(p.Files)
	isEmpty := errors.Is(err, errNoTests) || strings.Contains(text, "build constraints exclude all Go files in "+p.Folder)
	switch {
	case isEmpty && len(constraints) > 0:
		text = fmt.Sprintf("build constraints exclude the benchmarks of %s (%s): set the tags with --tags", p.Name, strings.Join(constraints, "; "))
	case isEmpty:
		text += ": " + gosource.NoBenchmark
	case strings.Contains(text, "go.mod file not found"):
		text += "\nOnly standard packages can be imported outside a module: run go mod init and go get in the file's folder."
	case isWithin(p.Folder, p.settings["GOROOT"]):
		text = "this standard package cannot be run in place, because Benchpad adds code to the standard library that may import it: " +
			"copy its folder into a module of your own"
	}
	if isEmpty || errors.Is(err, errNoGo) {
		return EmptyError{errors.New(text)}
	}
	return errors.New(text)
}
