package gosource

import (
	"errors"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// LargestBytes is the limit on one file.
const LargestBytes = 1_000_000

// ErrTooLarge refuses a file over the limit.
var ErrTooLarge = errors.New("the source is over 1 MB: take data out of it, and generate that in the benchmark's set-up")

var (
	lineEnds   = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	fence      = regexp.MustCompile("^\\s*(```+|~~~+)\\s*([\\w+-]*)\\s*$")
	looksAsGo  = regexp.MustCompile(`^\s*(package|import|func|var|const|type)\s`)
	startsGo   = regexp.MustCompile(`^(package \w+\s*(//.*)?$|func .*[({])`)
	tagComment = regexp.MustCompile(`(?m)^//go:build ignore\s*?$`)
)

// fromLineOne follows a package clause that was supplied.
const fromLineOne = "\n//line :1:1\n"

// clean takes off what is around the code, and supplies a package clause if there is none.
func clean(text string) string {
	text = plainSpaces(Unwrap(text))
	text = tagComment.ReplaceAllString(text, "")
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	if _, first, _ := tokens.Scan(); first == token.PACKAGE {
		return text
	}
	return "package main" + fromLineOne + text
}

// Unwrap takes off a byte order mark, carriage returns and Markdown.
func Unwrap(text string) string { return unfence(lineEnds.Replace(strings.TrimPrefix(text, "\ufeff"))) }

// LooksLikeGo reports whether any line starts a declaration.
func LooksLikeGo(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "\n"), startsGo.MatchString)
}

// IsIgnored reports whether a file has the constraint that keeps it out of every build.
func IsIgnored(text string) bool {
	header, _, _ := strings.Cut(text, "\npackage ")
	return tagComment.MatchString(header)
}

// unfence blanks all but the Go blocks of Markdown. A fence after Go has begun is within a string or a comment.
func unfence(text string) string {
	lines := strings.Split(text, "\n")
	first := slices.IndexFunc(lines, fence.MatchString)
	if first < 0 || slices.ContainsFunc(lines[:first], looksAsGo.MatchString) || strings.Contains(strings.Join(lines[:first], ""), "/*") {
		return text
	}
	// A lone block is the code, whatever it is labelled.
	isLone := len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !fence.MatchString(line) })) <= 2
	opened, isGo := "", false
	for i, line := range lines {
		match := fence.FindStringSubmatch(line)
		switch {
		case match != nil && opened == "":
			opened, isGo = match[1], isLone || slices.Contains([]string{"", "go", "golang"}, strings.ToLower(match[2]))
		case match != nil && match[2] == "" && strings.HasPrefix(match[1], opened):
			opened, isGo = "", false
		case isGo:
			continue
		}
		lines[i] = ""
	}
	return strings.Join(lines, "\n")
}

// plainSpaces replaces the no-break spaces that web pages indent with, but not within strings.
func plainSpaces(text string) string {
	const noBreak = "\u00a0"
	if !strings.Contains(text, noBreak) {
		return text
	}
	var tokens scanner.Scanner
	var out strings.Builder
	file, done := token.NewFileSet().AddFile("", -1, len(text)), 0
	tokens.Init(file, []byte(text), nil, 0)
	for position, kind, literal := tokens.Scan(); kind != token.EOF; position, kind, literal = tokens.Scan() {
		if at := file.Offset(position); kind == token.ILLEGAL && literal == noBreak {
			out.WriteString(text[done:at] + " ")
			done = at + len(noBreak)
		}
	}
	return out.String() + text[done:]
}
