//go:build probes

package site

import "embed"

const folder = "built/probes"

//go:embed all:built/probes
var embedded embed.FS
