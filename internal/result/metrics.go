package result

import (
	"cmp"
	"maps"
	"slices"
)

// The units of go test that have fields of their own in a [Variant].
const (
	TimeUnit   = "ns/op"
	BytesUnit  = "B/op"
	AllocsUnit = "allocs/op"
)

// IsBuiltInUnit reports whether a unit is one of those.
func IsBuiltInUnit(unit string) bool {
	return unit == TimeUnit || unit == BytesUnit || unit == AllocsUnit
}

// MostMetricColumns keeps a table in proportion where each row has units of its own.
const MostMetricColumns = 20

// MetricNames lists the metrics that get a column: all of them, or else the commonest.
func (d Document) MetricNames() []string {
	counts := map[string]int{}
	for _, run := range d.Runs {
		for _, variant := range run.Variants {
			for name := range variant.Metrics {
				counts[name]++
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	names = names[:min(len(names), MostMetricColumns)]
	slices.Sort(names)
	return names
}

// Metric returns one of the scenario's own figures, or nil.
func (v *Variant) Metric(name string) *float64 {
	if figure, measured := v.Metrics[name]; measured {
		return &figure
	}
	return nil
}

// OtherMetrics writes those that have no column, each as a figure and its unit.
func (v *Variant) OtherMetrics(columns []string, write func(float64) string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(v.Metrics)) {
		if !slices.Contains(columns, name) {
			text = joinKnown(", ", text, write(v.Metrics[name])+" "+name)
		}
	}
	return text
}
