package gotest

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
)

// A line is one of the program's own, with its number in the file.
type line struct {
	text   string
	number int
}

type event struct{ Action, Package, Output string }

func eventOf(text string) (e event) {
	if !strings.HasPrefix(text, "{") || json.Unmarshal([]byte(text), &e) != nil {
		return event{}
	}
	return e
}

// HasEvents reports whether a text starts as that of go test -json does.
func HasEvents(text string) bool {
	first, _, _ := strings.Cut(strings.Replace(text, "\r", "\n", 1), "\n")
	return eventOf(first).Action != ""
}

// linesOf undoes go test -json, whose events cut lines anywhere and mix packages.
func linesOf(text string) []line {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	var packages []string
	printed := map[string][]line{}
	number := 0
	for raw := range strings.SplitSeq(text, "\n") {
		number++
		raw = undecorate(raw)
		event := eventOf(raw)
		if event.Action == "" {
			lines = append(lines, line{raw, number})
			continue
		}
		if _, known := printed[event.Package]; !known {
			packages = append(packages, event.Package)
		}
		printed[event.Package] = append(printed[event.Package], line{event.Output, number})
	}
	for _, name := range packages {
		lines = append(append(lines, line{text: "ok " + name}, line{text: "pkg: " + name}), rejoin(printed[name])...)
	}
	return lines
}

func rejoin(pieces []line) (lines []line) {
	var open strings.Builder
	for i, piece := range pieces {
		for part := range strings.Lines(piece.text) {
			if open.WriteString(part); strings.HasSuffix(part, "\n") {
				lines = append(lines, line{undecorate(open.String()), piece.number})
				open.Reset()
			}
		}
		if i == len(pieces)-1 {
			lines = append(lines, line{undecorate(open.String()), piece.number})
		}
	}
	return lines
}

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")
	// A quote, a bullet or a table's edge in Markdown, or the time that a CI log puts first.
	margin = regexp.MustCompile("^(?:[>|`\ufeff]\\s*|[-*+]\\s+|\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z\\s+)+")
)

// undecorate takes off what terminals, logs and Markdown put around a line.
func undecorate(text string) string {
	if strings.IndexByte(text, '\x1b') >= 0 {
		text = colour.ReplaceAllString(text, "")
	}
	if text = strings.TrimSpace(text); text != "" && !unicode.IsLetter(rune(text[0])) || strings.HasPrefix(text, "\ufeff") {
		if strings.HasPrefix(text, "|") {
			text = strings.ReplaceAll(text, "|", " ")
		}
		text = margin.ReplaceAllString(strings.TrimSpace(text), "")
	}
	return strings.TrimRight(strings.TrimSuffix(text, "<br>"), " \t\\`\x00\x1a")
}
