//go:build probes

package catalog

import "benchpad/internal/probes"

var extra = probes.Scenarios
