package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

const stageName = ".benchpad-unfinished"

// Check refuses a folder that [Write] would.
func Check(folder string, force bool) error {
	_, err := ownFiles(folder, force)
	return err
}

// ownFiles lists what the last export wrote.
func ownFiles(folder string, force bool) (sums, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (len(entries) == 0 || len(entries) == 1 && entries[0].Name() == stageName) {
		return nil, nil
	}
	if info, statErr := os.Stat(folder); statErr == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name a folder", folder)
	}
	if err != nil {
		return nil, err
	}
	files, isOwn := readMarker(os.DirFS(folder))
	if !isOwn {
		return nil, fmt.Errorf("%s has files that benchpad export did not write, so it was not changed: name a new or empty folder", folder)
	}
	if edited := files.editedIn(os.DirFS(folder)); len(edited) > 0 && !force {
		return nil, fmt.Errorf("%s was not changed, because these files were edited since the last export: %s; --force replaces them", folder, strings.Join(edited, ", "))
	}
	return files, nil
}

// Write puts these files in the place of the last export's. Others, such as CNAME or .git, stay.
// Every file is written in full before any is replaced. Only force replaces one that has been edited.
func Write(ctx context.Context, folder string, files map[string][]byte, force bool) (err error) {
	known, err := ownFiles(folder, force)
	if err != nil {
		return err
	}
	if _, missing := os.Stat(folder); missing != nil {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
		defer func() {
			if err != nil {
				os.RemoveAll(folder)
			}
		}()
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	defer func() { err = errors.Join(err, root.RemoveAll(stageName)) }()

	files = maps.Clone(files)
	delete(files, markerName)
	names, old, fresh := inSafeOrder(files), slices.Sorted(maps.Keys(known)), sumsOf(files)
	for _, name := range names {
		if info, err := root.Lstat(name); err == nil && (info.IsDir() || !slices.Contains(old, name)) {
			return fmt.Errorf("%s in %s was not made by an export, and would be overwritten: move it", name, folder)
		}
	}
	// Until the old files are gone the marker owns both sets, so that an export that is killed can be made again.
	const interim = markerName + "-interim"
	files[interim], files[markerName] = marker(known.with(fresh)), marker(fresh)
	if err := stage(ctx, root, files); err != nil {
		return err
	}
	if err := root.Rename(path.Join(stageName, interim), markerName); err != nil {
		return err
	}
	return replace(root, old, names)
}

// inSafeOrder puts what is named by content before the pages that point to it.
func inSafeOrder(files map[string][]byte) []string {
	var hashed, pages []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, "assets/") || path.Ext(name) == ".bin" {
			hashed = append(hashed, name)
		} else {
			pages = append(pages, name)
		}
	}
	return append(hashed, pages...)
}

func stage(ctx context.Context, root *os.Root, files map[string][]byte) error {
	for name, content := range files {
		if ctx.Err() != nil {
			return errors.New("stopped before anything was replaced")
		}
		name = path.Join(stageName, name)
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, content, 0o644)); err != nil {
			return fmt.Errorf("nothing was replaced: %w", err)
		}
	}
	return nil
}

func replace(root *os.Root, old, names []string) error {
	for _, name := range names {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.Rename(path.Join(stageName, name), name)); err != nil {
			return err
		}
	}
	for _, name := range old {
		if !slices.Contains(names, name) {
			// What cannot be removed does no harm, and a folder goes only once it is empty.
			_, _ = root.Remove(name), root.Remove(path.Dir(name))
		}
	}
	return root.Rename(path.Join(stageName, markerName), markerName)
}
