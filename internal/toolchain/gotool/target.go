package gotool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"benchpad/internal/format/plaintext"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/gosource"
)

// ForWasm is the environment of a build for a browser.
var ForWasm = []string{"GOOS=js", "GOARCH=wasm"}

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
	// Source has the text of a file that stands alone, and otherwise only a digest of the folder.
	Source result.Source
	// Files is what was compiled of the user's folder.
	Files []gosource.File
	// flags, buildEnv and what are those of the build.
	flags, buildEnv, what []string
	// renamed is the path of a file that Go is shown as standInName, since its own name is no test's.
	renamed string
}

const standInName = "benchpad_test.go"

// Compile builds the test binary of a file or a package's folder, with these build flags. The caller closes it.
func Compile(ctx context.Context, target string, env []string, flags ...string) (*Program, error) {
	path, err := filepath.Abs(target)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("there is no file or folder %s", target)
	}
	p := &Program{Name: filepath.Base(path), Folder: path, flags: flags}
	if !info.IsDir() {
		p.Folder = filepath.Dir(path)
	}
	if p.Tool, err = New(ctx, p.Folder); err != nil {
		return nil, err
	}
	p.Binary = filepath.Join(p.Scratch, "runner.exe")
	if info.IsDir() {
		err = p.compileFolder(ctx, env)
	} else {
		err = p.compileFile(ctx, env, path, info.Size())
	}
	if err != nil {
		p.Close()
		return nil, explain(err)
	}
	return p, nil
}

func (p *Program) link(ctx context.Context, env []string, what ...string) error {
	p.buildEnv, p.what = env, what
	err := p.linkAs(ctx, p.Binary, 0)
	if _, missing := os.Stat(p.Binary); err == nil && missing != nil {
		return fmt.Errorf("%s has no _test.go files: %s", p.Name, gosource.NoBenchmark)
	}
	return err
}

func (p *Program) compileFolder(ctx context.Context, env []string) error {
	p.Files = siblings(filepath.Join(p.Folder, standInName))
	p.Source = result.Source{Digest: result.Digest(p.Files)}
	if module, _ := p.run(ctx, nil, "env", "GOMOD"); strings.TrimSpace(string(module)) != os.DevNull {
		return p.link(ctx, env, ".")
	}
	// Outside a module, Go takes files but no folder.
	entries, err := os.ReadDir(p.Folder)
	var files []string
	for _, entry := range entries {
		if path := filepath.Join(p.Folder, entry.Name()); strings.HasSuffix(path, ".go") && path != p.renamed {
			files = append(files, path)
		}
	}
	if p.renamed != "" {
		files = append(files, filepath.Join(p.Folder, standInName))
	}
	if err != nil || len(files) == 0 {
		return errors.Join(err, fmt.Errorf("%s has no Go files", p.Name))
	}
	return p.link(ctx, env, files...)
}

func (p *Program) compileFile(ctx context.Context, env []string, path string, size int64) error {
	if size > gosource.LargestBytes {
		return gosource.ErrTooLarge
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	standard := sync.OnceValue(func() []string {
		listed, _ := p.run(ctx, env, "list", "std") // Whatever stops this stops the build too, which says why.
		return strings.Fields(string(listed))
	})
	file := gosource.File{Name: p.Name, Text: plaintext.Decode(raw)}
	p.Files = []gosource.File{file}
	p.Source.Files = p.Files
	prepared, problems := gosource.Prepare(file, siblings(path), standard)
	if len(problems) > 0 {
		return problems
	}
	if p.Benchmarks = prepared.Benchmarks; len(p.Benchmarks) == 0 {
		return fmt.Errorf("%s has no benchmark: %s", p.Name, gosource.NoBenchmark)
	}
	if prepared.UsesCgo {
		return fmt.Errorf("%s: Go allows no cgo in a test file: move the C calls to another file, and run the folder", p.Name)
	}
	// Under another name, the line directive keeps the user's own in every message.
	asTest := path
	if !strings.HasSuffix(path, "_test.go") || strings.ContainsAny(p.Name[:1], "._") {
		asTest, prepared.Text = filepath.Join(p.Folder, standInName), "//line "+p.Name+":1:1\n"+prepared.Text
		p.renamed = path
		_ = p.Replace(path, nil) // Only writing can fail.
	}
	if err := p.Replace(asTest, []byte(prepared.Text)); err != nil {
		return err
	}
	// A file may stand alone among strangers, or lean on the rest of its package.
	alone := p.link(ctx, env, asTest)
	if alone == nil || !strings.Contains(alone.Error(), "undefined") || len(siblings(path)) == 0 {
		return alone
	}
	together := p.compileFolder(ctx, env)
	if together != nil && !strings.Contains(together.Error(), p.Name+":") {
		return errors.Join(alone, fmt.Errorf("and with the rest of its folder:\n%w", together))
	}
	return together
}

// siblings reads the other Go files in a file's folder, as far as it can.
func siblings(path string) []gosource.File {
	var files []gosource.File
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && name != filepath.Base(path) {
			if text, err := os.ReadFile(filepath.Join(filepath.Dir(path), name)); err == nil {
				files = append(files, gosource.File{Name: name, Text: string(text)})
			}
		}
	}
	return files
}

var goChatter = regexp.MustCompile(`(?m)^(# .*|FAIL\s.*)\n?`)

// explain leaves out what the go command says of its own workings, and adds a next step where it gives none.
func explain(err error) error {
	text := strings.TrimSpace(goChatter.ReplaceAllString(err.Error(), ""))
	if strings.Contains(text, "go.mod file not found") {
		text += "\nOnly standard packages can be imported outside a module: run go mod init and go get in the file's folder."
	}
	return errors.New(text)
}
