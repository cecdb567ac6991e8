package scenarios

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

const mostVariants = 200

// Unmarshal reads a declaration that has been through JSON, and so has no funcs. It
// borrows those that derive metrics from the scenario that it is an edited copy of.
func Unmarshal(data []byte, original *Scenario) (*Scenario, error) {
	var read struct {
		Scenario
		Params []Declaration `json:"params"`
	}
	if err := json.Unmarshal(data, &read); err != nil {
		return nil, err
	}
	s := &read.Scenario
	var counts []string
	for _, declared := range read.Params {
		param := declared.param()
		if s.Params = append(s.Params, param); declared.Range != nil {
			counts = append(counts, declared.Name)
		} else if _, is := param.(Choice[int]); is {
			counts = append(counts, declared.Name)
		}
	}
	s.Costs = slices.DeleteFunc(s.Costs, func(cost Cost) bool {
		return slices.ContainsFunc(cost.Per, func(name string) bool { return !slices.Contains(counts, name) })
	})
	for i, metric := range s.Metrics {
		if at := slices.IndexFunc(original.Metrics, func(m Metric) bool { return m.Name == metric.Name }); at >= 0 {
			s.Metrics[i].FromTime = original.Metrics[at].FromTime
		}
	}
	return s, checkVariants(s.Variants)
}

func checkVariants(variants []Variant) error {
	if len(variants) > mostVariants {
		return fmt.Errorf("it has over %d variants", mostVariants)
	}
	for i, variant := range variants {
		if variant.ID == "" {
			return errors.New("a variant has no ID")
		}
		if slices.ContainsFunc(variants[:i], func(other Variant) bool { return other.ID == variant.ID }) {
			return fmt.Errorf("two variants have the ID %q: give each its own", variant.ID)
		}
	}
	return nil
}

func (d Declaration) param() Param {
	if d.Range != nil {
		count := Count{Name: d.Name, Min: d.Range.Min, Max: d.Range.Max}
		count.Default, _ = strconv.Atoi(d.Default)
		count.Sweep, _ = parseAll(d.Sweep, strconv.Atoi)
		return count
	}
	if choice, is := choiceOf(d, strconv.Atoi); is {
		return choice
	}
	if choice, is := choiceOf(d, strconv.ParseBool); is {
		return choice
	}
	return Choice[string]{Name: d.Name, Default: d.Default, Options: d.Options}
}

func choiceOf[T int | bool](d Declaration, parse func(string) (T, error)) (Choice[T], bool) {
	values, ok := parseAll(append([]string{d.Default}, d.Options...), parse)
	if !ok {
		return Choice[T]{}, false
	}
	return Choice[T]{Name: d.Name, Default: values[0], Options: values[1:]}, true
}

// parseAll accepts only texts that are written as Go prints their values.
func parseAll[T any](texts []string, parse func(string) (T, error)) (values []T, ok bool) {
	for _, text := range texts {
		value, err := parse(text)
		if err != nil || fmt.Sprint(value) != text {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}
