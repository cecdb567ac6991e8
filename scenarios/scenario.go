// Package scenarios is the API for writing a scenario: a question about speed, with the code that answers it.
//
// A [Scenario] has parameters, each a [Count] or a [Choice], and a [Variant] for each way of doing the work.
// [Scenario.Resolve] checks a user's settings and returns [Values]. A variant's Setup takes those and returns
// a [Workload], whose Pass is what gets timed. A [Sweep] repeats a run for several values of one parameter.
//
// The page's controls, the chart and the command line all follow from this declaration. Package scenariotest
// runs a scenario under plain go test.
package scenarios

import (
	"fmt"
	"strings"
)

// A Scenario compares several ways of doing the same work.
type Scenario struct {
	ID string `json:"id"`
	// Version goes up when the work changes, which makes older results incomparable.
	Version  int    `json:"version"`
	Title    string `json:"title"`
	Question string `json:"question"`
	// Claims answer it, the main one first. Each is written as for benchpad run --claim, and is judged only at its own settings.
	Claims []string `json:"claims,omitempty"`
	// Intro says in a few sentences what the variants do. It is marked up as [Text] is.
	Intro string `json:"intro"`
	Text  Text   `json:"text"`
	// Credit names the source of the question. An https address in it becomes a link.
	Credit string `json:"credit,omitempty"`
	// Operation is the noun for one unit of work, as in "12 ns per event".
	Operation string `json:"operation"`
	// The page shows the first three of Params, and folds the rest.
	Params []Param `json:"params"`
	// Variants are shown in this order. The first that runs is the default baseline.
	Variants []Variant `json:"variants"`
	Metrics  []Metric  `json:"metrics,omitempty"`
	// Generic is set if a choice picks the type argument of generic variants.
	Generic *Generic `json:"generic,omitempty"`
	// Opens is what the page shows first.
	Opens     View        `json:"opens"`
	Presets   []Preset    `json:"presets,omitempty"`
	Published []Published `json:"published,omitempty"`
	// Costs may be left out if every input is small.
	Costs []Cost `json:"costs,omitempty"`
}

// A Variant is one way of doing a scenario's work.
type Variant struct {
	ID string `json:"id"`
	// Label is a few words in Go's own terms, which the page shows with the ID.
	Label   string `json:"label,omitempty"`
	Summary string `json:"summary"`
	// Featured is for those that the question is about. The home page's small chart then has them.
	Featured bool `json:"featured,omitempty"`
	// Only, if set, limits the variant to some values of choice parameters.
	Only map[string][]string `json:"only,omitempty"`
	// Source names the declarations that a reader is shown, such as "bind", "Closure" or
	// "Closure.Clear". A choice parameter's name in braces stands for its value.
	Source []string `json:"source,omitempty"`
	// Setup builds the input. It is not timed.
	Setup func(Input) (Workload, error) `json:"-"`
}

// Input is what a variant is set up from.
type Input struct {
	Values Values
	// Progress takes the finished fraction of a long set-up. It is never nil.
	Progress func(done float64)
}

// A Workload is a variant that is ready to be timed.
type Workload struct {
	// Ops is the number of operations in one pass.
	Ops int
	// Pass goes over the whole input once. The call itself is timed too, so a
	// pass should hold at least a few hundred operations.
	Pass func()
	// Checksum digests the effect of the first pass. All variants must agree on it.
	Checksum func() uint64
	// Measure, if set, gives the scenario's own metrics by name. It is called
	// once, after Checksum and before any timing, and must leave Pass working.
	Measure func() map[string]float64
	// IsConcurrent says that Pass hands work to other goroutines. Natively it is then timed in whole calls.
	IsConcurrent bool
	// Close, if set, ends the goroutines that set-up started.
	Close func()
}

// A Metric is a figure that a scenario reports beside the time.
type Metric struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Help  string `json:"help"`
	// InBytes marks a size. Any other metric is a plain number.
	InBytes bool `json:"inBytes,omitempty"`
	// FromTime derives the figure from the median nanoseconds per operation.
	// Without it, the figure comes from [Workload.Measure].
	FromTime func(ns float64) float64 `json:"-"`
}

// Selected returns the variants that run with these values.
func (s *Scenario) Selected(values Values) []Variant {
	var selected []Variant
	for _, variant := range s.Variants {
		if allows(variant.Only, values) {
			selected = append(selected, variant)
		}
	}
	return selected
}

func allows(only map[string][]string, values Values) bool {
	for name, allowed := range only {
		if !contains(allowed, values[name]) {
			return false
		}
	}
	return true
}

// Variant returns the variant with this id.
func (s *Scenario) Variant(id string) (Variant, error) {
	return find(s.Variants, func(v Variant) string { return v.ID }, id, "variant", s.ID+" has")
}

// A List is a set of scenarios in display order.
type List []*Scenario

// Find returns the scenario with this id.
func (l List) Find(id string) (*Scenario, error) {
	return find(l, func(s *Scenario) string { return s.ID }, id, "scenario", "the scenarios are")
}

func find[T any](items []T, nameOf func(T) string, name, noun, lead string) (T, error) {
	names := make([]string, len(items))
	for i, item := range items {
		if names[i] = nameOf(item); names[i] == name {
			return item, nil
		}
	}
	if len(names) == 0 {
		names = []string{"none"}
	}
	var none T
	return none, fmt.Errorf("unknown %s %q: %s %s", noun, name, lead, strings.Join(names, ", "))
}
