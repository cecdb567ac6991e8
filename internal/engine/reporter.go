package engine

import (
	"context"
	"maps"
	"time"
)

// reportInterval keeps drawing, which no batch may overlap, to a small part of a run.
const reportInterval = 600 * time.Millisecond

// phaseSpans holds the part of a group's time that each phase usually fills.
var phaseSpans = map[Phase]struct{ from, to float64 }{
	SettingUp: {0, 0.5},
	WarmingUp: {0.5, 0.6},
	Measuring: {0.6, 1},
}

// A reporter tells the host how far a run has come.
type reporter struct {
	host Host
	log  *record

	// begun counts groups, and groupsLeft those that are expected, both with the current one.
	begun, groupsLeft int
	estimate          float64
	last              Progress
	lastTime          time.Time
	// groupStart and groupTime give the pace of groups that have not begun.
	groupStart time.Time
	groupTime  time.Duration
}

func (r *reporter) beginGroup(groupsLeft int) {
	if r.begun > 0 {
		r.groupTime = r.host.now().Sub(r.groupStart)
	}
	r.begun, r.groupsLeft, r.groupStart = r.begun+1, groupsLeft, r.host.now()
}

// report takes the finished fraction of a phase and, if known, the time left in the group.
func (r *reporter) report(ctx context.Context, phase Phase, done float64, left time.Duration) {
	span := phaseSpans[phase]
	done = (float64(r.begun-1) + span.from + done*(span.to-span.from)) / float64(r.begun-1+r.groupsLeft)
	if r.log.hasAnswer {
		// A reader has no use for the phases of every later set.
		phase = Sharpening
	}
	firstReading := len(r.last.WarmUpNs) == 0 && len(r.log.warmUpNs) > 0
	due := phase != r.last.Phase || firstReading || r.host.now().Sub(r.lastTime) >= reportInterval
	if r.host.Report == nil || !due || ctx.Err() != nil {
		return
	}
	if inGroup := r.host.now().Sub(r.groupStart); left > 0 {
		r.groupTime = inGroup + left
	} else {
		left = max(0, r.groupTime-inGroup)
	}
	// The estimate falls when sets are added. The bar then neither falls nor
	// stalls: it covers its own remainder as the estimate covers its.
	gain := max(0, done-r.estimate) / (1 - r.estimate)
	r.estimate = done
	r.last = Progress{
		Phase:    phase,
		Done:     r.last.Done + gain*(1-r.last.Done),
		LeftNs:   float64(left + time.Duration(r.groupsLeft-1)*r.groupTime),
		WarmUpNs: maps.Clone(r.log.warmUpNs),
		Run:      r.log.snapshot(),
	}
	r.host.Report(ctx, r.last)
	r.lastTime = r.host.now()
}
