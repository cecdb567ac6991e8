//go:build js && wasm

// Benchpad is the site's WebAssembly program. Its argument makes it the engine
// or a runner; one module for both saves downloading the Go runtime twice.
package main

import (
	"os"

	"benchpad/internal/catalog"
	"benchpad/internal/host/page"
	"benchpad/internal/runner/scenario"
	"benchpad/wasm/port"
)

func main() {
	worker, err := port.Open()
	if err != nil {
		panic(err)
	}
	if len(os.Args) > 1 && os.Args[1] == "engine" {
		page.Serve(catalog.Scenarios, worker.Incoming, func(event []byte) { worker.Send(event, true) })
		return
	}
	scenario.Serve(catalog.Scenarios, worker.Incoming, worker.Send)
}
