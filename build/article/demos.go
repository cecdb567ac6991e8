// Package article declares the demos of the example article, for the build and for make record.
package article

import (
	"path/filepath"
	"strings"

	"benchpad/internal/site/demo"
)

// Demos returns each by its name in web/src/pages/article/index.html.
func Demos() map[string]demo.Demo {
	return map[string]demo.Demo{
		"Switches": {
			Heading: "Does a type switch care what its cases are?", Scenario: "events",
			Variants: []string{"enum-sealed", "type-sealed", "type-open"}, Controls: []string{"types"}, Code: true,
		},
		"Alternatives": {
			Heading: "What could replace the switch?", Scenario: "events",
			Variants: []string{"type-sealed", "method", "table", "union"}, Controls: []string{"order"},
		},
	}
}

// RecordingPath says where in the project the result that a demo opens with is kept.
func RecordingPath(name string) string {
	return filepath.Join("build", "article", strings.ToLower(name)+".json")
}
