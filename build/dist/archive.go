package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
)

// An entry is a file or a folder, with no trace of who built it or under which umask.
type entry struct {
	name     string
	mode     fs.FileMode
	modified time.Time
	content  []byte
}

// writeArchive packs the folder top, in the format that the path's extension names.
func writeArchive(path string, files fs.FS, top string) error {
	entries, err := readEntries(files, top)
	if err != nil {
		return err
	}
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	write := writeTarGz
	if strings.HasSuffix(path, ".zip") {
		write = writeZip
	}
	return errors.Join(write(out, entries), out.Close())
}

func readEntries(files fs.FS, top string) (entries []entry, err error) {
	err = fs.WalkDir(files, top, func(name string, found fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := found.Info()
		if err != nil {
			return err
		}
		// The times stay real: nginx makes its ETag from them, and a page's size alone seldom changes.
		e := entry{name: name, mode: 0o644, modified: info.ModTime().Truncate(time.Second)}
		if info.Mode()&0o100 != 0 {
			e.mode = 0o755
		}
		if info.IsDir() {
			e.name, e.mode = name+"/", fs.ModeDir|0o755
		} else {
			e.content, err = fs.ReadFile(files, name)
		}
		entries = append(entries, e)
		return err
	})
	return entries, err
}

func writeTarGz(out io.Writer, entries []entry) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Mode: int64(e.mode.Perm()), ModTime: e.modified, Size: int64(len(e.content))}
		if e.mode.IsDir() {
			header.Typeflag = tar.TypeDir
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(e.content); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, entries []entry) error {
	archive := zip.NewWriter(out)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: e.modified}
		header.SetMode(e.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(e.content); err != nil {
			return err
		}
	}
	return archive.Close()
}
