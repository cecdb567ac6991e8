// Package diagnostics reads the compiler's output.
//
// [Problems] finds its errors. [Parse] turns its notes on escapes, inlining and bounds checks into a [Mark]
// each, with an explanation. [Assembly] reads its listing of a function.
package diagnostics
