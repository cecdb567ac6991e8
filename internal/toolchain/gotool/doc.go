// Package gotool builds a user's benchmarks with the installed Go.
//
// [Compile] makes a [Program] from a file, an archive or a package, and [Program.Layouts] links it again with other code
// layouts. A [Tool] runs the go command with package testing patched to call package testingb (hook.go). All
// changes are made with -overlay or in a mirror of GOROOT, so no file outside a temporary folder is touched.
package gotool
