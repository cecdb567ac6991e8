//go:build !probes

package site

import "embed"

const folder = "release"

//go:embed all:release
var embedded embed.FS
