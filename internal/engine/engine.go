// Package engine schedules a measurement. It is the same natively and in a browser: a [Host] starts the
// runners, and the engine talks to them in package protocol.
//
// A [Job] says what to measure. [NewSeries] checks it and makes a [Plan] for each run, and [Series.Measure]
// carries them out. For a user's code, [MeasureBenchmarks] first runs the tests and finds the benchmarks
// (survey.go). Each row of a plan is a subject with its own program (subject.go), so that a benchmark can also
// be paired with its old version (pairs.go).
//
// A run is a loop over sets of fresh runners. For each set it starts them (prepare.go), warms them up
// (warmup.go), sizes their slices (pace.go, calibrate.go), and times them in turn (rounds.go). samples.go
// and collector.go turn the slices into samples, and schedule.go decides whether another set is needed.
// Profiles come last, each from a runner of its own (profile.go).
// docs/method.md explains the terms and the reasons.
package engine

import (
	"context"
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
	watch    *machineWatch
	// paces holds what each variant's first runner showed.
	paces map[string]*pace
	// checksums holds those of all groups so far.
	checksums []checksum
	// sets counts the finished sets, and lastSet is what the last of them took.
	sets    int
	lastSet setCost
}

// measure makes one run of a [Series]. If earlier is set, it adds to the samples of that.
func measure(ctx context.Context, host Host, plan *Plan, budget time.Duration, earlier *result.Run) (result.Run, error) {
	log := newRecord(plan, host, earlier)
	m := &measurement{
		host: host, plan: plan, effort: plan.effort(), budget: budget, log: log, paces: map[string]*pace{},
		watch: &machineWatch{host: host, log: log}, progress: &reporter{host: host, log: log},
	}
	m.setAsideTheSlow()
	for variants := m.nextSet(); len(variants) > 0; variants = m.nextSet() {
		err := m.measureSet(ctx, variants)
		if ctx.Err() != nil {
			return log.conclude(true), nil
		}
		if err != nil {
			return result.Run{}, err
		}
	}
	m.watch.conclude()
	return log.conclude(false), nil
}

func (m *measurement) measureSet(ctx context.Context, variants []string) error {
	groups := m.plan.groups(variants, m.host.MemoryBudget)
	if len(groups) > 1 {
		m.log.warn(result.Unpaired)
	}
	cost := setCost{variants: len(variants)}
	for i, group := range groups {
		left := len(groups)*max(1, m.effort.fewestSets-m.sets) - i
		m.progress.beginGroup(m.groupsExpected(len(groups)) - i)
		if err := m.measureGroup(ctx, m.log.notFailed(group), left, &cost); err != nil || ctx.Err() != nil {
			return err
		}
	}
	m.sets, m.lastSet, m.log.hasAnswer = m.sets+1, cost, true
	return nil
}

// measureGroup shares what is left of the budget among groupsLeft, which counts this group too.
func (m *measurement) measureGroup(ctx context.Context, variants []string, groupsLeft int, cost *setCost) error {
	start := m.host.now()
	members := m.prepare(ctx, variants)
	defer func() {
		closeAll(members)
		for _, member := range members {
			m.log.addOutput(member)
		}
	}()
	if err := m.verify(members); err != nil {
		return err
	}
	preparing := m.host.now().Sub(start)
	m.calibrate(ctx, members)
	start = m.host.now()
	rounds := m.runRounds(ctx, members, m.stint(alive(members), preparing, groupsLeft))
	if m.plan.isPair {
		m.countTogether(ctx, members)
	}
	m.each(ctx, members, m.finish)
	cost.add(preparing, m.host.now().Sub(start), rounds)
	return nil
}

// each does one step for every member that is alive, one at a time.
func (m *measurement) each(ctx context.Context, members []*member, step func(context.Context, *member) error) {
	for _, member := range alive(members) {
		_, err := m.host.Gate.pass(ctx)
		if err == nil {
			err = step(ctx, member)
		}
		if err != nil {
			m.fail(ctx, member, err)
		}
	}
}

// finish lets a testing.B run what follows its loop: its checks, and its metrics.
func (m *measurement) finish(ctx context.Context, member *member) error {
	if !m.plan.isCode {
		return nil
	}
	timing, err := member.remote.finish(ctx)
	m.log.addReported(member.id, timing)
	return err
}

// fail ends a member's runner, and gives its row the reason unless the run was stopped.
func (m *measurement) fail(ctx context.Context, member *member, reason error) {
	member.close()
	if ctx.Err() == nil {
		m.log.fail(member.id, locate(reason, m.plan.subjects[member.id].Place))
	}
}

func alive(members []*member) []*member {
	return slices.DeleteFunc(slices.Clone(members), func(m *member) bool { return m.remote == nil })
}
