// Package assist helps while the user types, with go/types: it finds errors, completes names, and describes them.
//
// It is a program apart from the editor, so that only those who type download it. It reads the export
// data that the compiler does, and takes files that do not parse.
package assist

import (
	"encoding/json"
	"go/types"

	"benchpad/internal/result"
	"benchpad/internal/toolchain/gosource"
)

// A Question is about one file. Without a line, it asks for the errors of that file's package.
type Question struct {
	Source result.Source `json:"source"`
	File   string        `json:"file"`
	// Line and Column count from 1, the column in bytes.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Complete asks for the names that could stand there, and not for the one that does.
	Complete bool `json:"complete,omitempty"`

	Standard []string `json:"standard,omitempty"`
	// Compiled has the archive of each module's package that has been compiled.
	Compiled map[string]string `json:"compiled,omitempty"`
}

// An Answer has needs, or else what was asked for.
type Answer struct {
	// Needs lists the standard packages whose export data it lacks.
	Needs       []string           `json:"needs,omitempty"`
	Problems    []gosource.Problem `json:"problems,omitempty"`
	Completions []Completion       `json:"completions,omitempty"`
	Signature   string             `json:"signature,omitempty"`
}

// A Completion has the fields that CodeMirror takes.
type Completion struct {
	Label  string `json:"label"`
	Type   string `json:"type"`
	Detail string `json:"detail,omitempty"`
}

// Ask answers a question. Both are JSON.
func (a *Assistant) Ask(data []byte) []byte {
	var question Question
	_ = json.Unmarshal(data, &question) // An empty one has an empty answer.
	reply, _ := json.Marshal(a.Answer(question))
	return reply
}

// Answer is Ask without the JSON.
func (a *Assistant) Answer(q Question) Answer {
	if q.Complete {
		q = q.withPlaceholder()
	}
	c := a.check(q)
	switch {
	case len(c.needs) > 0:
		return Answer{Needs: c.needs}
	case c.file == nil:
		return Answer{}
	case q.Line == 0:
		return Answer{Problems: c.problems}
	case q.Complete:
		return Answer{Completions: c.complete()}
	}
	if name, _ := c.nameAtCursor(); name != nil && c.info.ObjectOf(name) != nil {
		return Answer{Signature: gosource.Shorten(types.ObjectString(c.info.ObjectOf(name), c.qualify), 400)}
	}
	return Answer{}
}
