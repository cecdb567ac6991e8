package gosource

import (
	"go/ast"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	versionSuffix = regexp.MustCompile(`/v\d+$`)
	onlyInRandV2  = regexp.MustCompile(`^(N|(Int|Uint)(32|64)?N|Int32|Int64|Uint|NewPCG|PCG|NewChaCha8|ChaCha8)$`)
	// likelier settles the names that two standard packages share.
	likelier = map[string]string{"template": "text/template", "pprof": "runtime/pprof", "scanner": "text/scanner", "json": "encoding/json"}
)

func isInternal(importPath string) bool {
	parts := strings.Split(importPath, "/")
	return slices.Contains(parts, "internal") || parts[0] == "vendor"
}

func nameOf(importPath string) string {
	return path.Base(versionSuffix.ReplaceAllString(importPath, ""))
}

func localName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	importPath, _ := strconv.Unquote(spec.Path.Value)
	return nameOf(importPath)
}

// qualifiers finds each name that can only be a package's, with what is selected from it.
func (p *parsed) qualifiers() map[string][]string {
	found := map[string][]string{}
	for node := range ast.Preorder(p.syntax) {
		if selector, is := node.(*ast.SelectorExpr); is {
			// The parser's own resolution tells a local name from a package's.
			if name, is := selector.X.(*ast.Ident); is && name.Obj == nil && !p.declared[name.Name] {
				found[name.Name] = append(found[name.Name], selector.Sel.Name)
			}
		}
	}
	return found
}

func (p *parsed) missingImports(standard func() []string) []string {
	wanted := p.qualifiers()
	for _, spec := range p.syntax.Imports {
		delete(wanted, localName(spec))
	}
	var missing []string
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if importPath := guess(name, wanted[name], standard); importPath != "" {
			missing = append(missing, importPath)
		}
	}
	return missing
}

func guess(name string, selected []string, standard func() []string) string {
	switch {
	case name == "rand" && slices.ContainsFunc(selected, onlyInRandV2.MatchString):
		return "math/rand/v2"
	case name == "rand" && (slices.Contains(selected, "Reader") || slices.Contains(selected, "Text")):
		return "crypto/rand"
	case name == "rand":
		return "math/rand"
	case name == "unsafe":
		return name
	case likelier[name] != "":
		return likelier[name]
	}
	for _, importPath := range standard() {
		if nameOf(importPath) == name && !isInternal(importPath) {
			return importPath
		}
	}
	return ""
}

// withImports returns the text with the missing standard imports added, and the unused ones taken out.
func (p *parsed) withImports(standard []string) string {
	text, used, added := p.text, p.qualifiers(), ""
	for _, importPath := range p.missingImports(func() []string { return standard }) {
		added += strconv.Quote(importPath) + "\n"
	}
	splice := func(from, to token.Pos, with string) { text = text[:p.offset(from)] + with + text[p.offset(to):] }
	isUnused := func(spec ast.Spec) bool {
		importPath, _ := strconv.Unquote(spec.(*ast.ImportSpec).Path.Value)
		name := localName(spec.(*ast.ImportSpec))
		return used[name] == nil && name != "_" && name != "." && slices.Contains(standard, importPath)
	}
	// From the end, so that each edit leaves the offsets before it as they were.
	for i, declaration := range slices.Backward(p.syntax.Decls) {
		block, is := declaration.(*ast.GenDecl)
		if !is || block.Tok != token.IMPORT {
			continue
		}
		takesAdded := i == 0 && added != ""
		if !takesAdded && !slices.ContainsFunc(block.Specs, func(spec ast.Spec) bool { return !isUnused(spec) }) {
			splice(block.Pos(), block.End(), "")
			continue
		}
		if takesAdded && !block.Lparen.IsValid() {
			splice(block.End(), block.End(), "\n)")
		}
		for _, spec := range slices.Backward(block.Specs) {
			if isUnused(spec) {
				text = strings.TrimRight(text[:p.offset(spec.Pos())], "\t\n") + text[p.offset(spec.End()):]
			}
		}
		if takesAdded {
			start, opening := block.Pos()+token.Pos(len("import")), " (\n"
			if block.Lparen.IsValid() {
				start, opening = block.Lparen+1, "\n"
			}
			rest := strings.TrimLeft(text[p.offset(start):], " \t\n")
			return text[:p.offset(start)] + opening + added + rest
		}
	}
	if strings.Count(added, "\n") > 1 {
		added = "(\n" + added + ")"
	}
	if added != "" {
		splice(p.syntax.Name.End(), p.syntax.Name.End(), "\n\nimport "+strings.TrimSpace(added))
	}
	return text
}
