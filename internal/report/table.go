// Package report writes results and scenarios as text for a terminal.
package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"benchpad/internal/plaintext"
	"benchpad/internal/result"
	"benchpad/internal/units"
	"benchpad/scenarios"
)

type column struct {
	heading string
	cell    func(result.Variant) string
	isText  bool
}

// writeRun writes the setting, the answer, a row per variant, and any warnings.
func writeRun(out *strings.Builder, run result.Run, metrics []scenarios.Metric) {
	writeHeading(out, run)
	if run.Answer != "" {
		fmt.Fprintf(out, "%s\n\n", wrap(run.Answer, ""))
	}
	writeColumns(out, columns(run, metrics), run.Variants)
	writeNotes(out, run)
}

func writeHeading(out *strings.Builder, run result.Run) {
	fmt.Fprintln(out, plaintext.Line(strings.TrimSpace(run.Scenario+" "+result.Pairs(run.Settings()))))
	machine := run.Machine
	if machine.Label != "" {
		out.WriteString(plaintext.Line(machine.Label) + ": ")
	}
	out.WriteString(plaintext.Line(machine.Describe()))
	if machine.TimerStepNs > 0 {
		fmt.Fprintf(out, ", timer step %s", units.Time(machine.TimerStepNs))
	}
	if run.EmptyLoopNs > 0 {
		fmt.Fprintf(out, ", empty loop %s", units.Time(run.EmptyLoopNs))
	}
	rounds := 0
	for _, variant := range run.Variants {
		rounds = max(rounds, len(variant.SamplesNs))
	}
	if run.Mode != "" && !run.SummariesOnly {
		fmt.Fprintf(out, "\n%s mode, rounds: %d, time: %s", plaintext.Line(string(run.Mode)), rounds, units.Time(run.ElapsedNs))
	}
	if run.Partial {
		out.WriteString(" (partial: the run was stopped)")
	}
	out.WriteString("\n\n")
}

var nameColumn = column{heading: "Variant", isText: true, cell: func(v result.Variant) string { return plaintext.Line(v.ID) }}

func figure(heading string, write func(float64) string, pick func(result.Variant) *float64) column {
	return column{heading: heading, cell: func(v result.Variant) string { return units.Optional(pick(v), write) }}
}

func columns(run result.Run, metrics []scenarios.Metric) []column {
	all := []column{
		nameColumn,
		figure("Median", units.Time, func(v result.Variant) *float64 { return v.MedianNs }),
		figure("Mean", units.Time, func(v result.Variant) *float64 { return v.MeanNs }),
		figure("Error", units.Time, func(v result.Variant) *float64 { return v.ErrorNs }),
		figure("StdDev", units.Time, func(v result.Variant) *float64 { return v.StdDevNs }),
		figure("Ratio", units.Ratio, func(v result.Variant) *float64 { return v.Ratio }),
		{heading: "95% interval", cell: ratioInterval},
		{heading: "Verdict", isText: true, cell: func(v result.Variant) string { return verdict(run, v) }},
		figure("Allocated", units.Bytes, func(v result.Variant) *float64 { return v.BytesPerOp }),
		figure("Allocs", units.Count, func(v result.Variant) *float64 { return v.AllocsPerOp }),
	}
	for _, metric := range metrics {
		write := units.Count
		if metric.InBytes {
			write = units.Bytes
		}
		all = append(all, figure(plaintext.Line(metric.Label), write, func(v result.Variant) *float64 { return v.Metric(metric.Name) }))
	}
	return all
}

func ratioInterval(v result.Variant) string {
	if v.RatioLow == nil || v.RatioHigh == nil {
		return units.Absent
	}
	return units.Ratio(*v.RatioLow) + "–" + units.Ratio(*v.RatioHigh)
}

func verdict(run result.Run, v result.Variant) string {
	switch {
	case v.Error != "":
		return "failed"
	case v.Skipped != "":
		return "skipped"
	case v.ID == run.Baseline:
		return "baseline"
	case v.Verdict == "":
		return units.Absent
	default:
		return string(v.Verdict)
	}
}

func writeColumns(out *strings.Builder, columns []column, variants []result.Variant) {
	grid := make([][]string, 1+len(variants))
	for _, column := range columns {
		grid[0] = append(grid[0], column.heading)
		for i, variant := range variants {
			grid[1+i] = append(grid[1+i], column.cell(variant))
		}
	}
	writeGrid(out, grid, func(at int) bool { return columns[at].isText })
}

// writeGrid sets text to the left, and figures to the right.
func writeGrid(out *strings.Builder, grid [][]string, isText func(column int) bool) {
	widths := make([]int, len(grid[0]))
	for _, row := range grid {
		for at, cell := range row {
			widths[at] = min(max(widths[at], utf8.RuneCountInString(cell)), 2*lineWidth)
		}
	}
	for _, row := range grid {
		var line strings.Builder
		for at, cell := range row {
			width := widths[at]
			if isText(at) {
				width = -width
			}
			fmt.Fprintf(&line, "%*s  ", width, plaintext.Line(cell))
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
}

func writeNotes(out *strings.Builder, run result.Run) {
	// The heading has said so.
	run.Partial = false
	notes := run.Notes()
	if len(notes) > 0 {
		out.WriteByte('\n')
	}
	for _, note := range notes {
		fmt.Fprintln(out, wrap(note, "  "))
	}
	for _, variant := range run.Variants {
		if variant.Output != "" {
			writeQuoted(out, variant.ID+" printed", variant.Output)
		}
	}
}
