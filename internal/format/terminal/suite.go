package terminal

import (
	"fmt"
	"strings"

	"benchpad/internal/format/plaintext"
	"benchpad/internal/result"
)

func writeSuite(out *strings.Builder, suite result.Suite) {
	if suite.Output != "" {
		writeQuoted(out, "The code printed", suite.Output)
		out.WriteByte('\n')
	}
	switch {
	case suite.TestFailure != "":
		writeQuoted(out, "The tests failed, so the benchmarks may be timing wrong code", suite.TestFailure)
		out.WriteByte('\n')
	case suite.Tests > 0:
		fmt.Fprintf(out, "Tests passed: %d\n\n", suite.Tests)
	}
}

// writeQuoted sets a program's own lines off, so that none can pass for a result.
func writeQuoted(out *strings.Builder, heading, text string) {
	const mostLines = 40
	fmt.Fprintf(out, "%s:\n", plaintext.Line(heading))
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for _, line := range lines[:min(len(lines), mostLines)] {
		fmt.Fprintf(out, "  | %s\n", plaintext.Line(line))
	}
	if len(lines) > mostLines {
		out.WriteString("  … and more\n")
	}
}
