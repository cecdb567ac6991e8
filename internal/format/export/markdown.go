package export

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchpad/internal/analysis/compare"
	"benchpad/internal/result"
	"benchpad/internal/text/plaintext"
	"benchpad/internal/text/units"
	"benchpad/scenarios"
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
		out.WriteString("|\n")
		if i == 0 {
			fmt.Fprintf(out, "| :--- |%s\n", strings.Repeat(" ---: |", len(row)-1))
		}
	}
	out.WriteByte('\n')
}

func (r Report) writeMarkdown(out *bytes.Buffer) {
	if compare.AreOneReport(r.Results) {
		r.writeForReview(out)
		return
	}
	var title, note string
	for _, document := range r.Results {
		title, note = cmp.Or(title, document.Title), cmp.Or(note, document.Note)
	}
	paragraph(out, "## ", title)
	paragraph(out, "", note)
	r.writeAlerts(out)
	r.writeClaims(out)
	r.writeNotes(out)
	if c := r.Comparison; c != nil {
		for _, difference := range slices.Concat(c.Differences, c.TwoMachines) {
			paragraph(out, "> ", difference)
		}
		paragraph(out, "", c.Summary)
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
		if one := r.Results[i : i+1]; compare.AreOneReport(one) {
			report := compare.PairedReport(one)
			paragraph(out, "### ", r.nameOf(i)+document.Runs[0].Scenario)
			paragraph(out, "", report.Answer)
			writePaired(out, report)
			continue
		}
		if sweep := document.Sweep; sweep != nil {
			paragraph(out, "", sweep.Trends[scenarios.Time].Answer)
			for _, crossing := range sweep.Trends[scenarios.Time].Crossings {
				paragraph(out, "", crossing.Text)
			}
			for _, step := range sweep.Steps {
				paragraph(out, "", step.Text)
			}
		}
		if document.IsHistory() && len(document.Runs) > 0 {
			writeGrid(out, compare.HistoryGrid(document))
			paragraph(out, "", document.SharedMachine().Describe()+".")
			continue
		}
		for _, sheet := range document.Sheets() {
			name := strings.Trim(sheet.Machine.Label+", "+document.Name, ", ")
			if r.Comparison != nil {
				name = r.Comparison.Names[i]
			}
			writeRun(out, name, sheet)
		}
		answer, arranged := document.Closing()
		paragraph(out, "", answer)
		paragraph(out, "", arranged)
	}
	out.Truncate(max(0, out.Len()-1))
}

// nameOf goes before what is said of one result among several.
func (r Report) nameOf(at int) string {
	name := r.Results[at].NameAmong(r.Results)
	if r.Comparison != nil && !compare.AreOneReport(r.Results) {
		name = r.Comparison.Names[at]
	}
	return strings.TrimPrefix(name+": ", ": ")
}

func (r Report) writeAlerts(out *bytes.Buffer) {
	for i, document := range r.Results {
		for _, alert := range document.Alerts() {
			writeAlert(out, r.nameOf(i)+alert, document.FailureOf(alert))
		}
	}
}

func writeAlert(out *bytes.Buffer, alert, failure string) {
	fmt.Fprintf(out, "> **%s**\n\n", escape(alert))
	if failure != "" {
		for line := range strings.Lines(failure) {
			fmt.Fprintf(out, "    %s\n", strings.TrimRight(plaintext.Line(line), " "))
		}
		out.WriteByte('\n')
	}
}

func (r Report) writeClaims(out *bytes.Buffer) {
	if r.Comparison != nil && r.Comparison.Claims != nil {
		for _, claim := range r.Comparison.Claims {
			paragraph(out, "", claim.Answer)
		}
		return
	}
	for i, document := range r.Results {
		for _, claim := range document.Claims {
			paragraph(out, "", r.nameOf(i)+claim.Answer)
		}
	}
}

func (r Report) writeNotes(out *bytes.Buffer) {
	for i, document := range r.Results {
		for _, note := range document.Notes() {
			paragraph(out, "> ", r.nameOf(i)+note)
		}
	}
}

// writeRun has BenchmarkDotNet's columns, under the machine's description.
func writeRun(out *bytes.Buffer, name string, sheet result.Sheet) {
	if name != "" {
		name += ": "
	}
	if !sheet.Continues {
		paragraph(out, "### ", sheet.Scenario+" "+result.Pairs(sheet.Settings()))
		paragraph(out, "", strings.TrimSuffix(name+sheet.Machine.Describe()+", "+result.Pairs(sheet.Environment), ", ")+".")
		paragraph(out, "", sheet.Answer)
	}
	writeGrid(out, gridOf(sheet))
}

// gridOf gives a suite the time's interval in the place of its ratios.
func gridOf(sheet result.Sheet) compare.Grid {
	headings := []string{"Ratio", "RatioSD", "Allocated", "Alloc Ratio", "Verdict"}
	if sheet.IsSuite() {
		headings = []string{"95% interval", "Allocated"}
	}
	grid := compare.Grid{slices.Concat([]string{"Method", "Mean", "Error", "StdDev", "Median"}, headings)}
	time := func(ns *float64) string { return units.Optional(ns, units.Time) }
	for _, v := range sheet.Variants {
		row := []string{v.ID, time(v.MeanNs), time(v.ErrorNs), time(v.StdDevNs), time(v.MedianNs)}
		allocated := units.Optional(v.BytesPerOp, units.Bytes)
		if sheet.IsSuite() {
			low, high := v.TimeLowNs, v.TimeHighNs
			row = append(row, units.Interval(low, high, units.Time), allocated)
		} else {
			deviation := units.Optional(v.RatioSD, func(sd float64) string { return fmt.Sprintf("%.2f", sd) })
			row = append(row, units.Optional(v.Ratio, units.Ratio), deviation, allocated, units.Optional(v.AllocRatio, units.Ratio), string(v.Verdict))
		}
		grid = append(grid, row)
	}
	for _, mean := range sheet.GeoMeans {
		grid = append(grid, []string{mean.Label(), "", "", "", "", units.Ratio(mean.Ratio), "", "", "", ""})
	}
	return grid
}
