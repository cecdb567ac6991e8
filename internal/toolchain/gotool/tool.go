package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Tool is the go command as it is seen from one folder.
type Tool struct {
	// Scratch is a folder of its own, which Close removes.
	Scratch string
	// Version is as in go1.26.8.
	Version string
	folder  string
	program string
	env     []string
	goroot  string
	overlay map[string]string
}

// New finds the Go that a folder uses, which its go.mod may choose.
func New(ctx context.Context, folder string) (*Tool, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("running your own code needs Go on the PATH: install it from https://go.dev/dl/")
	}
	scratch, err := os.MkdirTemp("", "benchpad-")
	if err != nil {
		return nil, err
	}
	t := &Tool{Scratch: scratch, folder: folder, program: "go", overlay: map[string]string{}}
	if err := errors.Join(t.findRoot(ctx), t.hookTesting()); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close removes the scratch folder.
func (t *Tool) Close() { os.RemoveAll(t.Scratch) }

func (t *Tool) findRoot(ctx context.Context) error {
	printed, err := t.run(ctx, nil, "env", "GOVERSION", "GOROOT", "GOMODCACHE")
	if err != nil {
		return err
	}
	version, folders, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(string(printed), "\r", "")), "\n")
	goroot, cache, _ := strings.Cut(folders, "\n")
	t.Version = version
	if t.goroot = goroot; cache == "" || !strings.HasPrefix(goroot, cache+string(filepath.Separator)) {
		return nil
	}
	// Go refuses overlays within the module cache, where a toolchain that it has downloaded lives.
	t.goroot = filepath.Join(t.Scratch, "goroot")
	t.program, t.env = filepath.Join(t.goroot, "bin", "go"), []string{"GOROOT=" + t.goroot, "GOTOOLCHAIN=local"}
	if err := os.Symlink(goroot, t.goroot); err != nil {
		return fmt.Errorf("this module's Go is in the module cache, and cannot be linked to (%w): install that version instead", err)
	}
	return nil
}

// Replace makes Go see this content at an absolute path, or with nil no file at all.
func (t *Tool) Replace(path string, content []byte) (err error) {
	if content == nil {
		t.overlay[path] = ""
		return nil
	}
	t.overlay[path], err = t.store("*.go", content)
	return err
}

// store writes a new file in the scratch folder, and returns its path.
func (t *Tool) store(pattern string, content []byte) (string, error) {
	file, err := os.CreateTemp(t.Scratch, pattern)
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	return file.Name(), errors.Join(err, file.Close())
}

// Go runs a subcommand that takes an overlay, such as build, list or test, and returns its standard output.
func (t *Tool) Go(ctx context.Context, env []string, subcommand string, args ...string) ([]byte, error) {
	data, err := json.Marshal(map[string]any{"Replace": t.overlay})
	if err != nil {
		return nil, err
	}
	overlay, err := t.store("*.json", data)
	if err != nil {
		return nil, err
	}
	return t.run(ctx, env, append([]string{subcommand, "-overlay", overlay}, args...)...)
}

func (t *Tool) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, t.program, args...)
	cmd.Dir, cmd.Stderr = t.folder, &stderr
	cmd.Env = append(append(cmd.Environ(), "GOTMPDIR="+t.Scratch), slices.Concat(t.env, env)...)
	stdout, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, errors.New("stopped while compiling")
	case err != nil && stderr.Len() > 0:
		return nil, errors.New(strings.TrimSpace(stderr.String()))
	}
	return stdout, err
}
