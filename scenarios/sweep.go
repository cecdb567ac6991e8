package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Sweep runs a scenario once for each of several values of one parameter.
type Sweep struct {
	Param string `json:"param"`
	// Values are as a user typed them. With none, the parameter's own are taken.
	Values []string `json:"values,omitempty"`
}

// MaxSweepPoints keeps a mistyped sweep from running for an hour.
const MaxSweepPoints = 24

func isThreeDigits(text string) bool { return len(text) == 3 && strings.Trim(text, "0123456789") == "" }

// hasStrayThousands finds a list that was split at the commas of 1,000 or 33,554,432: it has a group of three
// digits that starts with 0, or it falls from one such group to the next and neither is a round number.
func hasStrayThousands(values []string) bool {
	for i, value := range values {
		falls := i > 1 && isThreeDigits(values[i-1]) && value < values[i-1]
		if isThreeDigits(value) && (value[0] == '0' || falls && !isRound(value) && !isRound(values[i-1])) {
			return true
		}
	}
	return false
}

func isRound(text string) bool {
	return strings.HasSuffix(text, "0") || slices.Contains([]string{"128", "256", "512"}, text)
}

// CheckList refuses values that cannot be a sweep's, whatever the parameter.
func CheckList(values []string) error {
	if hasStrayThousands(values) {
		return errors.New("commas separate the values, so write one thousand as 1000 or 1k")
	}
	if len(values) < 2 || len(values) > MaxSweepPoints {
		return fmt.Errorf("it takes from 2 to %d values, separated by commas", MaxSweepPoints)
	}
	return nil
}

// Points checks a sweep, and returns the settings for each of its runs. Numbers
// come in rising order, and other values as they were given.
func (s *Scenario) Points(settings map[string]string, sweep Sweep) ([]map[string]string, error) {
	param, err := s.param(sweep.Param)
	if err != nil {
		return nil, err
	}
	values, err := sweptValues(param, sweep.Values)
	if err != nil {
		return nil, fmt.Errorf("sweep of %s: %w", sweep.Param, err)
	}
	points := make([]map[string]string, len(values))
	for i, value := range values {
		points[i] = map[string]string{}
		maps.Copy(points[i], settings)
		points[i][sweep.Param] = fmt.Sprint(value)
	}
	return points, nil
}

func sweptValues(param Param, given []string) ([]any, error) {
	if len(given) == 0 {
		given = param.Declaration().Sweep
	}
	if err := CheckList(given); err != nil {
		return nil, err
	}
	var values []any
	for _, text := range given {
		value, err := parse(param, text)
		if err != nil {
			return nil, err
		}
		if slices.Contains(values, value) {
			return nil, fmt.Errorf("%v is listed twice", value)
		}
		values = append(values, value)
	}
	if _, numeric := values[0].(int); numeric {
		slices.SortFunc(values, func(a, b any) int { return cmp.Compare(a.(int), b.(int)) })
	}
	return values, nil
}

// Text writes the parameter and, after the separator, any values.
func (s Sweep) Text(separator string) string {
	return strings.TrimSuffix(s.Param+separator+strings.Join(s.Values, ","), separator)
}
