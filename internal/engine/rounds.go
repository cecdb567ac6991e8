package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"benchpad/internal/result"
)

// A measurement is the state of one run.
type measurement struct {
	host   Host
	plan   *Plan
	effort effort
	// budget is this run's part of the job's.
	budget   time.Duration
	log      *record
	progress *reporter
	rows     []*row
	// checksums holds those of all runners so far.
	checksums []checksum
	// isScreening is set if a gate has too little time for the pair to pass.
	isScreening bool
	// rounds counts the finished rounds.
	rounds int
	// layout is the current round's. layouts counts those in use, which took linking to make.
	layout, layouts int
	linking         time.Duration
}

// errAgain ends a heat that has found a row to need other treatment.
var errAgain = errors.New("the heat has to start again")

// measure makes one run of a [Series]. If earlier is set, it adds to the samples of that.
func measure(ctx context.Context, host Host, plan *Plan, budget time.Duration, earlier *result.Run) (result.Run, error) {
	log := newRecord(plan, host, earlier)
	m := &measurement{host: host, plan: plan, effort: plan.effort(host.Machine.IsWasm()), budget: budget, log: log, progress: &reporter{host: host, log: log}}
	for _, id := range log.notFailed(plan.measurable()) {
		m.rows = append(m.rows, m.newRow(id))
	}
	m.setAsideTheSlow()
	m.screenIfShort()
	log.mark()
	for rows := m.nextRound(); len(rows) > 0; rows = m.nextRound() {
		err := m.measureRound(ctx, rows)
		if ctx.Err() != nil {
			return log.snapshot(true), nil
		}
		if err != nil {
			return result.Run{}, err
		}
	}
	log.checkOptimiser()
	return log.snapshot(false), nil
}

func (m *measurement) measureRound(ctx context.Context, rows []*row) error {
	if err := m.chooseLayout(ctx); err != nil {
		return err
	}
	m.progress.beginRound(m.roundsExpected())
	group := result.Group{Rounds: 1, InSequence: len(rows) > m.mostAtOnce()}
	if m.host.Link != nil {
		group.Layout = m.layout + 1
	}
	for _, heat := range m.split(bySpeed(rows), m.mostAtOnce()) {
		err := errAgain
		for errors.Is(err, errAgain) {
			err = m.measureHeat(ctx, sound(heat))
		}
		if err != nil {
			return err
		}
	}
	m.log.timeEmptyLoops()
	m.log.addRound(group, sound(rows))
	if m.rounds++; m.rounds == 1 {
		return nil
	}
	return m.checkLengths(ctx, rows)
}

// measureHeat gives each row its stretch for this round. A round is one heat, unless its rows are too many.
func (m *measurement) measureHeat(ctx context.Context, rows []*row) (err error) {
	defer closeAll(rows)
	shareMethods(rows)
	if anyOf(rows, func(r *row) bool { return !r.hasLength }) {
		err = m.findLengths(ctx, rows)
	} else {
		m.varyLengths(rows)
		err = m.makeStretches(ctx, rows)
	}
	if err != nil {
		return err
	}
	return m.finish(ctx, rows)
}

// chooseLayout gives each round a new one. Linking spends no budget, but once it has taken as long, layouts are used again.
func (m *measurement) chooseLayout(ctx context.Context) (err error) {
	if m.rounds >= m.layouts && m.layouts > 0 && m.linking > m.budget {
		m.layout = m.log.earlierLayouts + m.rounds%m.layouts
		return nil
	}
	m.layout, m.layouts = m.log.earlierLayouts+m.rounds, max(m.layouts, m.rounds+1)
	if m.host.Link != nil {
		m.linking += m.host.Pauser.offTheClock(func() { err = m.host.Link(ctx, m.layout) })
	}
	return err
}

// makeStretches has each row make the passes that it wants, as many of them together as can be.
func (m *measurement) makeStretches(ctx context.Context, rows []*row) error {
	batches := m.batches(sound(rows))
	for _, batch := range batches {
		m.makeRoom(batch, slices.Concat(m.rows, rows))
		err := m.prepare(ctx, batch)
		if err == nil {
			err = m.takeTurns(ctx, sound(batch))
		}
		if err == nil && len(batches) > 1 {
			err = m.finish(ctx, batch)
		}
		if err != nil {
			return err
		}
		for _, r := range batch {
			r.stretch.isInSequence = r.stretch.isInSequence || len(batches) > 1
		}
	}
	return nil
}

// makeRoom ends the other runners if the batch does not fit beside them, or if any has to be alone.
func (m *measurement) makeRoom(batch, rows []*row) {
	var others []*row
	for _, r := range rows {
		if r.remote != nil && !slices.Contains(batch, r) && !slices.Contains(others, r) {
			others = append(others, r)
		}
	}
	if all := slices.Concat(batch, others); len(all) > m.fit() || anyOf(all, func(r *row) bool { return r.isAlone }) {
		closeAll(others)
	}
}

// batches splits the rows at random into those that fit in memory together. One that holds a lock is by itself.
func (m *measurement) batches(rows []*row) (batches [][]*row) {
	var together []*row
	for _, at := range m.host.random.Perm(len(rows)) {
		if r := rows[at]; r.isAlone {
			batches = append(batches, []*row{r})
		} else {
			together = append(together, r)
		}
	}
	return append(batches, m.split(together, m.fit())...)
}

// split makes even parts of at most this size.
func (m *measurement) split(rows []*row, most int) (parts [][]*row) {
	count := (len(rows) + most - 1) / most
	for i := range count {
		parts = append(parts, rows[i*len(rows)/count:(i+1)*len(rows)/count])
	}
	if count > 1 {
		m.log.warn(result.Unpaired)
	}
	return parts
}

// mostAtOnce is how many rows take turns. A frozen process costs far less than a worker.
func (m *measurement) mostAtOnce() int {
	if m.host.Machine.IsWasm() {
		return 16
	}
	return 64
}

// fit is how many runners there is memory for.
func (m *measurement) fit() int { return int(max(1, m.host.MemoryBudget/m.plan.runnerBytes())) }

// finish lets each b.Loop run what follows it: its checks, and its metrics.
func (m *measurement) finish(ctx context.Context, rows []*row) error {
	for _, r := range rows {
		if err := m.endLoop(ctx, r); err != nil {
			if err = m.fail(ctx, r, err); err != nil {
				return err
			}
		}
	}
	return nil
}

// fail gives a row the reason for its failure. If other treatment may mend that, it returns [errAgain] instead.
func (m *measurement) fail(ctx context.Context, r *row, reason error) error {
	r.close()
	switch isEarly := m.plan.isCode() && !r.hasLength; {
	case ctx.Err() != nil:
		return ctx.Err()
	case r.isCopy:
		r.hasFailed = true
		return nil
	case isEarly && !r.isAlone && r.hadCompany:
		// Its trial went well, in the only process that there was.
		r.isAlone, r.hasClashed = true, true
		return errAgain
	case isEarly && !r.hasAllPredecessors && r.hasPredecessors() && !isHang(reason):
		r.isAlone, r.hasClashed = false, false
		r.runAllPredecessors()
		return errAgain
	}
	r.hasFailed = true
	m.log.fail(r.id, locate(reason, r.Place))
	return nil
}

// race has two copies of a row make a stretch each, which are no samples. It reports whether both did.
func (m *measurement) race(ctx context.Context, a, b *row) (areSound bool, err error) {
	copies := []*row{a, b}
	defer closeAll(copies)
	if err = m.makeStretches(ctx, copies); err == nil {
		err = m.finish(ctx, copies)
	}
	return err == nil && len(sound(copies)) == len(copies), err
}
