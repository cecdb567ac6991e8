//go:build js && wasm

// Editor is the program behind the page's editor. It is apart from the engine so that
// a visitor who only runs scenarios does not download a Go parser.
package main

import (
	"benchpad/internal/toolchain/editor"
	"benchpad/wasm/port"
)

func main() { port.Answer(editor.New("").Ask) }
