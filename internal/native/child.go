package native

import (
	"bufio"
	"fmt"
	"os"
	"runtime/metrics"
	"slices"
	"time"

	"benchpad/internal/runner"
	"benchpad/scenarios"
)

// replyMark tells a reply from whatever a package printed while it was initialised.
const replyMark = "\x1ebenchpad "

// memoryLimit is WebAssembly's, so that a variant fails alike on both hosts.
const memoryLimit = 4 << 30

// Serve makes this process a runner. It exits when its standard input closes,
// even in the middle of a batch, so that it never outlives the engine.
func Serve(catalog scenarios.List) {
	replies := os.Stdout
	os.Stdout = os.Stderr

	requests := make(chan []byte, 1)
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			requests <- slices.Clone(lines.Bytes())
		}
		os.Exit(0)
	}()
	go enforceMemoryLimit()
	runner.Serve(catalog, requests, func(reply []byte, _ bool) { fmt.Fprintf(replies, "%s%s\n", replyMark, reply) })
}

// enforceMemoryLimit ends a runaway variant before it takes the machine down.
// It allocates nothing, so it does not show in the counts.
func enforceMemoryLimit() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for metrics.Read(heap); heap[0].Value.Uint64() <= memoryLimit; metrics.Read(heap) {
		time.Sleep(100 * time.Millisecond)
	}
	fmt.Fprintln(os.Stderr, "\nfatal error: out of memory")
	os.Exit(2)
}
