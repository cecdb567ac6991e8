package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchpad/internal/result"
)

type prepareEvent struct {
	at       int
	done     float64
	finished bool
	err      error
}

// prepare starts, sets up and warms the rows that have no runner, side by side, since nothing is being timed yet.
func (m *measurement) prepare(ctx context.Context, batch []*row) (err error) {
	rows := slices.DeleteFunc(slices.Clone(batch), func(r *row) bool { return r.remote != nil })
	tookNs, warmingNs := m.host.stopwatch(), 0.0
	queue := make(chan int, len(rows))
	for at, r := range rows {
		r.hadCompany = len(m.rows) > 1
		queue <- at
		if isWebKit(m.host.Machine) {
			// There, a worker that starts while others are warming up can take longer than the time limit.
			r.remote, _ = connect(ctx, m.host, r.build, m.layout, webKitPatience*m.plan.silence()) // A failure comes again in start.
		}
	}
	close(queue)
	events := make(chan prepareEvent, len(rows))
	// With more at work than there are cores, a slow set-up could pass for a hang.
	atOnce := min(max(1, m.host.Machine.Cores), len(rows))
	for range atOnce {
		go func() {
			for at := range queue {
				err := m.start(ctx, rows[at], func(done float64) { events <- prepareEvent{at: at, done: done / 2} })
				events <- prepareEvent{at: at, done: 1, finished: true, err: err}
			}
		}()
	}

	done, total := make([]float64, len(rows)), 0.0
	for waiting := len(rows); waiting > 0; {
		m.progress.report(ctx, SettingUp, total/float64(len(rows)), 0)
		event := <-events
		total += event.done - done[event.at]
		done[event.at] = event.done
		if !event.finished {
			continue
		}
		waiting--
		if r := rows[event.at]; event.err != nil {
			err = cmp.Or(m.fail(ctx, r, event.err), err)
		} else {
			m.log.addWarmUp(r)
			warmingNs += float64(r.warming) / float64(atOnce)
		}
	}
	m.host.spent.Add(result.Spent{StartingNs: max(0, tookNs()-warmingNs), WarmingNs: warmingNs})
	return cmp.Or(err, m.verify(rows))
}

func (m *measurement) start(ctx context.Context, r *row, onProgress func(float64)) (err error) {
	if r.remote == nil {
		if r.remote, err = connect(ctx, m.host, r.build, m.layout, m.plan.silence()); err != nil {
			return err
		}
	}
	setup := m.plan.setupOf(r.subject, r.before)
	r.isLocked = r.remote.freezer != nil && !r.isUnlocked
	setup.LocksThread = r.isLocked
	if r.ready, err = r.remote.setUp(ctx, setup, onProgress); err == nil {
		first := r.ready.First
		if r.remote.freezer != nil {
			r.remote.freezer.Freeze()
		}
		r.isPaused, r.setUpNs = first.IsPaused, first.SetUpNs
		if r.ready.IsConcurrent {
			m.letThreadsMeet(r)
		}
		if r.passNs == 0 {
			r.learnPassTime(first)
		}
		began := m.host.now()
		err = m.warmUp(ctx, r)
		r.warming = m.host.now().Sub(began)
	}
	if err != nil {
		// At once, so that a runner that spins or hoards does not hold up the others.
		r.close()
		return err
	}
	r.stretch, r.remote.timeout = stretch{}, m.plan.silence()
	return nil
}

// ErrChecksum is the error of a run whose variants did not do the same work.
var ErrChecksum = errors.New("the variants do not do the same work")

// A checksum is one outcome of a first pass, with the variants that gave it.
type checksum struct {
	value    uint64
	variants []string
}

func (m *measurement) verify(rows []*row) error {
	for _, r := range rows {
		if r.remote == nil {
			continue
		}
		at := slices.IndexFunc(m.checksums, func(c checksum) bool { return c.value == r.ready.Checksum })
		if at < 0 {
			at, m.checksums = len(m.checksums), append(m.checksums, checksum{value: r.ready.Checksum})
		}
		if same := &m.checksums[at]; !slices.Contains(same.variants, r.id) {
			same.variants = append(same.variants, r.id)
		}
	}
	if len(m.checksums) < 2 {
		return nil
	}
	parts := make([]string, len(m.checksums))
	for i, c := range m.checksums {
		parts[i] = fmt.Sprintf("%x from %s", c.value, strings.Join(slices.Sorted(slices.Values(c.variants)), ", "))
	}
	slices.Sort(parts)
	return fmt.Errorf("%w: the checksum is %s", ErrChecksum, strings.Join(parts, ", but "))
}
