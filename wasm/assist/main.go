//go:build js && wasm

// Assist is the program behind the editor's completion, its signatures, and the errors that need no compiler.
package main

import (
	"benchpad/internal/toolchain/assist"
	"benchpad/wasm/port"
)

func main() { port.Answer(assist.New("").Ask) }
