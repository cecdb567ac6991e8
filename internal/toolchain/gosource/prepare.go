package gosource

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// NoBenchmark is the next step for code that has none.
const NoBenchmark = "add a function such as func BenchmarkName(b *testing.B) { for b.Loop() { … } }"

// A File is source with its name.
type File = result.File

// A Problem is an error in source. Line and Column count from 1, and are zero if it has no place.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// Problems is a list that is an error too.
type Problems []Problem

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = fmt.Sprintf("%s:%d:%d: %s", problem.File, problem.Line, problem.Column, problem.Message)
	}
	return strings.Join(lines, "\n")
}

// Prepared is a file that is ready for the compiler.
type Prepared struct {
	File
	Contents
	// Imports holds the place of each import, by its path.
	Imports map[string]Problem
	UsesCgo bool
	// WrongSignatures has the functions that go test would refuse in a test file.
	WrongSignatures Problems
	// IsSetUpBySiblings is set if another file of its package has code that runs before the benchmarks.
	IsSetUpBySiblings bool
}

// Contents is what a test file declares.
type Contents struct {
	Tests, Benchmarks []string
	Examples          []Example
	HasTestMain       bool
	Flags             []protocol.Flag
}

// parsed is a cleaned file with its syntax.
type parsed struct {
	text      string
	syntax    *ast.File
	positions *token.FileSet
	// declared holds the package-level names in the other files of its package.
	declared map[string]bool
}

func parse(file File, siblings []File) (*parsed, Problems) {
	if len(file.Text) > LargestBytes {
		return nil, Problems{{File: file.Name, Message: ErrTooLarge.Error()}}
	}
	p := &parsed{text: clean(file.Text), positions: token.NewFileSet(), declared: map[string]bool{}}
	var err error
	p.syntax, err = parser.ParseFile(p.positions, file.Name, p.text, parser.ParseComments)
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		var problems Problems
		for _, e := range list {
			problems = append(problems, Problem{file.Name, e.Pos.Line, e.Pos.Column, "syntax error: " + e.Msg})
		}
		return nil, problems
	}
	for _, sibling := range siblings {
		other, _ := parser.ParseFile(token.NewFileSet(), "", sibling.Text, 0) // It returns what it has read.
		p.learn(other)
	}
	return p, nil
}

// learn notes what another file declares, if that is of the same package.
func (p *parsed) learn(other *ast.File) {
	if other.Name.Name == p.syntax.Name.Name && other.Scope != nil {
		for name := range other.Scope.Objects { // Names are all that is needed, and types are not at hand.
			p.declared[name] = true
		}
	}
}

func (p *parsed) offset(position token.Pos) int {
	return p.positions.PositionFor(position, false).Offset
}

// Prepare cleans a file and adds the standard imports that it lacks. It asks for
// the list of standard packages only then, since Go takes a while to make one.
func Prepare(file File, siblings []File, standard func() []string) (Prepared, Problems) {
	p, problems := parse(file, siblings)
	if problems != nil {
		return Prepared{}, problems
	}
	prepared := p.prepare(file, standard)
	// A snippet with no package clause belongs to no package.
	prepared.IsSetUpBySiblings = !strings.Contains(p.text, fromLineOne) && slices.ContainsFunc(siblings, p.isSetUpBy)
	return prepared, nil
}

// PrepareAll does that for all the files of one folder.
func PrepareAll(files []File, standard func() []string) (prepared []Prepared, problems Problems) {
	all := make([]*parsed, len(files))
	for i, file := range files {
		var unreadable Problems
		all[i], unreadable = parse(file, nil)
		problems = append(problems, unreadable...)
	}
	if problems != nil {
		return nil, problems
	}
	for i, p := range all {
		for _, other := range all {
			p.learn(other.syntax)
		}
		prepared = append(prepared, p.prepare(files[i], standard))
	}
	return prepared, nil
}

func (p *parsed) prepare(file File, standard func() []string) Prepared {
	prepared := Prepared{Contents: contentsOf(p.syntax), Imports: map[string]Problem{}, WrongSignatures: p.wrongSignatures(file.Name)}
	for _, spec := range p.syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		place := p.positions.Position(spec.Pos())
		prepared.Imports[path] = Problem{File: file.Name, Line: place.Line, Column: place.Column}
	}
	_, prepared.UsesCgo = prepared.Imports["C"]
	added, end := "", p.offset(p.syntax.Name.End())
	for _, path := range p.missingImports(standard) {
		added += "; import " + strconv.Quote(path)
		prepared.Imports[path] = Problem{File: file.Name}
	}
	prepared.File = File{Name: file.Name, Text: p.text[:end] + added + p.text[end:]}
	return prepared
}

// ContentsOf joins the contents of a package's files. One that does not parse has none.
func ContentsOf(files []File) (all Contents) {
	for _, file := range files {
		if p, problems := parse(file, nil); problems == nil {
			all.Add(contentsOf(p.syntax))
		}
	}
	return all
}

// Format is gofmt, with the standard imports put right and anything around the code taken off.
func Format(file File, siblings []File, standard []string) (string, Problems) {
	p, problems := parse(file, siblings)
	if problems != nil {
		return "", problems
	}
	// The line directive has given any errors their places, and is no part of the code.
	file.Text = strings.Replace(p.text, fromLineOne, "\n\n", 1)
	if p, problems = parse(file, siblings); problems != nil {
		return "", problems
	}
	p.fixImports(standard)
	var formatted strings.Builder
	if err := format.Node(&formatted, p.positions, p.syntax); err != nil {
		return "", Problems{{File: file.Name, Message: err.Error()}}
	}
	return formatted.String(), nil
}

// Tidy is gofmt for a prepared file, whose additions stand on the user's own lines.
func Tidy(text string) string {
	formatted, _ := format.Source([]byte(strings.Replace(text, fromLineOne, "\n\n", 1))) // It has parsed.
	return string(formatted)
}
