package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

type prepareEvent struct {
	member   int
	done     float64
	finished bool
	err      error
}

// prepare starts, sets up and warms the runners side by side, since nothing is being timed yet.
func (m *measurement) prepare(ctx context.Context, variants []string) []*member {
	members := make([]*member, len(variants))
	queue := make(chan int, len(variants))
	for i, id := range variants {
		members[i] = &member{id: id, pace: m.paces[id]}
	}
	if isWebKit(m.host.Machine) {
		// There, a worker that starts while others are warming up can take longer than the time limit.
		for _, member := range members {
			member.remote, _ = m.connect(ctx, member, webKitPatience*m.plan.silence()) // A failure comes again in start.
		}
	}
	// The last to be set up finds more of its data still in the cache.
	for _, i := range m.host.random.Perm(len(variants)) {
		queue <- i
	}
	close(queue)
	events := make(chan prepareEvent, len(variants))
	// With more at work than there are cores, a slow set-up could pass for a hang.
	for range min(max(1, m.host.Machine.Cores), len(variants)) {
		go func() {
			for i := range queue {
				err := m.start(ctx, members[i], func(done float64) { events <- prepareEvent{member: i, done: done / 2} })
				events <- prepareEvent{member: i, done: 1, finished: true, err: err}
			}
		}()
	}

	done, total := make([]float64, len(members)), 0.0
	for waiting := len(members); waiting > 0; {
		m.progress.report(ctx, SettingUp, total/float64(len(members)), 0)
		event := <-events
		total += event.done - done[event.member]
		done[event.member] = event.done
		if !event.finished {
			continue
		}
		waiting--
		if member := members[event.member]; event.err != nil {
			m.fail(ctx, member, event.err)
		} else {
			m.paces[member.id] = member.pace
			m.log.addWarmUp(member)
		}
	}
	return members
}

func (m *measurement) connect(ctx context.Context, member *member, timeout time.Duration) (*remote, error) {
	return connect(ctx, m.host, m.plan.subjects[member.id].program, m.sets, timeout)
}

func (m *measurement) start(ctx context.Context, member *member, onProgress func(float64)) error {
	var err error
	if member.remote == nil {
		if member.remote, err = m.connect(ctx, member, m.plan.silence()); err != nil {
			return err
		}
	}
	defer func() {
		if member.remote != nil {
			member.remote.timeout = m.plan.silence()
		}
	}()
	setup := m.plan.setupOf(m.plan.subjects[member.id], member.pace != nil)
	if member.ready, err = member.remote.setUp(ctx, setup, onProgress); err == nil {
		err = m.warmUp(ctx, member)
	}
	if err != nil {
		// At once, so that a runner that spins or hoards does not hold up the others.
		member.close()
	}
	return err
}

// ErrChecksum is the error of a run whose variants did not do the same work.
var ErrChecksum = errors.New("the variants do not do the same work")

// A checksum is one outcome of a first pass, with the variants that gave it.
type checksum struct {
	value    uint64
	variants []string
}

func (m *measurement) verify(members []*member) error {
	for _, member := range alive(members) {
		at := slices.IndexFunc(m.checksums, func(c checksum) bool { return c.value == member.ready.Checksum })
		if at < 0 {
			at, m.checksums = len(m.checksums), append(m.checksums, checksum{value: member.ready.Checksum})
		}
		if same := &m.checksums[at]; !slices.Contains(same.variants, member.id) {
			same.variants = append(same.variants, member.id)
		}
	}
	if len(m.checksums) < 2 {
		return nil
	}
	parts := make([]string, len(m.checksums))
	for i, c := range m.checksums {
		parts[i] = fmt.Sprintf("%x from %s", c.value, strings.Join(c.variants, ", "))
	}
	return fmt.Errorf("%w: the checksum is %s", ErrChecksum, strings.Join(parts, ", but "))
}
