//go:build !wasm

package testingb

import (
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"benchpad/internal/runner/protocol"
)

// The reply is larger than the pipe, so the runner is still sending it when the test looks, as it may be when it is frozen.
func TestARunnerThatIsFrozenAsItRepliesIsNotTakenForHung(t *testing.T) {
	replies, output, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	input, requests, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	keptOpen = requests
	stdin, stdout := os.Stdin, os.Stdout
	os.Stdin, os.Stdout = input, output
	h := &Harness{lines: protocol.OpenLines()}
	os.Stdin, os.Stdout = stdin, stdout

	h.guard.arm(float64(time.Hour))
	go func() {
		defer output.Close()
		h.send(protocol.Reply{Error: strings.Repeat("x", 2<<20)})
	}()
	if _, err := replies.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	if h.guard.timer.Stop() {
		t.Error("the watchdog was still running")
	}
	if _, err := io.Copy(io.Discard, replies); err != nil {
		t.Fatal(err)
	}
}

// keptOpen keeps the runner's input from ending, at which it would exit.
var keptOpen *os.File
