// Package internal holds the source of the packages that are compiled into a user's test binary.
package internal

import "embed"

// Harness holds package harness and all that it imports of Benchpad's.
//
//go:embed harness/*.go protocol/*.go gauge/*.go slicer/*.go
var Harness embed.FS
