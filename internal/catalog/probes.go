//go:build probes

package catalog

import "benchpad/internal/catalog/probes"

var extra = probes.Scenarios
