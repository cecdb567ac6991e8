package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"benchpad/internal/runner"
	"benchpad/internal/units"
)

const (
	// slowdownAllowed is how many times its expected length a request may take.
	slowdownAllowed = 10
	// Silence is counted in ticks, so that a suspended machine is not taken for a hang.
	ticksPerTimeout = 10
)

// A remote is a live runner, as the engine sees it.
type remote struct {
	conn    Conn
	gate    *Gate
	timeout time.Duration
	// onProgress is set during set-up, the only request that reports progress.
	onProgress func(done float64)
}

// ask sends a request that should take about expectedNs, and returns the part
// of the reply that pick chooses.
func ask[T any](ctx context.Context, r *remote, request runner.Request, expectedNs float64, pick func(runner.Reply) *T) (T, error) {
	var none T
	data, err := json.Marshal(request)
	if err != nil {
		return none, err
	}
	r.conn.Send(data)
	for {
		reply, err := r.receive(ctx, r.timeout+time.Duration(slowdownAllowed*expectedNs))
		switch {
		case err != nil:
			return none, err
		case reply.Error != "":
			return none, errors.New(reply.Error)
		case reply.Progress != nil && r.onProgress != nil:
			r.onProgress(*reply.Progress)
		case pick(reply) == nil:
			return none, errors.New("sent a reply that does not answer the request")
		default:
			return *pick(reply), nil
		}
	}
}

func (r *remote) receive(ctx context.Context, limit time.Duration) (reply runner.Reply, err error) {
	ticker := time.NewTicker(limit / ticksPerTimeout)
	defer ticker.Stop()
	for ticks := 0; ticks < ticksPerTimeout; {
		select {
		case <-ctx.Done():
			return reply, ctx.Err()
		case <-ticker.C:
			if !r.gate.isPaused() {
				ticks++
			}
		case message := <-r.conn.Messages():
			if message.Ended != nil {
				return reply, message.Ended
			}
			if err := json.Unmarshal(message.Reply, &reply); err != nil {
				return reply, fmt.Errorf("sent an unreadable reply: %w", err)
			}
			return reply, nil
		}
	}
	return reply, fmt.Errorf("hung: no answer for %s", units.Time(float64(limit)))
}

func (r *remote) setUp(ctx context.Context, setup runner.Setup, onProgress func(done float64)) (runner.Ready, error) {
	r.onProgress = onProgress
	defer func() { r.onProgress = nil }()
	return ask(ctx, r, runner.Request{Setup: &setup}, 0, func(reply runner.Reply) *runner.Ready { return reply.Ready })
}

func (r *remote) time(ctx context.Context, batch runner.Batch, passNs float64) (runner.Timing, error) {
	pick := func(reply runner.Reply) *runner.Timing { return reply.Timing }
	return ask(ctx, r, runner.Request{Time: &batch}, expectedNs(batch, passNs), pick)
}

func (r *remote) count(ctx context.Context, passes int, passNs float64) (runner.Heap, error) {
	pick := func(reply runner.Reply) *runner.Heap { return reply.Heap }
	return ask(ctx, r, runner.Request{Count: passes}, passNs*float64(passes), pick)
}
