package gosource

import (
	"cmp"
	"go/ast"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

var (
	versionSuffix = regexp.MustCompile(`/v\d+$`)
	onlyInRandV2  = regexp.MustCompile(`^(N|(Int|Uint)(32|64)?N|Int32|Int64|Uint|NewPCG|PCG|NewChaCha8|ChaCha8)$`)
	// likelier settles the names that two standard packages share.
	likelier = map[string]string{"template": "text/template", "pprof": "runtime/pprof", "scanner": "text/scanner", "json": "encoding/json"}
)

// IsInternal reports whether a standard package is closed to other code.
func IsInternal(importPath string) bool {
	parts := strings.Split(importPath, "/")
	return slices.Contains(parts, "internal") || parts[0] == "vendor"
}

// nameOf is the name that a package most likely has: json for goccy/go-json, and yaml for yaml.v3.
func nameOf(importPath string) string {
	name := strings.TrimPrefix(path.Base(versionSuffix.ReplaceAllString(importPath, "")), "go-")
	return name[:strings.IndexAny(name+".", ".-")]
}

func givenName(spec *ast.ImportSpec) string {
	if spec.Name == nil {
		return ""
	}
	return spec.Name.Name
}

func localName(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	return cmp.Or(givenName(spec), nameOf(importPath))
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
		if nameOf(importPath) == name && !IsInternal(importPath) {
			return importPath
		}
	}
	return ""
}

// fixImports adds the missing standard imports, and deletes the unused ones.
func (p *parsed) fixImports(standard []string) {
	used := p.qualifiers()
	for _, importPath := range p.missingImports(func() []string { return standard }) {
		astutil.AddImport(p.positions, p.syntax, importPath)
	}
	for _, spec := range slices.Clone(p.syntax.Imports) {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		if name := localName(spec); used[name] == nil && name != "_" && name != "." && slices.Contains(standard, importPath) {
			astutil.DeleteNamedImport(p.positions, p.syntax, givenName(spec), importPath)
		}
	}
}
