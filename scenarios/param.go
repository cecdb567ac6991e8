package scenarios

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Param is a setting that the reader may change: a [Count] or a [Choice].
type Param interface {
	Declaration() Declaration
	parse(text string) (any, error)
}

// A Declaration describes a parameter to whatever draws its control.
type Declaration struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Help    string `json:"help"`
	Unit    string `json:"unit,omitempty"`
	Default string `json:"default"`
	// Range is set for a count, and Options for a choice.
	Range   *Range   `json:"range,omitempty"`
	Options []string `json:"options,omitempty"`
	// Sweep holds the values that a sweep takes unless it is given others.
	Sweep []string `json:"sweep"`
}

// A Range holds both of its ends.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Allowed says in words which values the parameter takes.
func (d Declaration) Allowed() string {
	if d.Range != nil {
		return fmt.Sprintf("a whole number from %s to %s", FormatCount(d.Range.Min), FormatCount(d.Range.Max))
	}
	return "one of " + strings.Join(d.Options, ", ")
}

// A Count is a whole number in a range.
type Count struct {
	Name, Label, Help, Unit string
	Default, Min, Max       int
	// Sweep holds a few telling values. By default they are the least one, the default, and ten times that.
	Sweep []int
}

// In returns the parameter's value.
func (c Count) In(values Values) int { return values[c.Name].(int) }

// Declaration implements [Param].
func (c Count) Declaration() Declaration {
	sweep := c.Sweep
	if sweep == nil {
		sweep = slices.Compact([]int{c.Min, c.Default, min(c.Max, 10*max(1, c.Default))})
	}
	return Declaration{
		Name: c.Name, Label: c.Label, Help: c.Help, Unit: c.Unit,
		Default: fmt.Sprint(c.Default), Range: &Range{c.Min, c.Max}, Sweep: texts(sweep),
	}
}

// MarshalJSON writes the declaration.
func (c Count) MarshalJSON() ([]byte, error) { return json.Marshal(c.Declaration()) }

func (c Count) parse(text string) (any, error) {
	count, err := ParseCount(text)
	if err == nil && (count < int64(c.Min) || count > int64(c.Max)) {
		err = errOutOfRange
	}
	return int(count), err
}

// A Choice is one of a few fixed values.
type Choice[T string | int | bool] struct {
	Name, Label, Help, Unit string
	Default                 T
	Options                 []T
}

// In returns the parameter's value.
func (c Choice[T]) In(values Values) T { return values[c.Name].(T) }

// Is returns the condition, for [Variant.Only] or [Cost.Only], that the parameter has one of these values.
func (c Choice[T]) Is(options ...T) map[string][]string {
	return map[string][]string{c.Name: texts(options)}
}

// Declaration implements [Param].
func (c Choice[T]) Declaration() Declaration {
	return Declaration{
		Name: c.Name, Label: c.Label, Help: c.Help, Unit: c.Unit,
		Default: fmt.Sprint(c.Default), Options: texts(c.Options), Sweep: texts(c.Options),
	}
}

// MarshalJSON writes the declaration.
func (c Choice[T]) MarshalJSON() ([]byte, error) { return json.Marshal(c.Declaration()) }

func (c Choice[T]) parse(text string) (any, error) {
	for _, option := range c.Options {
		if strings.EqualFold(fmt.Sprint(option), strings.TrimSpace(text)) {
			return option, nil
		}
	}
	return nil, errors.New("is not an option")
}

// Values holds a checked value for every parameter of a scenario, by name.
type Values map[string]any

// Resolve checks settings as a user typed them, and fills in the defaults.
func (s *Scenario) Resolve(settings map[string]string) (Values, error) {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if _, err := s.param(name); err != nil {
			return nil, err
		}
	}
	values := make(Values, len(s.Params))
	for _, param := range s.Params {
		declared := param.Declaration()
		text, given := settings[declared.Name]
		if !given {
			text = declared.Default
		}
		value, err := parse(param, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", declared.Name, err)
		}
		values[declared.Name] = value
	}
	return values, nil
}

func (s *Scenario) param(name string) (Param, error) {
	return find(s.Params, func(p Param) string { return p.Declaration().Name }, name, "parameter", s.ID+" has")
}

func parse(param Param, text string) (any, error) {
	value, err := param.parse(text)
	if err != nil {
		return nil, fmt.Errorf("%q %w; use %s", text, err, param.Declaration().Allowed())
	}
	return value, nil
}

func texts[T any](values []T) []string {
	out := make([]string, len(values))
	for i, value := range values {
		out[i] = fmt.Sprint(value)
	}
	return out
}

func contains(options []string, value any) bool {
	return slices.Contains(options, fmt.Sprint(value))
}
