package engine

import (
	"context"
	"sync"

	"benchpad/internal/runner/protocol"
)

// A member is one variant's runner within a group.
type member struct {
	id string
	// remote is nil once the runner has ended.
	remote *remote
	ready  protocol.Ready
	pace   *pace
	trace  *trace
	// output is what the runner had printed when it ended.
	output string
}

func (m *member) opNs() float64 { return m.pace.passNs / float64(m.ready.OpsPerPass) }

func (m *member) hasSlowPasses() bool { return m.pace.passNs >= float64(slowTurn) }

func (m *member) time(ctx context.Context, batch protocol.Batch) (protocol.Timing, error) {
	p := m.pace
	return m.remote.time(ctx, batch, p.expectedNs(batch)+min(float64(batch.CyclePasses)*p.passNs, float64(longestCycle)))
}

func (m *member) untilCollected(ctx context.Context) (protocol.Timing, error) {
	batch := m.pace.batch()
	batch.UntilCollected = true
	return m.time(ctx, batch)
}

func (m *member) close() {
	if m.remote != nil {
		m.remote.conn.Close()
		m.output, m.remote = m.remote.conn.Output(), nil
	}
}

// closeAll does not wait for one runner's clean-up before it ends the next.
func closeAll(members []*member) {
	var closing sync.WaitGroup
	for _, member := range members {
		closing.Go(member.close)
	}
	closing.Wait()
}
