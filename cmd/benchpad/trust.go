package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"benchpad/internal/format/plaintext"
	"benchpad/internal/host/local"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/gosource"
)

func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// askToRun shows all of an order's code, and fails unless the person agrees to run it.
func askToRun(command *cobra.Command, order local.Order) error {
	input, screen := command.InOrStdin(), command.ErrOrStderr()
	if !isTerminal(input) || !isTerminal(screen) {
		return errors.New("it has code, which could do anything that you can: run this at a terminal to read the code first, or add --trust")
	}
	showFiles(screen, "", filesOf(order.Before), " (the old version)")
	showFiles(screen, order.Source.Scenario, order.Source.Files, "")
	if mayNeedModules(order.Source.Files) || mayNeedModules(filesOf(order.Before)) {
		fmt.Fprintln(screen, "Any modules that it imports will be downloaded and run too. Their code is not shown here.")
	}
	if settings := order.Job.Settings; len(settings) > 0 {
		note(command, "Its settings are %s.", result.Pairs(settings))
	}
	fmt.Fprint(screen, "This code could do anything that you can on this machine. Run it? [y/N] ")
	if answer := strings.ToLower(readLine(command.Context(), input)); answer != "y" && answer != "yes" {
		return errors.New("nothing was run")
	}
	return nil
}

// mayNeedModules is false only for one file that imports nothing but what could be a standard package.
func mayNeedModules(files []result.File) bool {
	prepared, _ := gosource.PrepareAll(files[:min(1, len(files))], func() []string { return nil }) // One that does not parse is not built.
	return len(files) > 1 || slices.ContainsFunc(prepared, func(file gosource.Prepared) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(file.Imports)), func(path string) bool { return strings.Contains(path, ".") })
	})
}

// showFiles numbers the lines, so that none can pass for a heading or for the question.
func showFiles(screen io.Writer, folder string, files []result.File, role string) {
	for _, file := range files {
		fmt.Fprintf(screen, "── %s%s ──\n", plaintext.Line(strings.TrimPrefix(folder+"/"+file.Name, "/")), role)
		if file.Encoding != "" {
			fmt.Fprint(screen, "It is data, and not text.\n\n")
			continue
		}
		// The build takes a lone carriage return for a line break too.
		text := plaintext.Lines(strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Text), "\n"))
		for at, line := range strings.Split(text, "\n") {
			fmt.Fprintf(screen, "%4d\t%s\n", at+1, line)
		}
		fmt.Fprintln(screen)
	}
}

// readLine returns nothing after Ctrl-C.
func readLine(ctx context.Context, input io.Reader) string {
	lines := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(input).ReadString('\n') // No answer is a refusal.
		lines <- strings.TrimSpace(line)
	}()
	select {
	case line := <-lines:
		return line
	case <-ctx.Done():
		return ""
	}
}
