// Package demo describes a benchmark that is embedded in someone else's page.
//
// A [Demo] is the author's choices. [Demo.Attributes] turns them into the element's attributes, and
// [Demo.Snippets] into HTML to paste, with an estimate of the demo's height (height.go). docs/embedding.md
// lists the attributes, and web/src/embed reads them.
package demo

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"benchpad/internal/format/link"
	"benchpad/internal/result"
)

// A Demo is what an author has chosen.
type Demo struct {
	// Title is the scenario's question, or the name of the author's code. Heading, if set, stands in its place.
	Title    string `json:"title"`
	Heading  string `json:"heading,omitempty"`
	Scenario string `json:"scenario,omitempty"`
	// Params holds settings by their names in the playground's address.
	Params map[string]string `json:"params,omitempty"`
	// Variants, if set, are the only ones to show. Controls names the settings that a reader may change.
	Variants []string `json:"variants,omitempty"`
	Controls []string `json:"controls,omitempty"`
	Code     bool     `json:"code,omitempty"`
	// Result is the author's. It may be source alone, which the reader's browser then compiles.
	Result *result.Document `json:"result,omitempty"`
	// Rows and IsSweep describe the chart of a demo that has no runs yet, for the sake of its height.
	Rows    int  `json:"rows,omitempty"`
	IsSweep bool `json:"isSweep,omitempty"`
}

// Attributes returns those of the element, but for src.
func (d Demo) Attributes() (map[string]string, error) {
	var params []string
	for _, name := range slices.Sorted(maps.Keys(d.Params)) {
		params = append(params, escape(name)+"="+escape(d.Params[name]))
	}
	attributes := map[string]string{
		"heading": d.Heading, "scenario": d.Scenario, "params": strings.Join(params, " "),
		"variants": strings.Join(d.Variants, " "), "controls": strings.Join(d.Controls, " "),
	}
	var err error
	if d.Result != nil {
		attributes["result"], err = link.Payload(*d.Result)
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

func (d Demo) runs() []result.Run {
	if d.Result == nil {
		return nil
	}
	return d.Result.Runs
}
