package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/ulikunitz/xz"
)

// hasXZ tells whether the real program is there. Go's own encoder writes the same format, less tightly.
var hasXZ = sync.OnceValue(func() bool {
	_, err := exec.LookPath("xz")
	if err != nil {
		log.Print("xz is not on the PATH, so visitors will download about a third more")
	}
	return err == nil
})

// packedName is a file's name by its content and its encoder. Hosts would treat .xz in ways of their own.
func packedName(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%.9x.bin", sha256.Sum256(fmt.Append(sum[:], hasXZ())))
}

// packXZ compresses what the page unpacks itself. That is a third smaller than gzip for Go's WebAssembly, on any host.
func packXZ(content []byte) ([]byte, error) {
	if hasXZ() {
		cmd := exec.Command("xz", "-6", "--threads=1", "--check=crc32", "--stdout")
		cmd.Stdin, cmd.Stderr = bytes.NewReader(content), os.Stderr
		return cmd.Output()
	}
	var packed bytes.Buffer
	writer, err := xz.WriterConfig{CheckSum: xz.CRC32}.NewWriter(&packed)
	if err != nil {
		return nil, err
	}
	_, err = writer.Write(content)
	err = errors.Join(err, writer.Close())
	return packed.Bytes(), err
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
