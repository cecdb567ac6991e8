package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// A record collects what a run has measured.
type record struct {
	plan    *Plan
	host    Host
	started time.Time
	// run holds counts, warnings and the samples of an earlier measurement. The rest are made from the traces.
	run      result.Run
	traces   map[string][]*trace
	warmUpNs map[string]float64
	// machineTail is that of the reference loop, and pacedLoopNs the time of an empty b.Loop.
	machineTail tail
	pacedLoopNs float64
	// wasBusy is set if other programs have been seen to take the processor.
	wasBusy bool
	reports map[string]report
	// hasAnswer is set once every variant has been measured.
	hasAnswer bool
	// earlierPauses were in the runs before this one.
	earlierPauses int
}

func newRecord(plan *Plan, host Host, earlier *result.Run) *record {
	r := &record{
		plan: plan, host: host, started: host.now(), traces: map[string][]*trace{}, warmUpNs: map[string]float64{},
		reports: map[string]report{},
	}
	_, r.earlierPauses = host.Gate.state()
	r.run = result.Run{
		Scenario: plan.Scenario, ScenarioVersion: plan.version, Operation: plan.operation,
		Params: plan.values, Mode: plan.Mode, Machine: host.Machine, Environment: host.Environment,
		StartedAt: r.started.UTC().Format(time.RFC3339), Warnings: []result.Warning{},
	}
	r.run.Arrangement, r.run.Family, r.run.Case = cmp.Or(plan.Arrangement, result.AsRivals), plan.family, plan.input
	if len(plan.WithAssembly) > 0 && host.Machine.IsWasm() {
		r.run.Warnings = append(r.run.Warnings, result.WarnOfAssembly(plan.WithAssembly))
	}
	r.run.Machine.Procs = cmp.Or(plan.procs, host.Machine.Procs)
	for _, id := range plan.variants {
		b := plan.subjects[id]
		r.run.Variants = append(r.run.Variants, result.Variant{
			ID: id, Warnings: []result.Warning{}, Error: withBrowserLimit(host.Machine, b.Failure), Skipped: b.Skipped, Output: b.Log,
		})
		r.warnOfSurvey(id, b)
		if b.Skipped != "" {
			applyReported(r.run.Variant(id), b.First.Metrics)
		}
	}
	if earlier != nil {
		r.resume(*earlier)
	}
	return r
}

func (r *record) warnOfSurvey(id string, b subject) {
	if b.IsParallel && r.host.Machine.IsWasm() && b.Failure == "" {
		r.warnOf(id, result.OneThread)
	}
	if b.lacksSome && b.Failure == "" && b.Skipped == "" {
		r.warnOf(id, result.RunsAlone)
	}
	if variant := r.run.Variant(id); b.LeftRunning != "" && b.Failure == "" {
		variant.Warnings = result.Warn(variant.Warnings, result.LeftRunning)
		variant.Warnings[len(variant.Warnings)-1].Message += " It was started at " + clip(b.LeftRunning) + "."
	}
}

func (r *record) warn(code result.WarningCode) { r.run.Warnings = result.Warn(r.run.Warnings, code) }

func (r *record) warnOf(id string, code result.WarningCode) {
	variant := r.run.Variant(id)
	variant.Warnings = result.Warn(variant.Warnings, code)
}

func (r *record) elapsed() time.Duration { return r.host.now().Sub(r.started) }

func (r *record) timerStepNs() float64 { return r.run.Machine.TimerStepNs }

func (r *record) addWarmUp(m *member) {
	r.warmUpNs[m.id] = m.opNs()
	// The smallest step is the true one, since a busy machine can only stretch it.
	if r.timerStepNs() == 0 || m.ready.TimerStepNs < r.timerStepNs() {
		r.run.Machine.TimerStepNs = m.ready.TimerStepNs
	}
}

// fail empties a variant's row: what a broken runner measured is not to be trusted.
func (r *record) fail(id string, reason error) {
	failure := withBrowserLimit(r.host.Machine, reason.Error())
	*r.run.Variant(id) = result.Variant{ID: id, Warnings: []result.Warning{}, Error: failure, Output: r.run.Variant(id).Output}
	delete(r.warmUpNs, id)
	delete(r.traces, id)
	for i, group := range r.run.Groups {
		r.run.Groups[i].Variants = r.notFailed(group.Variants)
	}
}

// addOutput keeps the start of what a variant's first runner printed, short of any crash's dump.
func (r *record) addOutput(m *member) {
	const longest = 1000
	output, _, _ := strings.Cut(lastWord().ReplaceAllString(m.output, ""), "\ngoroutine ")
	if variant := r.run.Variant(m.id); variant.Output == r.plan.subjects[m.id].Log && variant.Error == "" {
		// A print in the set-up comes once for every slice.
		output = strings.Join(slices.Compact(strings.SplitAfter(output, "\n")), "")
		variant.Output += strings.ToValidUTF8(output[:min(len(output), longest)], "")
	}
}

func (r *record) notFailed(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return r.run.Variant(id).Error != "" })
}

// repeatable returns the variants that another runner would add to.
func (r *record) repeatable() []string {
	return slices.DeleteFunc(r.notFailed(r.plan.measurable()), r.isTooSlow)
}

func (r *record) isTooSlow(id string) bool {
	return result.HasWarning(r.run.Variant(id).Warnings, result.TooSlow)
}

func (r *record) addLoneCall(id string, first protocol.FirstCall) {
	variant := r.run.Variant(id)
	variant.AllocsPerOp, variant.BytesPerOp = new(first.Allocs), new(first.Bytes)
	if r.run.ElapsedNs += first.TimedNs; variant.Error == "" {
		variant.SamplesNs = append(variant.SamplesNs, loneTimeNs(first))
		applyReported(variant, first.Metrics)
	}
	r.warnOf(id, result.TooSlow)
}

func (r *record) addProfile(m *member) {
	ops, variant := float64(m.ready.OpsPerPass), r.run.Variant(m.id)
	variant.AllocsPerOp = new(m.pace.heap.AllocsPerPass / ops)
	variant.BytesPerOp = new(m.pace.heap.BytesPerPass / ops)
	if m.ready.Metrics != nil {
		variant.Metrics = m.ready.Metrics
	}
}

func (r *record) beginGroup(members []*member) {
	var group result.Group
	for _, member := range members {
		group.Variants = append(group.Variants, member.id)
		member.trace = &trace{id: member.id, group: len(r.run.Groups), ops: float64(member.ready.OpsPerPass), pace: member.pace}
		r.traces[member.id] = append(r.traces[member.id], member.trace)
	}
	r.run.Groups = append(r.run.Groups, group)
}

func (r *record) addRound(turns map[*member][]turn) {
	// Reading the clock twice is a notable part of an iteration that is shorter than this.
	const briefNs = 5000
	r.run.Groups[len(r.run.Groups)-1].Rounds++
	for member, taken := range turns {
		member.trace.addRound(taken)
		last := taken[len(taken)-1]
		r.addReported(member.id, last.Timing)
		if timedNs := last.SlicesNs[0]; 2*last.Stops > last.passes && member.pace.stoppedNs > 0 && timedNs < briefNs*float64(last.Stops) {
			r.warnOf(member.id, result.TimerStopped)
		}
	}
}
