// Package runner holds the source of the packages that are compiled into a user's test binary.
package runner

import "embed"

// Harness holds package harness and all that it imports of Benchpad's.
//
//go:embed testingb/*.go protocol/*.go clock/*.go slicer/*.go
var Harness embed.FS
