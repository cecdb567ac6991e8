package modules

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"
	modzip "golang.org/x/mod/zip"
)

// A Cache is a folder of a module proxy's files. It keeps what it has read of them.
type Cache struct {
	folder   string
	goMods   map[string]summed[*modfile.File]
	archives map[string]summed[fs.FS]
}

type summed[T any] struct {
	content T
	sum     string
}

// NewCache takes the folder.
func NewCache(folder string) *Cache {
	return &Cache{folder, map[string]summed[*modfile.File]{}, map[string]summed[fs.FS]{}}
}

type absentError struct{ error }

func proxyName(m module.Version, extension string) (string, error) {
	escapedPath, wrongPath := module.EscapePath(m.Path)
	escapedVersion, wrongVersion := module.EscapeVersion(m.Version)
	return escapedPath + "/@v/" + escapedVersion + extension, firstOf(wrongPath, wrongVersion)
}

func (r *Resolver) read(name string) ([]byte, error) {
	if reason, isAbsent := r.absent[name]; isAbsent {
		return nil, absentError{fmt.Errorf("the module proxy has no %s (%s)", name, reason)}
	}
	content, err := os.ReadFile(filepath.Join(r.cache.folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		if !slices.Contains(r.Needs, name) {
			r.Needs = append(r.Needs, name)
		}
		return nil, ErrNeeded
	}
	return content, err
}

// damaged forgets a file, so that trying again can fetch a sound one.
func (r *Resolver) damaged(name string, cause error) error {
	delete(r.cache.goMods, name)
	delete(r.cache.archives, name)
	r.Damaged = append(r.Damaged, name)
	return cause
}

// remembered reads one of a module's files once.
func remembered[T any](r *Resolver, known map[string]summed[T], m module.Version, extension string, open func(name string, content []byte) (T, string, error)) (none T, _ string, _ error) {
	name, err := proxyName(m, extension)
	if err != nil {
		return none, "", err
	}
	found, isKnown := known[name]
	if !isKnown {
		content, err := r.read(name)
		if err != nil {
			return none, "", err
		}
		if found.content, found.sum, err = open(name, content); err != nil {
			return none, "", r.damaged(name, fmt.Errorf("the download of %s is cut short or damaged: %w", m, err))
		}
		known[name] = found
	}
	return found.content, found.sum, nil
}

func (r *Resolver) fetchGoMod(m module.Version) (*modfile.File, string, error) {
	return remembered(r, r.cache.goMods, m, ".mod", func(name string, text []byte) (*modfile.File, string, error) {
		goMod, err := modfile.ParseLax(name, text, nil)
		if err == nil && goMod.Module == nil {
			err = errors.New("its go.mod names no module")
		}
		sum, _ := dirhash.Hash1([]string{"go.mod"}, func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil })
		return goMod, sum, err
	})
}

func (r *Resolver) archiveOf(m module.Version) (fs.FS, string, error) {
	files, sum, err := remembered(r, r.cache.archives, m, ".zip", func(name string, content []byte) (fs.FS, string, error) {
		if _, err := modzip.CheckZip(m, filepath.Join(r.cache.folder, name)); err != nil {
			return nil, "", err
		}
		archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
		if err != nil {
			return nil, "", err
		}
		byName, names := map[string]*zip.File{}, []string{}
		for _, file := range archive.File {
			byName[file.Name], names = file, append(names, file.Name)
		}
		sum, unreadable := dirhash.Hash1(names, func(name string) (io.ReadCloser, error) { return byName[name].Open() })
		files, err := fs.Sub(archive, m.String())
		return files, sum, firstOf(unreadable, err)
	})
	if err == nil {
		err = r.verify(m, ".zip", sum)
	}
	return files, sum, err
}
