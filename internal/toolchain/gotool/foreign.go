package gotool

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"benchpad/internal/result"
	"benchpad/internal/toolchain/project"
)

// Confined returns the settings for source that came from someone else. With them, no workspace applies, and no
// go.mod chooses a toolchain. One that the user has named is still used.
func Confined() []string {
	named, _, _ := strings.Cut(os.Getenv("GOTOOLCHAIN"), "+")
	if !strings.HasPrefix(named, "go") {
		named = "local"
	}
	return []string{"GOWORK=off", "GOTOOLCHAIN=" + named}
}

// WriteFiles puts such source in a new folder. It refuses a name or a go.mod that leads out of that.
func WriteFiles(folder string, files []result.File) error {
	if err := project.Check(files); err != nil {
		return err
	}
	for _, file := range files {
		if err := checkModule(file); err != nil {
			return err
		}
	}
	for _, file := range files {
		name := filepath.Join(folder, file.Name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, file.Content(), 0o600)); err != nil {
			return fmt.Errorf("the file %q cannot be written: %w", file.Name, errors.Unwrap(err))
		}
	}
	return nil
}

// anyVersion leaves it to the go command to resolve one such as latest.
func anyVersion(modulePath, _ string) (string, error) {
	_, suffix, _ := module.SplitPathVersion(modulePath)
	return module.ZeroPseudoVersion(module.PathMajorPrefix(suffix)), nil
}

func checkModule(file result.File) error {
	// Some file systems ignore case.
	if !strings.EqualFold(path.Base(path.Clean(file.Name)), "go.mod") {
		return nil
	}
	goMod, err := modfile.Parse(file.Name, file.Content(), anyVersion)
	if err != nil {
		return err
	}
	for _, replace := range goMod.Replace {
		to := replace.New.Path
		if modfile.IsDirectoryPath(to) && (!filepath.IsLocal(path.Join(path.Dir(file.Name), to)) || !strings.HasPrefix(to, ".")) {
			return fmt.Errorf("%s replaces %s with %s, which is a folder on this machine", file.Name, replace.Old.Path, to)
		}
	}
	return nil
}
