package listing

import (
	"bytes"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"
)

// A Span is a stretch of one line. The spans of a line join up to exactly its text.
type Span struct {
	Text string `json:"text"`
	// Kind is keyword, builtin, literal or comment, or empty for the rest.
	Kind string `json:"kind,omitempty"`
}

// highlight splits a file that parses into lines of spans, by Go's own scanner.
func highlight(text []byte) [][]Span {
	// The scanner drops carriage returns from comments, which would upset their lengths.
	text = bytes.ReplaceAll(text, []byte("\r"), nil)
	lines := [][]Span{{}}
	add := func(text, kind string) {
		for i, part := range strings.Split(text, "\n") {
			if i > 0 {
				lines = append(lines, []Span{})
			}
			if last := len(lines) - 1; part != "" {
				lines[last] = append(lines[last], Span{part, kind})
			}
		}
	}

	file, done := token.NewFileSet().AddFile("", -1, len(text)), 0
	var tokens scanner.Scanner
	tokens.Init(file, text, nil, scanner.ScanComments)
	for previous := token.ILLEGAL; previous != token.EOF; {
		position, current, literal := tokens.Scan()
		if kind := kindOf(current, literal, previous); kind != "" {
			start := file.Offset(position)
			add(string(text[done:start]), "")
			add(literal, kind)
			done = start + len(literal)
		}
		previous = current
	}
	add(string(text[done:]), "")
	return lines
}

func kindOf(current token.Token, literal string, previous token.Token) string {
	switch {
	case current == token.COMMENT:
		return "comment"
	case current.IsKeyword():
		return "keyword"
	case current != token.IDENT && current.IsLiteral():
		return "literal"
	case current == token.IDENT && previous != token.PERIOD && types.Universe.Lookup(literal) != nil:
		return "builtin"
	default:
		return ""
	}
}
