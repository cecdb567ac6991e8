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

// needsAssembler is of data, which would silently be zero, and of functions whose names cannot be read.
func (pkg *loaded) needsAssembler() bool {
	text := pkg.assembly()
	return assemblyData.Match(text) || bytes.Count(text, []byte("TEXT")) > len(pkg.assemblySymbols())
}

func (pkg *loaded) assemblySymbols() (symbols []string) {
	folder, last := path.Split(pkg.path)
	for _, found := range assemblyFunction.FindAllSubmatch(pkg.assembly(), -1) {
		symbols = append(symbols, fmt.Sprintf("%s%s.%s", folder, strings.ReplaceAll(last, ".", "%2e"), found[1]))
	}
	return symbols
}

// symabis is what go tool asm -gensymabis would say: these functions take their arguments on the stack.
func (pkg *loaded) symabis() string {
	var lines strings.Builder
	for _, symbol := range pkg.assemblySymbols() {
		fmt.Fprintf(&lines, "def %s ABI0\n", symbol)
	}
	return lines.String()
}

// standIns is a file of package main, in which each function in assembly panics.
// Without one, the linker would write a call of some other function, and not complain.
func standIns(packages []*loaded) string {
	var file strings.Builder
	file.WriteString("package main\nimport _ \"unsafe\"\n")
	for i, pkg := range packages {
		for j, symbol := range pkg.assemblySymbols() {
			fmt.Fprintf(&file, "//go:linkname standIn%d_%d %s\nfunc standIn%[1]d_%[2]d() { panic(%[4]q) }\n",
				i, j, symbol, symbol+" is in assembly, and the page has no assembler. "+Natively)
		}
	}
	return file.String()
}
