package terminal

import (
	"fmt"
	"io"
	"strings"

	"benchpad/internal/analysis/compare"
	"benchpad/internal/result"
)

// Changes writes one report of results that [compare.AreOneReport].
func Changes(w io.Writer, results []result.Document) error {
	var out strings.Builder
	report := compare.PairedReport(results)
	for _, document := range results {
		writeAlerts(&out, document.NameAmong(results), document)
	}
	fmt.Fprintf(&out, "%s\n\n", wrap(report.Answer, ""))
	for _, document := range results {
		writeNotes(&out, document.NameAmong(results), document)
	}
	if len(report.Grid) > 1 {
		const verdictColumn = 5
		writeGrid(&out, report.Grid, func(at int) bool { return at == 0 || at == verdictColumn })
		out.WriteByte('\n')
	}
	if report.Unchanged != "" {
		fmt.Fprintf(&out, "%s\n\n", wrap(report.Unchanged+" ("+report.Reach+")", "  "))
	}
	for _, line := range append([]string{report.Tests}, report.Conditions...) {
		if line != "" {
			fmt.Fprintln(&out, wrap(line, "  "))
		}
	}
	for _, document := range results {
		writeProfiles(&out, document.NameAmong(results), document)
	}
	_, err := io.WriteString(w, out.String())
	return err
}
