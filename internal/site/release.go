//go:build !probes

package site

import "embed"

const folder = "built/release"

//go:embed all:built/release
var embedded embed.FS
