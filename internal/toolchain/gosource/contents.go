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

	"benchpad/internal/runner/protocol"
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
		case !is:
			c.Flags = append(c.Flags, flagsIn(declaration)...)
		case function.Recv != nil:
		case function.Name.Name == "init":
			c.Flags = append(c.Flags, flagsIn(function)...)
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

// flagsIn finds the flags that can be read without running anything. A run finds the rest.
func flagsIn(root ast.Node) []protocol.Flag {
	var flags []protocol.Flag
	for node := range ast.Preorder(root) {
		call, is := node.(*ast.CallExpr)
		if !is {
			continue
		}
		kind, isFlag := strings.CutPrefix(textOf(call.Fun), "flag.")
		args := call.Args
		if strings.HasSuffix(kind, "Var") && len(args) == 4 {
			args = args[1:]
		}
		if !isFlag || len(args) != 3 || strings.HasSuffix(kind, "Func") {
			continue
		}
		if name, err := strconv.Unquote(textOf(args[0])); err == nil {
			flags = append(flags, protocol.Flag{Name: name, Default: plain(args[1]), Usage: plain(args[2]), IsBool: strings.HasPrefix(kind, "Bool")})
		}
	}
	return flags
}

func textOf(expression ast.Expr) string {
	var text strings.Builder
	_ = format.Node(&text, token.NewFileSet(), expression) // It has parsed, and a Builder does not fail.
	return text.String()
}

func plain(expression ast.Expr) string {
	text := textOf(expression)
	if unquoted, err := strconv.Unquote(text); err == nil {
		return unquoted
	}
	return text
}

// TestMain writes the main package that go test would, for a package with this import path.
// It needs the package testing that internal/toolchain/gotool makes.
func (c Contents) TestMain(importPath string) string {
	var tests, benchmarks, examples strings.Builder
	for _, name := range c.Tests {
		fmt.Fprintf(&tests, "{%q, user.%s},", name, name)
	}
	for _, name := range c.Benchmarks {
		fmt.Fprintf(&benchmarks, "{%q, user.%s},", name, name)
	}
	for _, example := range c.Examples {
		fmt.Fprintf(&examples, "{%q, user.%s, %q, %t},", example.Name, example.Name, example.Output, example.Unordered)
	}
	run := "m.Run()"
	if c.HasTestMain {
		run = "user.TestMain(m)"
	}
	return fmt.Sprintf(`package main
import ("testing"; user %q)
func main() {
	m := testing.BenchpadStart([]testing.InternalTest{%s}, []testing.InternalBenchmark{%s}, []testing.InternalExample{%s})
	%s
}
`, importPath, &tests, &benchmarks, &examples, run)
}
