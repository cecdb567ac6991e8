// Package demo describes a benchmark that is embedded in someone else's page.
//
// A [Demo] is the author's choices. [Demo.Attributes] turns them into the element's attributes, and
// [Demo.Snippets] into HTML to paste, with an estimate of the demo's height (height.go). docs/embedding.md
// lists the attributes, and web/src/embed reads them.
package demo

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/analysis/gist"
	"benchpad/internal/format/link"
	"benchpad/internal/result"
)

// MostResults is how many of the author's results a chart has room for.
const MostResults = 4

// A Demo is what an author has chosen.
type Demo struct {
	// Title is the scenario's question, or the name of the author's code. Heading, if set, stands in its place.
	Title    string `json:"title"`
	Heading  string `json:"heading,omitempty"`
	Scenario string `json:"scenario,omitempty"`
	// Params holds settings by their names in the playground's address.
	Params map[string]string `json:"params,omitempty"`
	// Variants, if set, are the only ones to show. Each of Controls is a [Control]'s text.
	Variants []string `json:"variants,omitempty"`
	Controls []string `json:"controls,omitempty"`
	Code     bool     `json:"code,omitempty"`
	// Hub is the address of the server that pools readers' results.
	Hub string `json:"hub,omitempty"`
	// Marks go with the author's own code.
	Marks []Mark `json:"marks,omitempty"`
	// Results are the author's. One may be source alone, which the reader's browser then compiles.
	Results []result.Document `json:"results,omitempty"`
	// Rows and IsSweep describe the chart of a demo that has no runs yet, for the sake of its height.
	Rows    int  `json:"rows,omitempty"`
	IsSweep bool `json:"isSweep,omitempty"`
	// HasDocs is set if its rows have descriptions.
	HasDocs bool `json:"hasDocs,omitempty"`
}

// A Mark is what the compiler did with a line, without the reasons.
type Mark struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Kind string `json:"kind"`
}

// Attributes returns those of the element, but for src.
func (d Demo) Attributes() (map[string]string, error) {
	var params []string
	for _, name := range slices.Sorted(maps.Keys(d.Params)) {
		params = append(params, escape(name)+"="+escape(d.Params[name]))
	}
	attributes := map[string]string{
		"heading": d.Heading, "hub": d.Hub, "scenario": d.Scenario, "params": strings.Join(params, " "),
		"variants": strings.Join(d.Variants, " "), "controls": strings.Join(d.Controls, " "),
	}
	var err error
	if len(d.Results) > 0 {
		attributes["result"], err = link.Payload(d.Results...)
	}
	if d.Code {
		attributes["marks"] = marksText(d.Marks)
	}
	maps.DeleteFunc(attributes, func(_, value string) bool { return value == "" })
	if d.Code {
		attributes["code"] = ""
	}
	return attributes, err
}

var harmless = strings.NewReplacer("+", "%20", "%2C", ",", "%3A", ":", "%2F", "/")

// escape leaves nothing that means something to an address, to Markdown or to a template.
func escape(text string) string { return harmless.Replace(url.QueryEscape(text)) }

func query(values map[string]string, names []string) string {
	var pairs []string
	for _, name := range names {
		if value, has := values[name]; has {
			pairs = append(pairs, escape(name)+"="+escape(value))
		}
	}
	return strings.Join(pairs, "&")
}

// marksText writes a word for each file and kind, as in sum_test.go:inlined:12,20.
func marksText(marks []Mark) string {
	lines := map[string][]string{}
	for _, mark := range marks {
		if key, line := url.QueryEscape(mark.File)+":"+url.QueryEscape(mark.Kind), strconv.Itoa(mark.Line); !slices.Contains(lines[key], line) {
			lines[key] = append(lines[key], line)
		}
	}
	var words []string
	for _, key := range slices.Sorted(maps.Keys(lines)) {
		words = append(words, key+":"+strings.Join(lines[key], ","))
	}
	return strings.Join(words, " ")
}

// measured leaves out source that has no runs.
func (d Demo) measured() []result.Document {
	return slices.DeleteFunc(slices.Clone(d.Results), func(document result.Document) bool { return len(document.Runs) == 0 })
}

// Gist is what a chat shows of the demo.
func (d Demo) Gist() gist.Gist {
	shown := gist.Gist{Answer: "A Go benchmark that you can run in your browser."}
	if results := d.measured(); len(results) > 0 {
		shown = gist.Of(results)
	}
	shown.Title = cmp.Or(d.Heading, d.Title)
	return shown
}
