package gosource

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

var (
	constraint      = regexp.MustCompile(`(?m)^//(go:build| \+build) .*$`)
	languageVersion = regexp.MustCompile(`^//go:build go1\.\d+$`)
)

// Unconstrained removes the build constraints of a file that was asked for by name, as Go ignores those.
func Unconstrained(text string) string {
	header, _, _ := strings.Cut("\n"+text, "\npackage ")
	end := max(0, len(header)-1)
	return constraint.ReplaceAllStringFunc(text[:end], languageVersion.FindString) + text[end:]
}

// ConstraintsOfBenchmarks describes the build constraint of each file that has both one and benchmarks.
func ConstraintsOfBenchmarks(files []File) (described []string) {
	for _, file := range files {
		if line := constraint.FindString(file.Text); line != "" && len(ContentsOf([]File{file}).Benchmarks) > 0 {
			described = append(described, file.Name+" has "+strings.TrimSpace(line))
		}
	}
	return described
}

func packageOf(file File) string {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", file.Text, parser.PackageClauseOnly)
	if err != nil {
		return ""
	}
	return syntax.Name.Name
}

// IsTestedBy reports whether a file belongs to the package that an external test file imports.
func IsTestedBy(file, test File) bool {
	return !strings.HasSuffix(file.Name, "_test.go") && packageOf(file)+"_test" == packageOf(test)
}

// isSetUpBy reports whether another file of the same package has a TestMain, or has an init or a discarded
// call and also uses a name that this file declares.
func (p *parsed) isSetUpBy(sibling File) bool {
	other, err := parser.ParseFile(token.NewFileSet(), "", sibling.Text, 0)
	if err != nil || strings.TrimSuffix(other.Name.Name, "_test") != strings.TrimSuffix(p.syntax.Name.Name, "_test") {
		return false
	}
	usesOurs := slices.ContainsFunc(other.Unresolved, func(name *ast.Ident) bool { return p.syntax.Scope.Lookup(name.Name) != nil })
	return slices.ContainsFunc(other.Decls, func(declaration ast.Decl) bool {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			return d.Recv == nil && (d.Name.Name == "TestMain" || d.Name.Name == "init" && usesOurs)
		case *ast.GenDecl:
			return usesOurs && slices.ContainsFunc(d.Specs, isDiscardedCall)
		}
		return false
	})
}

func isDiscardedCall(spec ast.Spec) bool {
	value, is := spec.(*ast.ValueSpec)
	if !is || value.Names[0].Name != "_" || value.Type != nil || len(value.Values) == 0 {
		return false
	}
	_, isCall := value.Values[0].(*ast.CallExpr)
	return isCall
}
