// Benchpad runs Go micro-benchmarks natively or in a browser, and serves the
// site that runs them in a visitor's.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// hangUp is SIGHUP, which package syscall does not name on every system.
const hangUp = syscall.Signal(1)

func main() {
	stopSignals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup a hang-up is ignored, and listening for it would undo that.
	if !signal.Ignored(hangUp) {
		stopSignals = append(stopSignals, hangUp)
	}
	// Later signals are caught too, so that a second Ctrl-C cannot cut the clean-up short.
	ctx, release := signal.NotifyContext(context.Background(), stopSignals...)
	exitCode := benchpad(ctx, os.Args[1:], os.Stdout, os.Stderr)
	release()
	os.Exit(exitCode)
}

// A failure is an error that is not the fault of how the command was used.
type failure struct{ error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

func benchpad(ctx context.Context, args []string, stdout, stderr io.Writer) (exitCode int) {
	root := &cobra.Command{
		Use:           "benchpad",
		Short:         "Go micro-benchmarks, natively or in a browser",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(serveCommand(), listCommand(), runCommand(), runnerCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "benchpad:", strings.TrimSpace(err.Error()))
	if errors.As(err, new(failure)) {
		return exitFailed
	}
	fmt.Fprintf(stderr, "See %s --help.\n", command.CommandPath())
	return exitUsage
}

// A format is the value of a --format flag.
type format string

const (
	formatTable format = "table"
	formatJSON  format = "json"
)

func addFormatFlag(command *cobra.Command) *format {
	chosen := formatTable
	command.Flags().Var(&chosen, "format", "table or json")
	return &chosen
}

func (f *format) String() string { return string(*f) }

func (f *format) Type() string { return "format" }

func (f *format) Set(text string) error {
	if !slices.Contains([]format{formatTable, formatJSON}, format(text)) {
		return errors.New("the formats are table, json")
	}
	*f = format(text)
	return nil
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
