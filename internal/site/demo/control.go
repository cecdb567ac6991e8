package demo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchpad/scenarios"
)

// A Control is a setting that a reader may change: freely, among some values, or between two.
type Control struct {
	Name   string
	Values []string
	// IsRange makes the two values the ends of a slider.
	IsRange bool
}

// ParseControl reads NAME, NAME=a,b,c or NAME=min..max.
func ParseControl(text string) (Control, error) {
	name, list, hasValues := strings.Cut(text, "=")
	control := Control{Name: name}
	if !hasValues {
		return control, nil
	}
	if low, high, isRange := strings.Cut(list, ".."); isRange && !strings.HasPrefix(high, "/") {
		least, wrongLow := scenarios.ParseCount(low)
		most, wrongHigh := scenarios.ParseCount(high)
		if errors.Join(wrongLow, wrongHigh) != nil || least >= most {
			return control, errors.New("a range is two whole numbers, the lower first, as in size=1..1m")
		}
		return Control{name, []string{fmt.Sprint(least), fmt.Sprint(most)}, true}, nil
	}
	for value := range strings.SplitSeq(list, ",") {
		if value = strings.TrimSpace(value); value == "" || slices.Contains(control.Values, value) {
			return control, errors.New("a value is empty, or listed twice")
		}
		control.Values = append(control.Values, value)
	}
	return control, scenarios.CheckList(control.Values)
}

// String is its word in the attribute.
func (c Control) String() string {
	separator := ","
	if c.IsRange {
		separator = ".."
	}
	return strings.TrimSuffix(c.Name+"="+escape(strings.Join(c.Values, separator)), "=")
}
