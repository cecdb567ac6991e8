package gosource

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/format"
	"go/token"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Example is one that has an output to check.
type Example struct {
	Name, Output string
	Unordered    bool
}

func contentsOf(file *ast.File) Contents {
	var c Contents
	for _, declaration := range file.Decls {
		switch function, is := declaration.(*ast.FuncDecl); {
		case !is || function.Recv == nil && function.Name.Name == "init":
			for flag := range flagsIn(declaration) {
				c.Flags = append(c.Flags, flag)
			}
		case function.Recv != nil:
		case function.Name.Name == "TestMain" && takes(function, "M"):
			c.HasTestMain = true
		case isNamed(function, "Test") && takes(function, "T"):
			c.Tests = append(c.Tests, function.Name.Name)
		case isNamed(function, "Benchmark") && takes(function, "B"):
			c.Benchmarks = append(c.Benchmarks, function.Name.Name)
		}
	}
	for _, example := range doc.Examples(file) {
		if example.Output != "" || example.EmptyOutput {
			c.Examples = append(c.Examples, Example{"Example" + example.Name, example.Output, example.Unordered})
		}
	}
	return c
}

// isNamed follows go test, to which Benchmarking is no benchmark.
func isNamed(function *ast.FuncDecl, prefix string) bool {
	rest, found := strings.CutPrefix(function.Name.Name, prefix)
	next, _ := utf8.DecodeRuneInString(rest)
	return found && !unicode.IsLower(next)
}

// takes reports whether a function's whole signature is one pointer to a type of this name.
func takes(function *ast.FuncDecl, typeName string) bool {
	signature := function.Type
	if signature.Params.NumFields() != 1 || signature.Results.NumFields() > 0 || signature.TypeParams != nil {
		return false
	}
	text := textOf(signature.Params.List[0].Type)
	return text == "*"+typeName || strings.HasPrefix(text, "*") && strings.HasSuffix(text, "."+typeName)
}

// wrongSignatures has go test's own complaint about each function that is named as a test and is not one.
func (p *parsed) wrongSignatures(fileName string) (problems Problems) {
	for _, declaration := range p.syntax.Decls {
		function, is := declaration.(*ast.FuncDecl)
		if !is || function.Recv != nil || function.Name.Name == "TestMain" && takes(function, "M") {
			continue
		}
		for _, prefix := range []string{"Test", "Benchmark", "Fuzz"} {
			if name, letter := function.Name.Name, prefix[:1]; isNamed(function, prefix) && !takes(function, letter) {
				place := p.positions.Position(function.Pos())
				message := fmt.Sprintf("wrong signature for %s, must be: func %s(%s *testing.%s)", name, name, strings.ToLower(letter), letter)
				problems = append(problems, Problem{fileName, place.Line, place.Column, message})
			}
		}
	}
	return problems
}

func textOf(node ast.Node) string {
	var text strings.Builder
	_ = format.Node(&text, token.NewFileSet(), node) // It has parsed, and a Builder does not fail.
	return text.String()
}

func plain(expression ast.Expr) string {
	text := textOf(expression)
	if unquoted, err := strconv.Unquote(text); err == nil {
		return unquoted
	}
	return text
}

// Add adds those of another file.
func (c *Contents) Add(other Contents) {
	c.Tests, c.Benchmarks = append(c.Tests, other.Tests...), append(c.Benchmarks, other.Benchmarks...)
	c.Examples, c.Flags = append(c.Examples, other.Examples...), append(c.Flags, other.Flags...)
	c.HasTestMain = c.HasTestMain || other.HasTestMain
}

// A TestPackage is a package with its test files, or one of external tests.
type TestPackage struct {
	Path string
	Contents
}

// TestMain writes the main package that go test would. It needs the package testing that internal/toolchain/gotool makes.
func TestMain(packages []TestPackage) string {
	var imports, tests, benchmarks, examples strings.Builder
	run := "testing.BenchpadRun(tests, benchmarks, examples)"
	for at, c := range packages {
		alias := fmt.Sprint("user", at)
		for _, name := range c.Tests {
			fmt.Fprintf(&tests, "{%q, %s.%[1]s},", name, alias)
		}
		for _, name := range c.Benchmarks {
			fmt.Fprintf(&benchmarks, "{%q, %s.%[1]s},", name, alias)
		}
		for _, example := range c.Examples {
			fmt.Fprintf(&examples, "{%q, %s.%[1]s, %[3]q, %t},", example.Name, alias, example.Output, example.Unordered)
		}
		if c.HasTestMain {
			run = alias + ".TestMain(testing.BenchpadStart(tests, benchmarks, examples))"
		} else if len(c.Tests)+len(c.Benchmarks)+len(c.Examples) == 0 {
			alias = "_"
		}
		fmt.Fprintf(&imports, "; %s %q", alias, c.Path)
	}
	return fmt.Sprintf(`package main
import ("testing"%s)
func main() {
	tests, benchmarks, examples := []testing.InternalTest{%s}, []testing.InternalBenchmark{%s}, []testing.InternalExample{%s}
	%s
}
`, &imports, &tests, &benchmarks, &examples, run)
}
