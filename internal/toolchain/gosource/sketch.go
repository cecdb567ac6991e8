package gosource

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
)

// Sketch parses the files of one folder as far as they go, by name, and adds the standard imports that they lack.
func Sketch(positions *token.FileSet, files []File, standard []string) map[string]*ast.File {
	var all []*parsed
	sketches := map[string]*ast.File{}
	for _, file := range files {
		syntax, _ := parser.ParseFile(positions, file.Name, clean(file.Text), parser.AllErrors) // It returns what it has read.
		sketches[file.Name], all = syntax, append(all, &parsed{syntax: syntax, declared: map[string]bool{}})
	}
	for _, p := range all {
		for _, other := range all {
			p.learn(other.syntax)
		}
		for _, path := range p.missingImports(func() []string { return standard }) {
			spec := &ast.ImportSpec{Path: &ast.BasicLit{ValuePos: p.syntax.Package, Kind: token.STRING, Value: strconv.Quote(path)}}
			p.syntax.Decls = append([]ast.Decl{&ast.GenDecl{TokPos: p.syntax.Package, Tok: token.IMPORT, Specs: []ast.Spec{spec}}}, p.syntax.Decls...)
		}
	}
	return sketches
}

// Shorten cuts a text to so many letters.
func Shorten(text string, longest int) string {
	if letters := []rune(text); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return text
}
