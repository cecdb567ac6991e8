package main

import (
	"github.com/spf13/cobra"

	"benchpad/internal/catalog"
	"benchpad/internal/report"
)

func listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list",
		Short: "List the scenarios, with their variants, parameters and presets",
		Args:  cobra.NoArgs,
	}
	output := addFormatFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *output == formatJSON {
			return failed(writeJSON(command.OutOrStdout(), catalog.Scenarios))
		}
		return failed(report.List(command.OutOrStdout(), catalog.Scenarios))
	}
	return command
}
