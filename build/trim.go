package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"benchpad/internal/toolchain/gotool"
)

// The page compiles for wasm, amd64 and arm64, with no experiments, and links only WebAssembly with no DWARF.
// These edits take out code that it can never reach. One that no longer matches only leaves the download larger.
var (
	otherMachines = regexp.MustCompile(`^"(386|arm|loong64|mips\w*|ppc64\w*|riscv64|s390x)"$`)
	notWasm       = regexp.MustCompile(otherMachines.String() + `|^"(amd64|arm64)"$`)
	// The last two kinds are those of GOEXPERIMENT=simd.
	unusedOps = regexp.MustCompile(`^Op((386|LOONG64|MIPS|PPC64|RISCV64|S390X|ARM[A-Z])\w*|AMD64V\w*(128|256|512)\w*|\w*(Int|Uint|Float|Mask)\d+x\d+\w*)$`)
)

var trims = map[string]func(*ast.File){
	"compile/main.go":                           dropChoices(otherMachines),
	"compile/internal/ssa/config.go":            dropChoices(otherMachines),
	"compile/internal/ssa/rewriteAMD64.go":      dropChoices(unusedOps),
	"compile/internal/ssa/opGen.go":             blankOps,
	"compile/internal/amd64/simdssa.go":         startWith(returnFalse, "ssaGenSIMDValue"),
	"compile/internal/ssagen/simdintrinsics.go": startWith(unreachable, "simdIntrinsics"),
	"internal/obj/arm/*.go":                     startWith(nothing, "init"),
	"internal/obj/loong64/*.go":                 startWith(nothing, "init"),
	"internal/obj/mips/*.go":                    startWith(nothing, "init"),
	"internal/obj/ppc64/*.go":                   startWith(nothing, "init"),
	"internal/obj/riscv/*.go":                   startWith(nothing, "init"),
	"internal/obj/s390x/*.go":                   startWith(nothing, "init"),
	"link/main.go":                              dropChoices(notWasm),
	"link/internal/ld/*.go": func(file *ast.File) {
		startWith(nothing, "hostlink", "archive", "dwarfGenerateDebugInfo", "dwarfGenerateDebugSyms", "dwarfcompress", "dwarfaddshstrings", "startProfile")(file)
		startWith(unreachable, "asmbElf", "asmbMacho", "asmbPe", "asmbXcoff", "asmbPlan9", "doelf", "domacho", "dope", "doxcoff",
			"ldshlibsyms", "ldhostobj", "hostArchive", "hostObject", "loadWindowsHostArchives")(file)
	},
}

var (
	nothing     = &ast.ReturnStmt{}
	returnFalse = &ast.ReturnStmt{Results: []ast.Expr{ast.NewIdent("false")}}
	unreachable = &ast.ExprStmt{X: &ast.CallExpr{Fun: ast.NewIdent("panic"), Args: []ast.Expr{ast.NewIdent(`"this is not in the page's toolchain"`)}}}
)

// trimTools makes the tool build a compiler and a linker that are smaller and faster, and that emit the same.
func trimTools(tool *gotool.Tool) error {
	root := filepath.Join(tool.Root(), "src", "cmd")
	edits := map[string]func(*ast.File){}
	for name := range shortcuts {
		edits[name] = func(*ast.File) {}
	}
	for pattern, trim := range trims {
		names, _ := fs.Glob(os.DirFS(root), pattern) // The patterns are sound.
		for _, name := range names {
			edits[name] = trim
		}
	}
	for name, edit := range edits {
		path := filepath.Join(root, name)
		text, err := os.ReadFile(path)
		if err == nil {
			text, err = edited(withShortcut(name, text), edit)
		}
		if err == nil {
			err = tool.Replace(path, text)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("trimming %s: %w", path, err)
		}
	}
	return nil
}

// edited also removes the imports that the edit leaves unused.
func edited(text []byte, edit func(*ast.File)) ([]byte, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	used := usedImports(file)
	edit(file)
	remaining := usedImports(file)
	for _, importPath := range used {
		if !slices.Contains(remaining, importPath) {
			astutil.DeleteImport(positions, file, importPath)
		}
	}
	var formatted bytes.Buffer
	err = format.Node(&formatted, positions, file)
	return formatted.Bytes(), err
}

func usedImports(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		if path, _ := strconv.Unquote(spec.Path.Value); astutil.UsesImport(file, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// dropChoices removes the cases of switches, and the entries of maps, that are only for such values.
func dropChoices(unused *regexp.Regexp) func(*ast.File) {
	isUsed := func(value ast.Expr) bool {
		switch v := value.(type) {
		case *ast.BasicLit:
			return !unused.MatchString(v.Value)
		case *ast.Ident:
			return !unused.MatchString(v.Name)
		}
		return true
	}
	return func(file *ast.File) {
		astutil.Apply(file, func(at *astutil.Cursor) bool {
			var values []ast.Expr
			switch node := at.Node().(type) {
			case *ast.CaseClause:
				values = node.List
			case *ast.KeyValueExpr:
				values = []ast.Expr{node.Key}
			}
			isDropped := len(values) > 0 && !slices.ContainsFunc(values, isUsed)
			if isDropped {
				at.Delete()
			}
			return !isDropped
		}, nil)
	}
}

// blankOps empties entries of the table of operations, which is in the order of their constants.
func blankOps(file *ast.File) {
	var ops []string
	for node := range ast.Preorder(file) {
		spec, is := node.(*ast.ValueSpec)
		switch {
		case !is:
		case spec.Names[0].Name == "opcodeTable":
			for at, entry := range spec.Values[0].(*ast.CompositeLit).Elts {
				if unusedOps.MatchString(ops[at]) {
					entry.(*ast.CompositeLit).Elts = nil
				}
			}
		case spec.Names[0].Name == "OpInvalid" || ops != nil:
			ops = append(ops, spec.Names[0].Name)
		}
	}
}

// startWith ends these functions at once, so that the compiler drops the rest of them.
func startWith(ending ast.Stmt, names ...string) func(*ast.File) {
	return func(file *ast.File) {
		for _, declaration := range file.Decls {
			if function, is := declaration.(*ast.FuncDecl); is && slices.Contains(names, function.Name.Name) {
				function.Body.List = slices.Insert(function.Body.List, 0, ending)
			}
		}
	}
}
