// Package gosource makes a Go file out of what a user pastes, and reads what a build needs from it.
//
// [Prepare] removes Markdown and adds a missing package clause and imports. Every change stays on its line, so
// that messages have the user's own line numbers. It also lists the file's [Contents]: tests, benchmarks and
// flags. [Format] is gofmt with the imports fixed, and [Clues] collects evidence for package arrange.
package gosource
