package bridge

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"benchpad/internal/analysis"
	"benchpad/internal/engine"
	"benchpad/internal/result"
	"benchpad/internal/runner"
	"benchpad/scenarios"
)

// Serve handles the commands of one run or one rebase, until the channel
// closes. Commands and events are JSON. send may be called from any goroutine.
func Serve(catalog scenarios.List, commands <-chan []byte, send func(event []byte)) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	b := &bridge{catalog: catalog, send: send, drawn: make(chan struct{}, 1), workers: map[int]*worker{}}
	for data := range commands {
		var command Command
		switch err := json.Unmarshal(data, &command); {
		case err != nil:
			b.finish(result.Run{}, fmt.Errorf("unreadable command: %w", err))
		case command.Run != nil:
			go func() { b.finish(b.run(ctx, *command.Run)) }()
		case command.Rebase != nil:
			err := analysis.Compare(&command.Rebase.Run, command.Rebase.Baseline)
			b.finish(command.Rebase.Run, err)
		case command.Stop:
			stop()
		case command.Hidden != nil:
			b.gate.SetPaused(*command.Hidden)
		case command.Drawn:
			select {
			case b.drawn <- struct{}{}:
			default:
			}
		case command.Reply != nil:
			b.deliver(command.Reply.Runner, engine.Message{Reply: []byte(command.Reply.Text)})
		case command.Ended != nil:
			b.deliver(command.Ended.Runner, engine.Message{Ended: runner.CrashReason(command.Ended.Output, command.Ended.Ending)})
		}
	}
}

type bridge struct {
	catalog scenarios.List
	send    func([]byte)
	gate    engine.Gate
	drawn   chan struct{}

	mu      sync.Mutex
	workers map[int]*worker
}

func (b *bridge) emit(event Event) {
	data, err := json.Marshal(event)
	if err != nil {
		b.finish(result.Run{}, err)
		return
	}
	b.send(data)
}

func (b *bridge) finish(run result.Run, err error) {
	if err != nil {
		b.emit(Event{Outcome: &Outcome{Error: err.Error()}})
		return
	}
	b.emit(Event{Outcome: &Outcome{Run: &run}})
}

func (b *bridge) run(ctx context.Context, command RunCommand) (result.Run, error) {
	plan, err := engine.NewPlan(b.catalog, command.Job)
	if err != nil {
		return result.Run{}, err
	}
	return engine.Run(ctx, engine.Host{
		Start:        b.startWorker,
		Machine:      engine.ThisMachine(command.Runtime, command.Cores),
		MemoryBudget: command.MemoryBudget,
		Gate:         &b.gate,
		Report:       b.report,
	}, plan)
}

func (b *bridge) report(ctx context.Context, progress engine.Progress) {
	b.emit(Event{Progress: &progress})
	select {
	case <-b.drawn:
	case <-ctx.Done():
	}
}
