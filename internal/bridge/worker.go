package bridge

import "benchpad/internal/engine"

// inboxSize holds more progress replies than a set-up sends while the page draws.
const inboxSize = 1024

// A worker is the engine's line to a runner in a Web Worker.
type worker struct {
	bridge *bridge
	number int
	inbox  chan engine.Message
}

func (b *bridge) startWorker() (engine.Conn, error) {
	b.mu.Lock()
	w := &worker{bridge: b, number: len(b.workers) + 1, inbox: make(chan engine.Message, inboxSize)}
	b.workers[w.number] = w
	b.mu.Unlock()
	b.emit(Event{Start: w.number})
	return w, nil
}

// deliver never blocks, or a runner that floods its inbox could keep Stop from being heard.
func (b *bridge) deliver(number int, message engine.Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if w := b.workers[number]; w != nil {
		select {
		case w.inbox <- message:
		default:
		}
	}
}

func (w *worker) Send(request []byte) {
	w.bridge.emit(Event{Request: &RunnerText{Runner: w.number, Text: string(request)}})
}

func (w *worker) Messages() <-chan engine.Message { return w.inbox }

func (w *worker) Close() { w.bridge.emit(Event{Close: w.number}) }
