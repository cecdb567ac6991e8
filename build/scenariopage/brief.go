package scenariopage

import (
	"strings"

	"benchpad/internal/analysis/reference"
	"benchpad/internal/result"
	"benchpad/internal/site/demo"
)

// A Brief is what a demo, or a card on the home page, shows of a scenario's recording.
type Brief struct {
	Recorded *result.Document         `json:"recorded,omitempty"`
	Native   []reference.NativeRatios `json:"native,omitempty"`
}

// Brief has no samples.
func (d Details) Brief() Brief {
	if d.Recorded == nil {
		return Brief{}
	}
	return Brief{new(d.Recorded.Document.WithoutSamples()), reference.NativeRatiosOf(d.Recorded.Document)}
}

// A Passage is one declaration as a demo shows it. Its marks count lines from its own first.
type Passage struct {
	Text  string      `json:"text"`
	Marks []demo.Mark `json:"marks,omitempty"`
}

// Passages has the names of Source.
func (d Details) Passages() map[string]Passage {
	passages := map[string]Passage{}
	for name, excerpt := range d.Source {
		var text strings.Builder
		for _, line := range excerpt.Lines {
			for _, span := range line {
				text.WriteString(span.Text)
			}
			text.WriteByte('\n')
		}
		passage := Passage{Text: text.String()}
		for _, mark := range d.Marks {
			if at := mark.Line - excerpt.Line; mark.File == excerpt.File && at >= 0 && at < len(excerpt.Lines) {
				passage.Marks = append(passage.Marks, demo.Mark{Line: at + 1, Kind: string(mark.Kind)})
			}
		}
		passages[name] = passage
	}
	return passages
}
