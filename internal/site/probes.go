//go:build probes

package site

import "embed"

const folder = "probes"

//go:embed all:probes
var embedded embed.FS
