package page

import "benchpad/internal/engine"

// inboxSize holds more replies than a set-up or a survey sends while the page draws.
const inboxSize = 8192

// A worker is the engine's line to a runner in a Web Worker.
type worker struct {
	bridge *bridge
	number int
	inbox  chan engine.Message
	// output is guarded by the bridge's lock.
	output string
}

func (b *bridge) startWorker(int) (engine.Conn, error) {
	b.mu.Lock()
	b.started++
	w := &worker{bridge: b, number: b.started, inbox: make(chan engine.Message, inboxSize)}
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

func (b *bridge) addOutput(printed RunnerText) {
	const longest = 64 << 10
	b.mu.Lock()
	defer b.mu.Unlock()
	if w := b.workers[printed.Runner]; w != nil && len(w.output) < longest {
		w.output += printed.Text
	}
}

func (w *worker) Output() string {
	w.bridge.mu.Lock()
	defer w.bridge.mu.Unlock()
	return w.output
}

func (w *worker) Send(request []byte) {
	w.bridge.emit(Event{Request: &RunnerText{Runner: w.number, Text: string(request)}})
}

func (w *worker) Messages() <-chan engine.Message { return w.inbox }

func (w *worker) Close() {
	w.bridge.mu.Lock()
	delete(w.bridge.workers, w.number)
	w.bridge.mu.Unlock()
	w.bridge.emit(Event{Close: w.number})
}
