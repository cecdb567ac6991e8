package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	archivePrefix = "benchpad-"
	checksumsName = "SHA256SUMS"
)

// writeChecksums covers earlier archives too, so that targets can be built one at a time.
func writeChecksums(folder string) error {
	files := os.DirFS(folder)
	var list []byte
	for _, extension := range []string{".tar.gz", ".zip"} {
		names, _ := fs.Glob(files, archivePrefix+"*"+extension) // The pattern is valid.
		for _, name := range names {
			content, err := fs.ReadFile(files, name)
			if err != nil {
				return err
			}
			list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(content), name)
		}
	}
	return os.WriteFile(filepath.Join(folder, checksumsName), list, 0o644)
}
