package gosource

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"

	"benchpad/internal/result"
)

// declareOwn notes the variables, constants and functions of a file that is not the library's.
func (s *scope) declareOwn(file *ast.File) {
	for name, object := range file.Scope.Objects {
		if node, is := object.Decl.(ast.Node); is && object.Kind != ast.Typ {
			s.own[name] = node
		}
	}
}

// digestOf covers a benchmark, and what it uses of the test files. Where those are all there is, a function
// that takes no testing.B is the code that is measured. Comments and formatting do not count.
func (s *scope) digestOf(benchmark *ast.FuncDecl) string {
	var files []File
	seen := map[ast.Node]bool{benchmark: true}
	for nodes := []ast.Node{benchmark}; len(nodes) > 0; nodes = nodes[1:] {
		files = append(files, File{Text: tokensOf(nodes[0])})
		for name := range each[*ast.Ident](nodes[0]) {
			used := s.own[name.Name]
			function, isFunction := used.(*ast.FuncDecl)
			// The parser has resolved a local name to its own declaration.
			isLocal := name.Obj != nil && name.Obj.Decl != used
			if used != nil && !seen[used] && !isLocal && (!isFunction || s.isLibrary || selects(function.Type, "B")) {
				seen[used], nodes = true, append(nodes, used)
			}
		}
	}
	return result.Digest(files)
}

func tokensOf(node ast.Node) string {
	text := textOf(node)
	var tokens strings.Builder
	var words scanner.Scanner
	words.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	for _, kind, literal := words.Scan(); kind != token.EOF; _, kind, literal = words.Scan() {
		// These two come and go with line breaks.
		if kind != token.SEMICOLON && kind != token.COMMA {
			tokens.WriteString(kind.String() + literal + " ")
		}
	}
	return tokens.String()
}
