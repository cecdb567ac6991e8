// Package engine schedules a measurement: it starts a runner for each variant,
// warms them up, and times them in shuffled rounds. It is the same in a browser
// and natively; a [Host] supplies the runners.
package engine

import (
	"context"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/result"
)

// Run measures a plan. A variant that fails has the reason in its own row.
// Cancelling ctx is no error: the finished rounds come back marked as partial.
// No runner outlives the call.
func Run(ctx context.Context, host Host, plan *Plan) (result.Run, error) {
	if host.Gate == nil {
		host.Gate = new(Gate)
	}
	if host.now == nil {
		host.now, host.turnNs = time.Now, gauge.TurnNs
	}
	effort, groups := efforts[plan.Mode], plan.groups(host.MemoryBudget)
	log := newRecord(plan, host)
	if len(groups) > 1 {
		log.warn(result.Unpaired)
	}
	m := &measurement{
		host: host, plan: plan, effort: effort, log: log,
		progress: &reporter{host: host, log: log, groups: effort.repeats * len(groups)},
		watch:    &machineWatch{host: host, log: log},
	}
	for range effort.repeats {
		for _, variants := range groups {
			err := m.measureGroup(ctx, variants)
			if ctx.Err() != nil {
				return log.snapshot(true), nil
			}
			if err != nil {
				return result.Run{}, err
			}
		}
	}
	return log.snapshot(false), nil
}

// A measurement is the state of one call of [Run].
type measurement struct {
	host     Host
	plan     *Plan
	effort   effort
	log      *record
	progress *reporter
	watch    *machineWatch
	// checksums holds those of all groups so far, in the order of the variants.
	checksums []checksum
}

func (m *measurement) measureGroup(ctx context.Context, variants []string) error {
	m.progress.beginGroup()
	members := m.setUp(ctx, m.log.notFailed(variants))
	defer func() {
		for _, member := range members {
			member.close()
		}
	}()
	if err := m.verify(members); err != nil {
		return err
	}
	m.warmUp(ctx, members)
	m.runRounds(ctx, members)
	return nil
}

func (m *measurement) warmUp(ctx context.Context, members []*member) {
	working := alive(members)
	for i, member := range working {
		m.progress.report(ctx, WarmingUp, float64(i)/float64(len(working)), 0)
		calibration, err := calibrate(ctx, member.remote, m.effort, member.ready, m.log.timerStepNs())
		if err != nil {
			m.fail(ctx, member, err)
			continue
		}
		member.calibration = calibration
		m.log.addCalibration(member)
	}
}

// fail ends a member's runner, and gives its row the reason unless the run was stopped.
func (m *measurement) fail(ctx context.Context, member *member, reason error) {
	member.close()
	if ctx.Err() == nil {
		m.log.fail(member.id, reason)
	}
}
