package terminal

import (
	"fmt"
	"io"
	"strings"

	"benchpad/internal/analysis/compare"
	"benchpad/internal/result"
	"benchpad/internal/text/plaintext"
)

// Comparison writes the results that were compared, what differs between them, and each table and change.
func Comparison(w io.Writer, results []result.Document, c compare.Comparison, absolute bool) error {
	var out strings.Builder
	for i, document := range results {
		writeAlerts(&out, c.Names[i], document)
	}
	for _, claim := range c.Claims {
		fmt.Fprintf(&out, "%s\n\n", wrap(claim.Answer, "  "))
	}
	for i, document := range results {
		if !c.Alone(i) {
			writeNotes(&out, c.Names[i], document.Notes())
		}
	}
	for i, document := range results {
		if len(document.Runs) > 0 {
			fmt.Fprintln(&out, wrap(c.Names[i]+": "+document.SharedMachine().Describe(), "  "))
		}
	}
	for _, reason := range c.TwoMachines {
		fmt.Fprintf(&out, "\n%s\n", wrap(reason+" For before and after, add --before-after.", ""))
	}
	if c.Summary != "" {
		fmt.Fprintf(&out, "\n%s\n", wrap(c.Summary, ""))
	}
	for _, difference := range c.Differences {
		fmt.Fprintf(&out, "\n%s\n", wrap(difference, ""))
	}
	for _, table := range c.Tables {
		fmt.Fprintf(&out, "\nAcross machines: %s\n%s\n\n", plaintext.Line(table.Title), wrap(table.Answer, ""))
		writeGrid(&out, table.Grid(c.Names, absolute), firstColumn)
		for _, flip := range table.Flips[min(1, len(table.Flips)):] {
			fmt.Fprintf(&out, "- %s\n", wrap(flip, "  "))
		}
	}
	for _, change := range c.Changes {
		fmt.Fprintf(&out, "\nBefore and after: %s\n%s\n\n", plaintext.Line(change.Title), wrap(change.Caveat()+" "+change.Answer, ""))
		writeGrid(&out, change.Grid(), firstColumn)
		fmt.Fprintf(&out, "\n%s\n", wrap(change.Method, ""))
	}
	for i, document := range results {
		if !c.Alone(i) {
			writeProfiles(&out, c.Names[i], document)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func firstColumn(column int) bool { return column == 0 }
