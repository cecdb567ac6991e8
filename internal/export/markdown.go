package export

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"benchpad/internal/compare"
	"benchpad/internal/plaintext"
	"benchpad/internal/result"
	"benchpad/internal/units"
)

var (
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#$@{}]|://")
	// What would start a list, or make a rule or a heading, at the start of a paragraph.
	blockMarker = regexp.MustCompile(`^(\d*)([-+=.)])`)
)

func escape(text string) string {
	return markup.ReplaceAllString(strings.TrimSpace(plaintext.Line(text)), `\$0`)
}

func paragraph(out *bytes.Buffer, lead, text string) {
	if text != "" {
		fmt.Fprintf(out, "%s%s\n\n", lead, blockMarker.ReplaceAllString(escape(text), `$1\$2`))
	}
}

func writeGrid(out *bytes.Buffer, grid compare.Grid) {
	for i, row := range grid {
		for _, cell := range row {
			fmt.Fprintf(out, "| %s ", escape(cell))
		}
		if out.WriteString("|\n"); i == 0 {
			fmt.Fprintf(out, "| :--- |%s\n", strings.Repeat(" ---: |", len(row)-1))
		}
	}
	out.WriteByte('\n')
}

func (r Report) writeMarkdown(out *bytes.Buffer) {
	if c := r.Comparison; c != nil {
		for _, difference := range c.Differences {
			paragraph(out, "> ", difference)
		}
		for _, table := range c.Tables {
			paragraph(out, "### ", table.Title)
			paragraph(out, "", table.Answer)
			writeGrid(out, table.Grid(c.Names, r.Absolute))
		}
		for _, change := range c.Changes {
			paragraph(out, "### ", change.Title)
			paragraph(out, "> ", change.Caveat())
			paragraph(out, "", change.Answer)
			writeGrid(out, change.Grid())
			paragraph(out, "", change.Method)
		}
	}
	for i, document := range r.Results {
		for _, run := range document.Runs {
			name := run.Machine.Label
			if r.Comparison != nil {
				name = r.Comparison.Names[i]
			}
			writeRun(out, name, run)
		}
	}
	out.Truncate(max(0, out.Len()-1))
}

// writeRun has BenchmarkDotNet's columns, under the machine's description.
func writeRun(out *bytes.Buffer, name string, run result.Run) {
	paragraph(out, "### ", run.Scenario+" "+result.Pairs(run.Settings()))
	if name != "" {
		name += ": "
	}
	paragraph(out, "", name+run.Machine.Describe()+".")
	paragraph(out, "", run.Answer)
	grid := compare.Grid{{"Method", "Mean", "Error", "StdDev", "Median", "Ratio", "RatioSD", "Allocated", "Alloc Ratio"}}
	time := func(ns *float64) string { return units.Optional(ns, units.Time) }
	for _, v := range run.Variants {
		grid = append(grid, []string{
			v.ID, time(v.MeanNs), time(v.ErrorNs), time(v.StdDevNs), time(v.MedianNs), units.Optional(v.Ratio, units.Ratio),
			units.Optional(v.RatioSD, func(sd float64) string { return fmt.Sprintf("%.2f", sd) }),
			units.Optional(v.BytesPerOp, units.Bytes), units.Optional(v.AllocRatio, units.Ratio),
		})
	}
	writeGrid(out, grid)
	for _, note := range run.Notes() {
		paragraph(out, "> ", note)
	}
}
