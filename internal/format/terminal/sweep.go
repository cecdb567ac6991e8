package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"benchpad/internal/analysis/compare"
	"benchpad/internal/result"
	"benchpad/internal/text/plaintext"
	"benchpad/internal/text/units"
	"benchpad/scenarios"
)

// A View says what to show besides the times. Featured is a metric, and IsWide adds the lesser columns.
type View struct {
	Metrics  []scenarios.Metric
	Featured string
	IsWide   bool
}

// Document writes a result's claims and tables. A sweep ends with its times side by
// side, and with the trends of the time and of the featured metric.
func Document(w io.Writer, document result.Document, view View) error {
	featured := view.Featured
	if document.IsPaired() && len(document.Runs) > 0 {
		return Changes(w, []result.Document{document})
	}
	var out strings.Builder
	writeAlerts(&out, "", document)
	for _, claim := range document.Claims {
		fmt.Fprintf(&out, "%s\n\n", wrap(claim.Answer, "  "))
	}
	writeNotes(&out, "", document.Notes())
	if document.Suite != nil {
		writeSuite(&out, *document.Suite)
	}
	if document.IsHistory() && len(document.Runs) > 0 {
		writeHistory(&out, document)
		_, err := io.WriteString(w, out.String())
		return err
	}
	if len(document.Runs) == 0 && document.Suite == nil && document.Source != nil {
		for _, file := range document.Source.Files {
			writeQuoted(&out, "No results, only the source of "+file.Name, file.Text)
		}
	}
	for i, sheet := range document.Sheets() {
		if i > 0 {
			out.WriteByte('\n')
		}
		writeRun(&out, sheet, view)
	}
	if sweep := document.Sweep; sweep != nil && len(sweep.Trends) > 0 {
		fmt.Fprintf(&out, "\nTime by %s\n\n", plaintext.Line(sweep.Param))
		writeSweep(&out, document)
		for _, name := range slices.Compact([]string{scenarios.Time, cmp.Or(featured, scenarios.Time)}) {
			if trend, has := sweep.Trends[name]; has {
				writeTrend(&out, trend)
			}
		}
	}
	if sweep := document.Sweep; sweep != nil {
		writeSteps(&out, sweep.Steps)
	}
	if overview := document.Overview; overview != nil && featured != scenarios.Time && overview.Answers[featured] != "" {
		fmt.Fprintf(&out, "\n%s\n", wrap(overview.Answers[featured], ""))
	}
	answer, arranged := document.Closing()
	if answer != "" {
		fmt.Fprintf(&out, "\n%s\n", wrap(answer, ""))
	}
	if arranged != "" {
		fmt.Fprintf(&out, "\n%s\n", wrap(arranged+" To change that, use --arrange rivals or --arrange suite.", ""))
	}
	writeProfiles(&out, "", document)
	_, err := io.WriteString(w, out.String())
	return err
}

func writeHistory(out *strings.Builder, document result.Document) {
	fmt.Fprintln(out, wrap(document.Sweep.Trends[scenarios.Time].Answer, ""))
	writeSteps(out, document.Sweep.Steps)
	out.WriteByte('\n')
	const stepColumn = 5
	writeGrid(out, compare.HistoryGrid(document), func(at int) bool { return at < 2 || at == stepColumn })
	fmt.Fprintf(out, "\n%s\n", plaintext.Line(document.SharedMachine().Describe()))
}

func writeSteps(out *strings.Builder, steps []result.Step) {
	for _, step := range steps {
		fmt.Fprintf(out, "- %s\n", wrap(step.Text, "  "))
	}
}

func writeSweep(out *strings.Builder, document result.Document) {
	var rows []result.Variant
	columns := []column{nameColumn}
	for i, run := range document.Runs {
		if document.Sweep.Values[i] == "" {
			continue
		}
		for _, variant := range run.Variants {
			variant.ID = result.Stem(variant.ID, document.Sweep.Param)
			if !slices.ContainsFunc(rows, func(row result.Variant) bool { return row.ID == variant.ID }) {
				rows = append(rows, variant)
			}
		}
		columns = append(columns, figure(plaintext.Line(document.Sweep.Values[i]), units.Time, func(row result.Variant) *float64 {
			if variant := run.Like(row.ID); variant != nil {
				return variant.TimeNs
			}
			return nil
		}))
	}
	writeColumns(out, columns, rows)
}

func writeTrend(out *strings.Builder, trend result.Trend) {
	fmt.Fprintf(out, "\n%s\n", wrap(trend.Answer, ""))
	for _, crossing := range trend.Crossings {
		fmt.Fprintf(out, "- %s\n", wrap(crossing.Text, "  "))
	}
}
