//go:build js && wasm

// Package port connects a Go program to the worker script that hosts it, which
// is one of the workers in web/src/wasm. Messages are text in both directions.
package port

import (
	"fmt"

	"github.com/hack-pad/safejs"
)

// A Port is the program's end of the connection.
type Port struct {
	host safejs.Value
	// Incoming yields the page's messages, and is never closed.
	Incoming <-chan []byte
}

// Open tells the host that the program is ready for messages.
func Open() (*Port, error) {
	host, err := safejs.Global().Get("benchpadHost")
	if err != nil {
		return nil, err
	}
	incoming := make(chan []byte, 1)
	receive, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		// A callback that waited for the work could never be woken by a timer, so it only hands over.
		text, err := textOf(args)
		if err != nil {
			return err.Error()
		}
		incoming <- []byte(text)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if _, err := host.Call("listen", receive.Value()); err != nil {
		return nil, fmt.Errorf("this program needs Benchpad's worker script: %w", err)
	}
	return &Port{host: host, Incoming: incoming}, nil
}

func textOf(args []safejs.Value) (string, error) {
	if len(args) != 1 || args[0].Type() != safejs.TypeString {
		return "", fmt.Errorf("a message is one string, not these %d arguments", len(args))
	}
	return args[0].String()
}

// Send posts a message. With whenIdle it leaves only once every goroutine is
// waiting, so that the collector's leftovers cannot overlap what comes next.
func (p *Port) Send(message []byte, whenIdle bool) {
	if _, err := p.host.Call("send", string(message), whenIdle); err != nil {
		// With no way to reach the page, ending is the only signal left.
		panic(err)
	}
}

// Answer makes a program one that replies to each message, for ever.
func Answer(reply func(question []byte) []byte) {
	page, err := Open()
	if err != nil {
		panic(err)
	}
	for question := range page.Incoming {
		page.Send(reply(question), false)
	}
}
