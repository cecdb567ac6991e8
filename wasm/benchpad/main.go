//go:build js && wasm

// Benchpad is the site's WebAssembly program. Its argument makes it the engine
// or a runner; one module for both saves downloading the Go runtime twice.
package main

import (
	"os"

	"benchpad/internal/bridge"
	"benchpad/internal/catalog"
	"benchpad/internal/runner"
	"benchpad/wasm/port"
)

func main() {
	page, err := port.Open()
	if err != nil {
		panic(err)
	}
	if len(os.Args) > 1 && os.Args[1] == "engine" {
		bridge.Serve(catalog.Scenarios, page.Incoming, func(event []byte) { page.Send(event, true) })
		return
	}
	runner.Serve(catalog.Scenarios, page.Incoming, page.Send)
}
