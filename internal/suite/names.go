// Package suite decides, from their names, which benchmarks are compared with each other.
package suite

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/result"
)

// A Set is the benchmarks whose key=value parts are equal. It becomes one run.
type Set struct {
	Params map[string]string
	IDs    []string
}

func paramsOf(id string) map[string]string {
	params := map[string]string{}
	for part := range strings.SplitSeq(id, "/") {
		if key, value, found := strings.Cut(part, "="); found && key != "" && value != "" {
			params[key] = value
		}
	}
	return params
}

// Arrange sorts benchmarks into sets. With more than one, the sweep says which key is the chart's axis.
func Arrange(ids []string) ([]Set, *result.Sweep) {
	axis, isNumeric := axisOf(ids)
	sets := group(ids, func(string) bool { return true })
	// Where that leaves nothing to compare, as with impl=map and impl=slice, the keys name the variants.
	if len(sets) == len(ids) {
		sets = group(ids, func(key string) bool { return key == axis && isNumeric })
	}
	if len(sets) < 2 {
		return sets, nil
	}
	if isNumeric {
		number := func(set Set) float64 { value, _ := strconv.ParseFloat(set.Params[axis], 64); return value }
		slices.SortStableFunc(sets, func(a, b Set) int { return cmp.Compare(number(a), number(b)) })
	}
	sweep := &result.Sweep{Param: axis}
	for _, set := range sets {
		sweep.Values, sweep.Labels = append(sweep.Values, set.Params[axis]), append(sweep.Labels, cmp.Or(label(set.Params), "no "+axis))
	}
	return sets, sweep
}

func group(ids []string, counts func(key string) bool) []Set {
	var sets []Set
	for _, id := range ids {
		params := paramsOf(id)
		maps.DeleteFunc(params, func(key, _ string) bool { return !counts(key) })
		at := slices.IndexFunc(sets, func(set Set) bool { return maps.Equal(set.Params, params) })
		if at < 0 {
			at, sets = len(sets), append(sets, Set{Params: params})
		}
		sets[at].IDs = append(sets[at].IDs, id)
	}
	return sets
}

// axisOf prefers a key with several numbers for values, and then the one with the most values.
func axisOf(ids []string) (axis string, isNumeric bool) {
	values := map[string]map[string]bool{}
	for _, id := range ids {
		for key, value := range paramsOf(id) {
			if values[key] == nil {
				values[key] = map[string]bool{}
			}
			values[key][value] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		numeric := len(values[key]) > 1
		for value := range values[key] {
			_, err := strconv.ParseFloat(value, 64)
			numeric = numeric && err == nil && strings.Trim(value, "0123456789.-+e") == ""
		}
		if numeric && !isNumeric || numeric == isNumeric && len(values[key]) > len(values[axis]) {
			axis, isNumeric = key, numeric
		}
	}
	return axis, isNumeric
}

func label(params map[string]string) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(params)) {
		parts = append(parts, key+"="+params[key])
	}
	return strings.Join(parts, "/")
}
