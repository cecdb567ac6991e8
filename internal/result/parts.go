package result

import (
	"fmt"
	"io"
	"slices"
)

// Extras is what belongs to one result as a whole, and not to one of its runs.
type Extras struct {
	// Name is the user's own for it, or that of the file that it was imported from.
	Name string `json:"name,omitempty" share:"as written"`
	// Title and Note are what the sender of a link says of it, as plain text.
	Title    string     `json:"title,omitempty" share:"as written"`
	Note     string     `json:"note,omitempty" share:"as written"`
	Claims   []Claim    `json:"claims,omitempty"`
	Sweep    *Sweep     `json:"sweep,omitempty"`
	Suite    *Suite     `json:"suite,omitempty"`
	Source   *Source    `json:"source,omitempty"`
	Overview *Overview  `json:"overview,omitempty"`
	Job      *Job       `json:"job,omitempty"`
	Against  *Against   `json:"against,omitempty"`
	Bisect   *Bisection `json:"bisect,omitempty"`
	Shown    *Shown     `json:"shown,omitempty"`
	Spent    Spent      `json:"spent,omitzero"`
	// SameMachine is equal in results that their sender knew to be of one machine, however they describe it.
	SameMachine string `json:"sameMachine,omitempty"`
}

// Shown is a result's change from an earlier one, as the sender of a link saw it. Rounded samples would give another.
type Shown struct {
	// Of is a digest of the two results.
	Of           string                `json:"of"`
	Rows         map[string]Comparison `json:"rows"`
	GeoMean      float64               `json:"geoMean"`
	LacksSamples bool                  `json:"lacksSamples,omitempty"`
}

// The limits on what a sender may write, in characters.
const (
	LongestTitle = 120
	LongestNote  = 1000
)

// A Part is one result within a document of several. Its runs follow those of the parts before it.
type Part struct {
	Runs int `json:"runs"`
	Extras
}

// Join makes one document of single results.
func Join(results []Document) Document {
	if len(results) == 1 {
		return results[0]
	}
	joined := NewDocument()
	for _, one := range results {
		joined.Runs = append(joined.Runs, one.Runs...)
		joined.Parts = append(joined.Parts, Part{len(one.Runs), one.Extras})
	}
	return joined
}

// MarkSameMachine gives several results one mark. It is made of the runs, and so tells nothing of the machine.
func MarkSameMachine(results []Document) {
	if len(results) < 2 {
		return
	}
	mark := hash(func(w io.Writer) {
		for _, run := range Join(results).Runs {
			fmt.Fprintln(w, run.StartedAt, Fingerprint(run.Variants))
		}
	})
	for i := range results {
		results[i].SameMachine = mark
	}
}

// AreOfSameMachine reports whether all have one mark from [MarkSameMachine].
func AreOfSameMachine(results []Document) bool {
	return !slices.ContainsFunc(results, func(d Document) bool { return d.SameMachine == "" || d.SameMachine != results[0].SameMachine })
}

// Split undoes [Join] for a valid document. Runs that nothing holds together are each a result.
func (d Document) Split() []Document {
	parts := d.Parts
	if len(parts) == 0 {
		if d.Sweep != nil || d.Suite != nil || d.Overview != nil || d.Against != nil || len(d.Runs) < 2 {
			return []Document{d}
		}
		parts = slices.Repeat([]Part{{1, d.Extras}}, len(d.Runs))
	}
	results, rest := make([]Document, len(parts)), d.Runs
	for i, part := range parts {
		results[i] = NewDocument(rest[:part.Runs]...)
		results[i].Extras, rest = part.Extras, rest[part.Runs:]
	}
	return results
}

// NameAmong tells a package's result from the others of one run. It is empty if there are none.
func (d Document) NameAmong(results []Document) string {
	if len(results) < 2 || len(d.Runs) == 0 {
		return ""
	}
	return d.Runs[0].Scenario
}

// Clone copies a document deeply enough for its runs' and variants' fields to be set.
func (d Document) Clone() Document {
	d.Runs, d.Claims = slices.Clone(d.Runs), slices.Clone(d.Claims)
	for i := range d.Runs {
		variants := slices.Clone(d.Runs[i].Variants)
		for j := range variants {
			if before := variants[j].Before; before != nil {
				variants[j].Before = new(*before)
			}
		}
		d.Runs[i].Variants = variants
	}
	return d
}

// WithoutSamples returns a copy of a single result with its summaries only, and none of its prints.
func (d Document) WithoutSamples() Document {
	d = d.Clone()
	d.Suite, d.Spent = d.Suite.withoutOutput(), Spent{}
	if d.Against != nil {
		d.Against = new(*d.Against)
		d.Against.Suite = d.Against.Suite.withoutOutput()
	}
	for i := range d.Runs {
		run := &d.Runs[i]
		run.SummariesOnly, run.Groups = true, nil
		for _, side := range run.Sides() {
			side.SamplesNs, side.Counts, side.Output = nil, nil, ""
		}
	}
	return d
}
