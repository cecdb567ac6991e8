package export

import (
	"bytes"
	"fmt"

	"benchpad/internal/analysis/compare"
)

// writeForReview is the Markdown of a paired run, to be pasted into a code review.
func (r Report) writeForReview(out *bytes.Buffer) {
	report := compare.PairedReport(r.Results)
	paragraph(out, "", report.Tests)
	r.writeAlerts(out)
	fmt.Fprintf(out, "**%s**\n\n", escape(report.Answer))
	r.writeNotes(out)
	writePaired(out, report)
	out.Truncate(out.Len() - 1)
}

func writePaired(out *bytes.Buffer, report compare.Paired) {
	if report.Unchanged != "" {
		report.Grid = append(report.Grid, []string{report.Unchanged, "", "", "", report.Reach, "same", "", ""})
	}
	writeGrid(out, report.Grid)
	out.WriteString("<details>\n<summary>Machine</summary>\n\n")
	for _, line := range report.Conditions {
		paragraph(out, "", line)
	}
	out.WriteString("</details>\n\n")
}
