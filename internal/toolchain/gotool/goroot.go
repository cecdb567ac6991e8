package gotool

import (
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"strings"
)

// seesOverlaidPackages is the oldest Go that is known to find a standard package that is only in an overlay.
const seesOverlaidPackages = "go1.26.8"

// addToStandard adds files to the standard library. The keys are paths within GOROOT/src/testing/internal.
func (t *Tool) addToStandard(files map[string][]byte) (err error) {
	write := t.Replace
	// Go also refuses overlays within the module cache, where a toolchain that it has downloaded lives.
	if version.Compare(t.Version, seesOverlaidPackages) < 0 || isWithin(t.goroot, t.settings["GOMODCACHE"]) {
		installed := t.goroot
		t.goroot = filepath.Join(t.Scratch, "goroot")
		t.env = append(t.env, "GOROOT="+t.goroot)
		if err := mirror(installed, t.goroot, "src", "testing", "internal"); err != nil {
			return fmt.Errorf("%s can only be used through symbolic links (%w): allow those, or install %s or later", t.Version, err, seesOverlaidPackages)
		}
		write = func(path string, content []byte) error {
			return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600))
		}
	}
	for name, content := range files {
		err = errors.Join(err, write(filepath.Join(t.goroot, "src", name), content))
	}
	return err
}

// mirror fills a new folder with links to the entries of another. The folders along one path are real, so files can be added there.
func mirror(from, to string, path ...string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	err = os.Mkdir(to, 0o700)
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		switch {
		case err != nil:
		case len(path) > 0 && entry.Name() == path[0]:
			err = mirror(source, target, path[1:]...)
		default:
			err = os.Symlink(source, target)
		}
	}
	return err
}

func isWithin(path, folder string) bool {
	return folder != "" && strings.HasPrefix(path, folder+string(filepath.Separator))
}
