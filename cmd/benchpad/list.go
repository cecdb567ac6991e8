package main

import (
	"github.com/spf13/cobra"

	"benchpad/internal/catalog"
	"benchpad/internal/format/export"
	"benchpad/internal/format/terminal"
)

func listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the scenarios, with their variants, parameters and presets",
		Example: "  benchpad list\n  benchpad list --format json    # with every range, default and description",
		Args:    cobra.NoArgs,
	}
	output := addFormatFlag(command, export.JSON)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *output == export.JSON {
			return failed(export.WriteJSON(command.OutOrStdout(), catalog.Scenarios))
		}
		return failed(terminal.List(command.OutOrStdout(), catalog.Scenarios))
	}
	return command
}
