package result

import (
	"fmt"
	"strings"
)

// Notes lists what a reader of the run's table must also know. Each warning comes once, with its variants.
func (r *Run) Notes() (notes []string) {
	if r.Partial {
		notes = append(notes, "Partial: the run was stopped, so these are only its finished rounds.")
	}
	if r.SummariesOnly {
		notes = append(notes, "Summaries only: the samples were left out, to shorten a link.")
	}
	var warnings []Warning
	warned := map[Warning][]string{}
	for _, variant := range r.Variants {
		if variant.Error != "" {
			notes = append(notes, fmt.Sprintf("Failed: %s: %s", variant.ID, variant.Error))
		}
		if variant.Skipped != "" {
			notes = append(notes, fmt.Sprintf("Skipped: %s: %s", variant.ID, variant.Skipped))
		}
		for _, warning := range variant.Warnings {
			if warned[warning] == nil {
				warnings = append(warnings, warning)
			}
			warned[warning] = append(warned[warning], variant.ID)
		}
	}
	for _, warning := range r.Warnings {
		notes = append(notes, "Warning: "+warning.Message)
	}
	for _, warning := range warnings {
		notes = append(notes, fmt.Sprintf("Warning: %s: %s", strings.Join(warned[warning], ", "), warning.Message))
	}
	return notes
}
