package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// packedName is a file's name by its content. Hosts would treat .xz in ways of their own.
func packedName(content []byte) string { return fmt.Sprintf("%.9x.bin", sha256.Sum256(content)) }

// packXZ compresses what the page unpacks itself. That is a third smaller than gzip for Go's WebAssembly, on any host.
// It uses liblzma from npm, since Go's encoders do no better than gzip, and not every machine has the program xz.
func packXZ(content []byte) ([]byte, error) {
	// A higher preset has only a larger window, which the page must then allocate.
	preset := 6
	if len(content) > 16<<20 {
		preset = 8
	}
	cmd := exec.Command("node", "--eval", fmt.Sprintf(`process.stdin.pipe(require("lzma-native").createCompressor({preset: %d})).pipe(process.stdout)`, preset))
	cmd.Dir, cmd.Stdin, cmd.Stderr = "web", bytes.NewReader(content), os.Stderr
	return cmd.Output()
}

// packFile keeps its latest outcome beside the file, as packing takes seconds.
func packFile(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	kept := path + "." + packedName(content)
	if packed, err := os.ReadFile(kept); err == nil {
		return packed, nil
	}
	older, _ := filepath.Glob(path + ".*") // The pattern is sound.
	for _, name := range older {
		os.Remove(name)
	}
	packed, err := packXZ(content)
	if err != nil {
		return nil, err
	}
	return packed, replace(kept, packed)
}
