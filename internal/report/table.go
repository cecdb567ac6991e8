// Package report writes results and scenarios as text for a terminal.
package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
	out.WriteString(plain(run.Scenario))
	settings := run.Settings()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		fmt.Fprintf(out, " %s=%s", plain(name), plain(settings[name]))
	}
	machine := run.Machine
	fmt.Fprintf(out, "\n%s, %s/%s, %s", plain(machine.Runtime), machine.GOOS, machine.GOARCH, machine.GoVersion)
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
	fmt.Fprintf(out, "\n%s mode, rounds: %d, time: %s", run.Mode, rounds, units.Time(run.ElapsedNs))
	if run.Partial {
		out.WriteString(" (partial: the run was stopped)")
	}
	out.WriteString("\n\n")
}

const absent = "-"

var nameColumn = column{heading: "Variant", isText: true, cell: func(v result.Variant) string { return plain(v.ID) }}

func figure(heading string, write func(float64) string, pick func(result.Variant) *float64) column {
	return column{heading: heading, cell: func(v result.Variant) string {
		if value := pick(v); value != nil {
			return write(*value)
		}
		return absent
	}}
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
		all = append(all, figure(plain(metric.Label), write, func(v result.Variant) *float64 { return v.Metric(metric.Name) }))
	}
	return all
}

func ratioInterval(v result.Variant) string {
	if v.RatioLow == nil || v.RatioHigh == nil {
		return absent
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
		return absent
	default:
		return string(v.Verdict)
	}
}

func writeColumns(out *strings.Builder, columns []column, variants []result.Variant) {
	lines := make([]string, 1+len(variants))
	for _, column := range columns {
		cells := []string{column.heading}
		for _, variant := range variants {
			cells = append(cells, column.cell(variant))
		}
		width := widest(cells)
		if column.isText {
			width = -width
		}
		for i, cell := range cells {
			lines[i] += fmt.Sprintf("%*s  ", width, cell)
		}
	}
	for _, line := range lines {
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}

func writeNotes(out *strings.Builder, run result.Run) {
	var notes []string
	var warnings []result.Warning
	warned := map[result.Warning][]string{}
	for _, variant := range run.Variants {
		if variant.Error != "" {
			notes = append(notes, fmt.Sprintf("Failed: %s: %s", variant.ID, variant.Error))
		}
		if variant.Skipped != "" {
			notes = append(notes, fmt.Sprintf("Skipped: %s: %s", variant.ID, variant.Skipped))
		}
		for _, warning := range variant.Warnings {
			if warned[warning] == nil {
				warnings = append(warnings, warning)
			}
			warned[warning] = append(warned[warning], variant.ID)
		}
	}
	for _, warning := range run.Warnings {
		notes = append(notes, "Warning: "+warning.Message)
	}
	for _, warning := range warnings {
		notes = append(notes, fmt.Sprintf("Warning: %s: %s", strings.Join(warned[warning], ", "), warning.Message))
	}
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
