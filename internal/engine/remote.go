package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"benchpad/internal/runner/protocol"
	"benchpad/internal/text/units"
)

const (
	// slowdownAllowed is how many times its expected length a request may take.
	slowdownAllowed = 10
	// Silence is counted in ticks, so that a suspended machine is not taken for a hang.
	ticksPerTimeout = 10
	// mostProgress keeps a runner from putting its time limit off for ever.
	mostProgress = 10_000
)

// A remote is a live runner, as the engine sees it.
type remote struct {
	conn        Conn
	pauser      *Pauser
	timeout     time.Duration
	memoryLimit int64
	// freezer is nil if the host cannot freeze a runner.
	freezer Freezer
	// limit is how long it may be silent over the current request.
	limit time.Duration
	// onProgress is set during a set-up or a survey, the only requests that report progress.
	onProgress func(done float64)
}

func connect(ctx context.Context, host Host, build, layout int, timeout time.Duration) (*remote, error) {
	if _, err := host.Pauser.pass(ctx); err != nil {
		return nil, err
	}
	conn, err := host.Start(build, layout)
	if err != nil {
		return nil, fmt.Errorf("could not start: %w", err)
	}
	freezer, _ := conn.(Freezer)
	return &remote{conn: conn, freezer: freezer, pauser: host.Pauser, timeout: timeout, memoryLimit: host.RunnerLimit}, nil
}

// send passes on a request that should take about expectedNs.
func (r *remote) send(request protocol.Request, expectedNs float64) {
	r.limit = r.timeout + time.Duration(min(slowdownAllowed*expectedNs, float64(24*time.Hour)))
	request.LimitNs, request.MemoryLimit = float64(r.limit), r.memoryLimit
	r.conn.Send(request.Encode())
}

// ask sends a request, and returns the part of the reply that pick chooses.
func ask[T any](ctx context.Context, r *remote, request protocol.Request, expectedNs float64, pick func(protocol.Reply) *T) (T, error) {
	r.send(request, expectedNs)
	return await(ctx, r, pick)
}

func await[T any](ctx context.Context, r *remote, pick func(protocol.Reply) *T) (none T, err error) {
	for range mostProgress {
		reply, err := r.receive(ctx)
		switch {
		case err != nil:
			return none, err
		case reply.Error != "":
			return none, errors.New(clip(reply.Error))
		case reply.Progress != nil && r.onProgress != nil:
			r.onProgress(*reply.Progress)
		case pick(reply) == nil:
			return none, errors.New("sent a reply that does not answer the request")
		default:
			return *pick(reply), nil
		}
	}
	return none, errors.New("reported progress but never finished")
}

func (r *remote) receive(ctx context.Context) (reply protocol.Reply, err error) {
	ticker := time.NewTicker(r.limit / ticksPerTimeout)
	defer ticker.Stop()
	for ticks := 0; ticks < ticksPerTimeout; {
		select {
		case <-ctx.Done():
			return reply, ctx.Err()
		case <-ticker.C:
			if !r.pauser.isPaused() {
				ticks++
			}
		case message := <-r.conn.Messages():
			if message.Ended != nil {
				return reply, message.Ended
			}
			if reply, err = protocol.DecodeReply(message.Reply); err != nil {
				return reply, fmt.Errorf("sent an unreadable reply: %w", err)
			}
			return reply, reply.Check()
		}
	}
	return reply, r.hung()
}

func (r *remote) hung() error {
	return fmt.Errorf("%s: no answer for %s", protocol.Hung, units.Time(float64(r.limit)))
}

func isHang(reason error) bool { return strings.Contains(reason.Error(), protocol.Hung) }

func (r *remote) setUp(ctx context.Context, setup protocol.Setup, onProgress func(done float64)) (protocol.Ready, error) {
	r.onProgress = onProgress
	defer func() { r.onProgress = nil }()
	var expectedNs float64
	if len(setup.Predecessors) > 0 || setup.Tests != "" {
		expectedNs = float64(longestPredecessors) / slowdownAllowed * 3
	}
	return ask(ctx, r, protocol.Request{Setup: &setup}, expectedNs, func(reply protocol.Reply) *protocol.Ready { return reply.Ready })
}

func pickFinding(reply protocol.Reply) *protocol.Finding { return reply.Found }

func pickTiming(reply protocol.Reply) *protocol.Timing { return reply.Timing }

// take asks for a whole turn. The time for which other programs had its CPU is left out, where the system tells.
func (r *remote) take(ctx context.Context, turn protocol.Turn, expectedNs float64) (protocol.Timing, error) {
	if r.freezer == nil {
		return ask(ctx, r, protocol.Request{Turn: &turn}, expectedNs, pickTiming)
	}
	r.send(protocol.Request{Turn: &turn}, expectedNs)
	pinning, idleNs := PinNone, r.freezer.IdleNs
	if turn.IsPart {
		pinning, idleNs = PinBusiest, func() float64 { return 0 }
	}
	idleBefore := idleNs()
	r.freezer.Thaw(pinning)
	timing, err := await(ctx, r, pickTiming)
	usage := r.freezer.Freeze()
	timing.TimedNs = usage.ownNs(timing, idleNs()-idleBefore)
	return timing, err
}

// discountQueueing does the same for a trial, by the account since the finding before it.
func (r *remote) discountQueueing(finding protocol.Finding) {
	if r.freezer == nil {
		return
	}
	// A survey does not wait for the engine, so the account of a finding that was read late is not the trial's.
	if usage := r.freezer.Account(); finding.Left != nil && !finding.Left.IsConcurrent && usage.WallNs > finding.Left.Trial.TimedNs/2 {
		finding.Left.Trial.TimedNs = usage.ownNs(finding.Left.Trial, 0)
	}
}

func (r *remote) profile(ctx context.Context, request protocol.Profiling, expectedNs float64) (protocol.Profile, error) {
	return ask(ctx, r, protocol.Request{Profile: &request}, expectedNs, func(reply protocol.Reply) *protocol.Profile { return reply.Profile })
}
