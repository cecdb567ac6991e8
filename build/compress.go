package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/andybalholm/brotli"

	"benchpad/build/shrink"
)

// A failed variant is told by its line in a scenario, and UsersLine finds the standard library's folder by debug.Stack.
var needsLines = regexp.MustCompile(`^(benchpad/(scenarios|internal/catalog)|runtime/debug\.Stack)`).MatchString

// readProgram returns a WebAssembly program in the form that is packed.
func readProgram(path string) ([]byte, error) {
	module, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return shrink.Fold(shrink.Slim(module, needsLines)), nil
}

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

// packProgram keeps its latest outcome beside the file, as packing takes seconds.
func packProgram(path string) ([]byte, error) {
	content, err := readProgram(path)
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

// packBrotli is for the browser to unpack. Its best level would take seconds for a script with a source map.
func packBrotli(content []byte) []byte {
	level := brotli.BestCompression
	if bytes.Contains(content, []byte("# sourceMappingURL=data:")) {
		level = brotli.BestSpeed
	}
	// None of these can fail, since the writer is a buffer.
	var packed bytes.Buffer
	writer := brotli.NewWriterLevel(&packed, level)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return packed.Bytes()
}
