// Package engine schedules a measurement: it starts a runner for each variant,
// warms them up, and times them in shuffled rounds. It is the same in a browser
// and natively; a [Host] supplies the runners.
package engine

import (
	"context"
	"slices"
	"time"

	"benchpad/internal/result"
)

// measure makes one run of a [Series].
func measure(ctx context.Context, host Host, plan *Plan) (result.Run, error) {
	log := newRecord(plan, host)
	m := &measurement{
		host: host, plan: plan, effort: plan.effort(), groups: plan.groups(host.MemoryBudget), log: log,
		watch: &machineWatch{host: host, log: log},
	}
	m.progress = &reporter{host: host, log: log, groups: len(m.groups)}
	if m.effort.mustRepeat {
		m.progress.groups *= m.effort.repeats
	}
	if len(m.groups) > 1 {
		log.warn(result.Unpaired)
	}
	for repeat := 0; repeat < max(1, m.schedule.repeats); repeat++ {
		for _, variants := range m.groups {
			err := m.measureGroup(ctx, log.notFailed(variants))
			if ctx.Err() != nil {
				return log.conclude(true), nil
			}
			if err != nil {
				return result.Run{}, err
			}
		}
	}
	return log.conclude(false), nil
}

// A measurement is the state of one run.
type measurement struct {
	host   Host
	plan   *Plan
	effort effort
	groups [][]string
	// schedule is settled once the first group has shown how fast the machine is.
	schedule schedule
	log      *record
	progress *reporter
	watch    *machineWatch
	// checksums holds those of all groups so far.
	checksums []checksum
}

func (m *measurement) measureGroup(ctx context.Context, variants []string) error {
	start := m.host.now()
	m.progress.beginGroup()
	members := m.prepare(ctx, variants)
	defer func() {
		for _, member := range members {
			member.close()
			m.log.addOutput(member)
		}
	}()
	if err := m.verify(members); err != nil {
		return err
	}
	batches := m.calibrate(ctx, alive(members))
	preparing := m.host.now().Sub(start)
	if m.schedule.repeats == 0 {
		if slices.ContainsFunc(members, func(m *member) bool { return m.calibration.isLong }) {
			// A sample of long cycles is as steady as many short ones, and takes as long.
			m.effort.minRounds /= 2
		}
		m.schedule = m.effort.schedule(len(m.plan.measurable()), len(m.groups), preparing, batches)
		m.progress.groups = m.schedule.repeats * len(m.groups)
	}
	m.runRounds(ctx, members, m.effort.roundsBudget(m.log.elapsed(), preparing, m.progress.groupsLeft()))
	return nil
}

// calibrate returns about how long the batches of a round will take.
func (m *measurement) calibrate(ctx context.Context, members []*member) (batches time.Duration) {
	for i, member := range members {
		m.progress.report(ctx, WarmingUp, float64(i)/float64(len(members)), 0)
		calibration, err := calibrate(ctx, member, m.effort, m.log.timerStepNs())
		if err != nil {
			m.fail(ctx, member, err)
			continue
		}
		member.calibration = calibration
		m.log.addCalibration(member)
		batches += time.Duration(calibration.batchNs())
	}
	// After a neighbour's long spell of allocating, the usual lead-in leaves a variant about 2% slow.
	if slices.ContainsFunc(members, func(m *member) bool { return m.calibration.batch.Cycles > 0 }) {
		for _, member := range alive(members) {
			member.calibration.lengthenLeadIn()
		}
	}
	return batches
}

// fail ends a member's runner, and gives its row the reason unless the run was stopped.
func (m *measurement) fail(ctx context.Context, member *member, reason error) {
	member.close()
	if ctx.Err() == nil {
		m.log.fail(member.id, locate(reason, m.plan.benchmarks[member.id].Place))
	}
}
