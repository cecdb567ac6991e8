package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/result"
	"benchpad/internal/units"
	"benchpad/scenarios"
)

// A sweep holds the points of a document that have samples.
type sweep struct {
	param  string
	values []string
	runs   []*result.Run
}

// DescribeSweep works out a sweep's trends, which need two points. No baseline changes them.
func DescribeSweep(document *result.Document, metrics []scenarios.Metric) {
	if document.Sweep == nil {
		return
	}
	s := sweep{param: document.Sweep.Param}
	for i := range document.Runs {
		if run := &document.Runs[i]; slices.ContainsFunc(run.Variants, result.Variant.IsMeasured) && document.Sweep.Values[i] != "" {
			s.values, s.runs = append(s.values, document.Sweep.Values[i]), append(s.runs, run)
		}
	}
	// With a second key varying too, the runs lie on no one line.
	if len(s.runs) < 2 || len(slices.Compact(slices.Sorted(slices.Values(s.values)))) < len(s.values) {
		return
	}
	trends := map[string]result.Trend{scenarios.Time: {Answer: s.timeAnswer(), Crossings: s.crossings(timeMeasure)}}
	for _, m := range countedMeasures(metrics) {
		trends[m.name] = result.Trend{Answer: s.countedAnswer(m), Crossings: s.crossings(m)}
	}
	described := *document.Sweep
	described.Trends, document.Sweep = trends, &described
}

// MetricsOf returns a scenario's declared metrics or, without any, those that the runs have.
func MetricsOf(document result.Document, declared []scenarios.Metric) []scenarios.Metric {
	if declared != nil {
		return declared
	}
	var metrics []scenarios.Metric
	for _, name := range document.MetricNames() {
		if !slices.Contains(scenarios.BuiltInMetrics, name) {
			metrics = append(metrics, scenarios.Metric{Name: name, Label: name})
		}
	}
	return metrics
}

func (s sweep) variants() []string {
	var ids []string
	for _, run := range s.runs {
		for _, variant := range run.Variants {
			if id := result.Stem(variant.ID, s.param); !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

func (s sweep) label(at int) string {
	if count, err := strconv.Atoi(s.values[at]); err == nil {
		return scenarios.FormatCount(count)
	}
	return s.values[at]
}

func (s sweep) opening() string {
	return fmt.Sprintf("%s, as %s goes from %s to %s, ", place(s.runs[0]), s.param, s.label(0), s.label(len(s.runs)-1))
}

func (s sweep) timeAnswer() string {
	first, last := s.runs[0], s.runs[len(s.runs)-1]
	early, late := Ranked(first), Ranked(last)
	if len(s.variants()) == 1 {
		return s.opening() + fmt.Sprintf("%s goes from %s to %s.", s.variants()[0], times(early), times(late))
	}
	spread := func(run *result.Run, ranked []*result.Variant) string {
		return units.Ratio(*Between(run, ranked[len(ranked)-1], ranked[0]).Ratio)
	}
	return s.opening() + fmt.Sprintf("the slowest variant goes from %s× to %s× the time of the fastest. %s.",
		spread(first, early), spread(last, late), s.leadership())
}

func (s sweep) leadership() string {
	unbeaten := s.variants()
	for _, run := range s.runs {
		fastest := Ranked(run)[0]
		unbeaten = slices.DeleteFunc(unbeaten, func(id string) bool {
			variant := run.Like(id)
			return timeMeasure.of(variant) == nil || timeMeasure.order(run, variant, fastest) != 0
		})
	}
	switch len(unbeaten) {
	case 0:
		return "None is the fastest throughout"
	case len(s.variants()):
		return "No run tells them apart"
	default:
		return "Nothing beats " + Names(unbeaten, "or") + " at any point"
	}
}

// countedAnswer sorts the variants by what their line does.
func (s sweep) countedAnswer(m measure) string {
	const flat, wavering = "stays flat", "rises and falls"
	courses := []string{"rises", "falls", wavering, flat}
	byCourse := map[string][]string{}
	for _, id := range s.variants() {
		var line []float64
		for _, run := range s.runs {
			if figure := m.of(run.Like(id)); figure != nil {
				line = append(line, *figure)
			}
		}
		if len(line) < 2 {
			continue
		}
		start, end := line[0], line[len(line)-1]
		course := map[int]string{1: "rises", -1: "falls", 0: flat}[m.change(start, end)]
		if course == flat && m.change(slices.Min(line), slices.Max(line)) != 0 {
			course = wavering
		} else if course != flat {
			id += fmt.Sprintf(" (%s to %s)", m.write(start), m.write(end))
		}
		byCourse[course] = append(byCourse[course], id)
	}
	var parts []string
	for _, course := range courses {
		if ids := byCourse[course]; len(ids) > 0 {
			parts = append(parts, course+" for "+Names(ids, "and"))
		}
	}
	if len(parts) == 0 {
		return s.opening() + m.label + " was not measured twice for any variant."
	}
	return s.opening() + m.label + " " + strings.Join(parts, "; it ") + "."
}
