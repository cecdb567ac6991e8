// Package gotest reads the output of go test -bench, however it was saved.
//
// [Read] removes what surrounds the output, such as JSON events and a log's timestamps (lines.go), and leaves
// each result line to benchfmt. section.go collects the lines of one package into a result, and problems.go
// reports those that could not be read.
package gotest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchpad/internal/format/plaintext"
	"benchpad/internal/result"
)

// RunComment starts the line on which the bench export keeps what Go's format has no place for.
const RunComment = "# benchpad-run "

// An ExportedRun is the JSON after a [RunComment].
type ExportedRun struct {
	result.Run
	Source *result.Source `json:"source,omitempty"`
}

// ErrNoResults is the error of text that has none.
var ErrNoResults = errors.New("it has no benchmark results")

// Read returns a result for each package and set of settings, with samples but no summaries.
// A line that looks like a result and cannot be read becomes a warning, with its number.
func Read(text string) ([]result.Document, error) {
	s := &scanner{sections: map[string]*section{}, settings: map[string]string{}, inHeader: true}
	for _, line := range linesOf(text) {
		s.take(line)
	}
	s.abandon()
	var documents []result.Document
	var failures []string
	for _, section := range s.inOrder {
		measured := section.documents()
		if documents = append(documents, measured...); len(measured) == 0 {
			failures = append(failures, section.failures()...)
		}
	}
	problems := s.problems.sentences(failures)
	if len(documents) == 0 {
		return nil, errors.Join(ErrNoResults, errorOf(problems))
	}
	for _, problem := range problems {
		first := &documents[0].Runs[0]
		first.Warnings = append(first.Warnings, result.Warning{Code: result.UnreadLine, Message: problem})
	}
	return documents, nil
}

func errorOf(problems []string) error {
	if len(problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(problems, "\n"))
}

type scanner struct {
	settings map[string]string
	// exported is the run that a [RunComment] has described, as JSON.
	exported string
	// exports counts those comments, since each starts a run of its own.
	exports int
	// inHeader holds until a package's first benchmark. After that, "key: value" is more likely a print.
	inHeader bool
	// started is a benchmark whose name has been printed, but not yet its figures.
	started  line
	current  *section
	sections map[string]*section
	inOrder  []*section
	figures  figureReader
	problems problems
}

var (
	setting   = regexp.MustCompile(`^([a-z][a-z0-9._-]*):(?:[\s\p{Zs}]+(.*))?$`)
	ending    = regexp.MustCompile(`^(PASS|FAIL|ok\s.*|FAIL\s.*)$`)
	failed    = regexp.MustCompile(`--- FAIL: (Benchmark\S*)`)
	lastWords = regexp.MustCompile(`(panic: |fatal error: |signal: ).*`)
	// Go pads the count, so a print with no line end may touch it only if it has eight digits or more.
	endsInFigures = regexp.MustCompile(`(?:^|[^\d.,])(\d+\s+\S+\s+ns/op(?:\s.*)?)$`)
	hasTime       = regexp.MustCompile(`\d\s+\S+\s*[nµum]?s/op`)
	logged        = regexp.MustCompile(`^\S+\.go:\d+: `)
)

func (s *scanner) take(l line) {
	text := l.text
	switch {
	case text == "":
	case strings.HasPrefix(text, prefix) && s.takeBenchmark(l):
	case strings.HasPrefix(text, RunComment):
		s.beginHeader()
		s.exports++
		if s.exported = text[len(RunComment):]; json.Unmarshal([]byte(s.exported), new(ExportedRun)) != nil {
			s.exported = ""
			s.problems.add(l, "it is damaged, so the run's description is lost")
		}
	case ending.MatchString(text):
		s.beginHeader()
	case s.takeSetting(text):
	case failed.MatchString(text):
		s.fail(failed.FindStringSubmatch(text)[1], fmt.Sprintf("it failed, at line %d", l.number))
	case logged.MatchString(text):
	default:
		s.takePrint(l)
	}
}

func (s *scanner) beginHeader() {
	s.abandon()
	if !s.inHeader {
		// Go repeats the machine's lines for each package, but a hand-made file may not.
		maps.DeleteFunc(s.settings, func(key, _ string) bool { return !isOfMachine(key) })
	}
	s.inHeader, s.exported, s.current = true, "", nil
}

func (s *scanner) takeSetting(text string) bool {
	found := setting.FindStringSubmatch(text)
	if found == nil {
		return false
	}
	key, value := found[1], found[2]
	if !s.inHeader && (key == "goos" || key == "pkg") {
		s.beginHeader()
	}
	// Between results, only a new value of a known key is a setting.
	if _, known := s.settings[key]; isDiagnostic(key) || !s.inHeader && (!known || s.started.text != "") {
		return false
	}
	s.settings[key], s.current = value, nil
	return true
}

func isOfMachine(key string) bool { return key == "goos" || key == "goarch" || key == "cpu" }

// isDiagnostic knows the prefixes of the runtime's and the tools' own messages.
func isDiagnostic(key string) bool {
	return slices.Contains([]string{"runtime", "panic", "go", "warning", "error", "signal", "testing"}, key)
}

const prefix = "Benchmark"

// takeBenchmark passes over prose, such as "Benchmarks were run twice".
func (s *scanner) takeBenchmark(l line) bool {
	name, rest := cutField(l.text)
	if rest == "" {
		// Under -v a name stands alone before its own logs. A print may also follow one at once.
		if len(name) > len(prefix) && !isLower(name[len(prefix)]) {
			s.abandon()
			s.inHeader, s.started = false, line{name, -l.number}
		}
		return true
	}
	if isDigit(rest[0]) {
		figures, err := s.figures.read(rest)
		if err == nil {
			s.inHeader = false
			s.record(name, figures)
			return true
		}
		if hasTime.MatchString(rest) {
			s.abandon()
			s.problems.add(l, err.Error())
			return true
		}
	}
	if len(name) == len(prefix) || isLower(name[len(prefix)]) {
		return false
	}
	s.abandon()
	s.inHeader, s.started = false, line{name, l.number}
	if strings.HasPrefix(rest, "--- FAIL") {
		s.fail(name, fmt.Sprintf("it failed, at line %d", l.number))
	} else {
		s.takePrint(line{rest, l.number})
	}
	return true
}

// takePrint looks for the figures of a result that a print has parted from its name.
func (s *scanner) takePrint(l line) {
	if strings.Contains(l.text, "--- SKIP") {
		s.started = line{}
	}
	if s.started.text != "" && lastWords.MatchString(l.text) {
		s.fail(s.started.text, fmt.Sprintf("it crashed, at line %d: %s", l.number, plaintext.Excerpt(lastWords.FindString(l.text))))
	}
	if !strings.Contains(l.text, "s/op") {
		return
	}
	found := endsInFigures.FindStringSubmatch(l.text)
	if at := strings.Index(l.text, prefix); at > 0 && found != nil && s.started.number <= 0 {
		// Something stands before the name, such as a log's own prefix.
		if s.takeBenchmark(line{l.text[at:], l.number}) {
			return
		}
	}
	switch {
	case found != nil && s.started.text != "":
		figures, err := s.figures.read(found[1])
		if err == nil {
			s.record(s.started.text, figures)
		} else {
			s.problems.add(l, err.Error())
		}
		s.started = line{}
	case found != nil:
		s.problems.add(l, "it has numbers, but no benchmark name")
	case hasTime.MatchString(l.text) && isDigit(l.text[0]):
		s.problems.add(l, "its numbers are not in Go's format")
	}
}

func (s *scanner) record(name string, figures []figure) {
	if s.started.text != name {
		s.abandon()
	}
	s.started = line{}
	s.section().benchmark(name).add(figures)
}

func (s *scanner) fail(name, reason string) {
	s.started = line{}
	s.section().fail(name, reason)
}

// abandon reports a result that was begun and never ended. A name alone, whose number is negative, begins none.
func (s *scanner) abandon() {
	if s.started.number > 0 {
		s.problems.add(s.started, "this benchmark has no numbers that can be read")
	}
	s.started = line{}
}

func (s *scanner) section() *section {
	if s.current == nil {
		key := fmt.Sprint(s.exports, s.exported != "", s.settings)
		if s.sections[key] == nil {
			s.sections[key] = &section{settings: maps.Clone(s.settings), exported: s.exported, byName: map[string]*benchmark{}}
			s.inOrder = append(s.inOrder, s.sections[key])
		}
		s.current = s.sections[key]
	}
	return s.current
}
