package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"benchpad/internal/engine"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/gotool"
	"benchpad/internal/toolchain/revision"
)

// An oldSide is the version that --against and --against-env describe.
type oldSide struct {
	// given is a revision or a path, or empty for the same source. settings are as NAME=VALUE.
	given    string
	settings []string
	// before and after name the two sides, once it is open.
	before, after string
	copied        *revision.Copy
}

func (o *oldSide) addFlags(flags *pflag.FlagSet) {
	flags.Func("against", "pair each benchmark with its old version, in this git `revision`, file or folder", func(text string) error {
		if o.given = text; text == "" {
			return errors.New("it is empty: use a revision such as main, or a path")
		}
		return nil
	})
	flags.Func("against-env", "build and run the old version with this setting, as `NAME=VALUE`; repeat it for more", func(text string) error {
		switch name, _, hasValue := strings.Cut(text, "="); {
		case !hasValue || name == "":
			return errors.New("write it as NAME=VALUE, such as GOGC=400")
		case name == "PATH" || name == "GOROOT":
			return errors.New("choose another Go with GOTOOLCHAIN, such as GOTOOLCHAIN=go1.25.0")
		case name == "GOOS" || name == "GOARCH":
			return errors.New("both versions run in the same place: for WebAssembly, use --browser")
		}
		o.settings = append(o.settings, text)
		return nil
	})
}

func (o *oldSide) isWanted() bool { return o.given != "" || len(o.settings) > 0 }

// checkForWasm refuses a setting that would change nothing there.
func (o *oldSide) checkForWasm() error {
	for name := range settingsByName(o.settings) {
		if slices.Contains([]string{"GOAMD64", "GOARM64", "GOMAXPROCS", "CGO_ENABLED"}, name) {
			return fmt.Errorf("--against-env %s has no effect on WebAssembly: leave out --browser", name)
		}
	}
	return nil
}

// open finds the old source, starting from the first argument. The caller closes it.
func (o *oldSide) open(ctx context.Context, arg string) (err error) {
	folder, _ := cutPattern(arg)
	if info, err := os.Stat(folder); err != nil {
		return fmt.Errorf("there is no file or folder %s", folder)
	} else if !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	_, missing := os.Stat(o.given)
	isSurelyPath := filepath.IsAbs(o.given) || strings.HasPrefix(o.given, ".")
	switch {
	case o.given == "":
		o.after = "current settings"
	case missing != nil && isSurelyPath:
		return fmt.Errorf("--against: there is no file or folder %s", o.given)
	case missing != nil:
		if o.copied, err = revision.Export(ctx, folder, o.given); err != nil {
			return fmt.Errorf("--against: %w", err)
		}
		o.before, o.after = o.copied.Name, o.copied.Current
	case !isSurelyPath && revision.Exists(ctx, folder, o.given):
		return fmt.Errorf("--against %s is both a revision and a path: write %[1]s~0 for the revision, or ./%[1]s for the path", o.given)
	default:
		o.before, o.after = o.given, arg
	}
	o.before = strings.TrimSpace(o.before + " " + result.Pairs(o.shownSettings()))
	return nil
}

// publicSettings are the ones whose values a result may have. Any other may be a password.
var publicSettings = []string{
	"CGO_ENABLED", "GOAMD64", "GOARM64", "GODEBUG", "GOEXPERIMENT", "GOFLAGS", "GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GOTOOLCHAIN",
}

func (o *oldSide) shownSettings() map[string]string {
	shown := settingsByName(o.settings)
	for name, value := range shown {
		if !slices.Contains(publicSettings, name) || strings.Contains(value, "-X") {
			shown[name] = "…"
		}
	}
	return shown
}

func (o *oldSide) close() {
	if o.copied != nil {
		o.copied.Close()
	}
}

// pathOf returns the old counterpart of a file, a folder or a pattern's root. With several
// arguments, a path that was given stands for the working directory.
func (o *oldSide) pathOf(path string, isOneOfSeveral bool) (string, error) {
	if o.given == "" {
		return path, nil
	}
	if o.copied != nil {
		copied, isInRepository := o.copied.PathOf(path)
		if !isInRepository {
			return "", fmt.Errorf("%s is outside the repository of the first argument: measure it in a run of its own", path)
		}
		return copied, nil
	}
	given, err := filepath.Abs(o.given)
	if isOneOfSeveral {
		here, _ := os.Getwd() // Abs has needed it too.
		within, outside := filepath.Rel(here, path)
		return filepath.Join(given, within), errors.Join(err, outside)
	}
	if _, missing := os.Stat(filepath.Join(given, filepath.Base(path))); missing == nil && strings.HasSuffix(path, ".go") {
		given = filepath.Join(given, filepath.Base(path))
	}
	return given, err
}

// workspaceOf returns the go.work file of an old path, or nothing. place is that path in the working tree.
func (o *oldSide) workspaceOf(ctx context.Context, path, place string) (string, error) {
	if current := gotool.Workspace(place); o.copied != nil && current != "" {
		return o.copied.Workspace(ctx, current)
	}
	return gotool.Workspace(path), nil
}

// buildSettings adds the workspace, which Go might not find from a copy of a revision.
func (o *oldSide) buildSettings(ctx context.Context, t target) ([]string, error) {
	workspace, err := o.workspaceOf(ctx, t.paths[engine.Old], t.place)
	return append([]string{"GOWORK=" + cmp.Or(workspace, "off")}, o.settings...), err
}
