package editor

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"benchpad/internal/toolchain/project"
)

// The page has no assembler. It reads a package's .s files only for what the compiler must know of them.

var (
	assemblyFunction = regexp.MustCompile(`(?m)^\s*TEXT\s+·(\w+)\(SB\)`)
	assemblyData     = regexp.MustCompile(`(?m)^\s*(DATA|GLOBL)\b`)
)

func (pkg *loaded) hasAssembly() bool {
	return project.HasAssembly(pkg.module.Files, pkg.folder, pkg.SFiles)
}

func (pkg *loaded) assembly() []byte {
	var texts [][]byte
	for _, name := range pkg.SFiles {
		text, _ := fs.ReadFile(pkg.module.Files, path.Join(pkg.folder, name)) // It has been listed.
		texts = append(texts, text)
	}
	return bytes.Join(texts, []byte("\n"))
}

// hasAssemblyData is of variables that would silently be zero. A function that is missing fails the link, if anything needs it.
func (pkg *loaded) hasAssemblyData() bool { return assemblyData.Match(pkg.assembly()) }

// symabis is what go tool asm -gensymabis would say: these functions take their arguments on the stack.
func (pkg *loaded) symabis() string {
	var lines strings.Builder
	folder, last := path.Split(pkg.path)
	for _, found := range assemblyFunction.FindAllSubmatch(pkg.assembly(), -1) {
		fmt.Fprintf(&lines, "def %s%s.%s ABI0\n", folder, strings.ReplaceAll(last, ".", "%2e"), found[1])
	}
	return lines.String()
}
