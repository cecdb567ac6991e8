//go:build !probes

package catalog

import "benchpad/scenarios"

var extra scenarios.List
