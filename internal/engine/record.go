package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/analysis/stats"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// A record collects what a run has measured.
type record struct {
	plan    *Plan
	host    Host
	started time.Time
	// run holds the samples, counts and warnings of the finished rounds. Until the first has finished, pilot stands in.
	run        result.Run
	pilot      []*row
	latest     map[string]latest
	warmUpNs   map[string]float64
	hasPrinted map[string]bool
	// atStart is what [record.rewind] goes back to.
	atStart result.Run
	// Each round has timed an empty loop, and an empty b.Loop.
	emptyLoopsNs, countedLoopsNs []float64
	// hasAnswer is set once every variant has been measured.
	hasAnswer bool
	// earlierPauses were in the runs before this one, and earlierLayouts in the measurement that it adds to.
	earlierPauses, earlierLayouts int
}

// latest is what a row's runners have shown that a result does not keep.
type latest struct {
	// totals sums their stretches.
	totals    protocol.Timing
	processed int64
	// timerShare is its timer's time over the one that it reports.
	timerShare     float64
	hasLoopCounter bool
}

func newRecord(plan *Plan, host Host, earlier *result.Run) *record {
	r := &record{plan: plan, host: host, started: host.now(), latest: map[string]latest{}, warmUpNs: map[string]float64{}, hasPrinted: map[string]bool{}}
	_, r.earlierPauses = host.Pauser.state()
	r.run = result.Run{
		Scenario: plan.Scenario, ScenarioVersion: plan.version, Operation: plan.operation,
		Params: plan.values, Mode: plan.Mode, Machine: host.Machine, Environment: host.Environment,
		StartedAt: r.started.UTC().Format(time.RFC3339), Warnings: []result.Warning{}, Edited: plan.Code == EditedScenario,
	}
	r.run.Arrangement, r.run.Family, r.run.Case = cmp.Or(plan.Arrangement, result.AsRivals), plan.family, plan.input
	if modules := plan.build(Current).WithAssembly; len(modules) > 0 && host.Machine.IsWasm() {
		r.run.Warnings = append(r.run.Warnings, result.WarnOfAssembly(modules))
	}
	r.run.NoiseBand = min(analysis.NoiseBand, plan.effort(false).precision)
	if gate := plan.Gate; gate != nil && gate.Slower != nil && *gate.Slower > 0 {
		r.run.NoiseBand = min(r.run.NoiseBand, *gate.Slower)
	}
	r.run.Machine.Procs = cmp.Or(plan.procs, host.Machine.Procs)
	for _, id := range plan.variants {
		b := plan.subjects[id]
		r.run.Variants = append(r.run.Variants, result.Variant{
			ID: id, Warnings: []result.Warning{}, Error: withBrowserLimit(host.Machine, b.Failure), Skipped: b.Skipped,
		})
		r.warnOfSurvey(id, b)
		if b.Skipped != "" {
			r.run.Variant(id).Metrics, r.run.Variant(id).Output = ownMetrics(b.Trial.Metrics), b.Trial.Log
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

func (r *record) addWarmUp(started *row) {
	if _, has := r.warmUpNs[started.id]; !has {
		r.warmUpNs[started.id] = started.passNs / float64(started.ready.OpsPerPass)
	}
	// The smallest step is the true one, since a busy machine can only stretch it.
	if stepNs := started.ready.TimerStepNs; r.timerStepNs() == 0 || stepNs < r.timerStepNs() {
		r.run.Machine.TimerStepNs = stepNs
	}
}

// fail empties a variant's row: what a broken runner measured is not to be trusted.
func (r *record) fail(id string, reason error) {
	failure := withBrowserLimit(r.host.Machine, reason.Error())
	*r.run.Variant(id) = result.Variant{ID: id, Warnings: []result.Warning{}, Error: failure, Output: r.run.Variant(id).Output}
	delete(r.warmUpNs, id)
	for i, group := range r.run.Groups {
		r.run.Groups[i].Variants = r.notFailed(group.Variants)
	}
}

// addOutput keeps the start of what a variant's first runner printed, short of any crash's dump.
func (r *record) addOutput(closed *row) {
	const longest = 1000
	output, _, _ := strings.Cut(lastWord().ReplaceAllString(closed.output, ""), "\ngoroutine ")
	if variant := r.run.Variant(closed.id); !r.hasPrinted[closed.id] {
		// A print in the set-up comes once for every call.
		output = strings.Join(slices.Compact(strings.SplitAfter(output, "\n")), "")
		variant.Output += strings.ToValidUTF8(output[:min(len(output), longest)], "")
		r.hasPrinted[closed.id] = true
	}
}

func (r *record) notFailed(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return r.run.Variant(id).Error != "" })
}

func (r *record) isTooSlow(id string) bool {
	return result.HasWarning(r.run.Variant(id).Warnings, result.TooSlow)
}

func (r *record) mark() {
	r.atStart = r.run
	r.atStart.Variants = slices.Clone(r.run.Variants)
}

// rewind forgets the rounds since the mark. The last of them stands in until there is another.
func (r *record) rewind(rows []*row) {
	for _, each := range rows {
		is, was := r.run.Variant(each.id), r.atStart.Variant(each.id)
		is.SamplesNs, is.Counts, is.Timing = was.SamplesNs, was.Counts, was.Timing
		delete(r.hasPrinted, each.id)
		delete(r.latest, each.id)
	}
	r.run.Groups = slices.Clip(r.run.Groups[:len(r.atStart.Groups)])
	r.showPilot(rows)
}

// showPilot gives a first answer, which the first round replaces.
func (r *record) showPilot(rows []*row) {
	r.pilot = nil
	for _, each := range rows {
		if len(r.run.Variant(each.id).SamplesNs) == 0 && each.stretch.Passes > 0 {
			r.pilot = append(r.pilot, new(*each))
		}
	}
}

func (r *record) soundPilot() []*row {
	return slices.DeleteFunc(slices.Clone(r.pilot), func(each *row) bool { return r.run.Variant(each.id).Error != "" })
}

// warnOfN is for rows that could not go on to go test's N. It names those that have clearly moved by themselves.
func (r *record) warnOfN(rows []*row) {
	const clearMove = 1.5
	for _, each := range rows {
		if r.plan.isCode() && each.differ(each.shorts[0], each.long, clearMove) {
			r.warnOf(each.id, result.DependsOnN)
		}
	}
}

func (r *record) addRound(group result.Group, rows []*row) {
	r.addSamples(&r.run, group, rows)
	r.pilot, r.hasAnswer = nil, true
	for _, each := range rows {
		s, variant, all := each.stretch, r.run.Variant(each.id), r.latest[each.id]
		all.totals.Add(s.Timing)
		all.processed, all.hasLoopCounter, all.timerShare = s.Processed, r.plan.isCode() && each.ready.First.IsPaused || each.CanYield, max(1, s.TimedNs)/float64(max(1, s.Passes))/s.eachNs()
		r.latest[each.id] = all
		variant.GCCyclesPerOp = new(float64(all.totals.Collections) / float64(max(1, all.totals.Passes)) / float64(each.ready.OpsPerPass))
		if t := all.totals; t.CPUNs > 0 && !each.stopsBriefly() {
			// In proportion to its time, so that the two agree.
			variant.CPUNs = new(stats.Mean(variant.SamplesNs) * all.timerShare * t.CPUNs / max(1, t.TimedNs))
			variant.GCShare = new(min(1, t.CollectorNs/t.CPUNs))
		}
		r.warnOfMethod(each)
		r.addOutput(each)
	}
}

// addSamples changes nothing that the run shares with a copy.
func (r *record) addSamples(run *result.Run, group result.Group, rows []*row) {
	for _, each := range rows {
		variant, ops, longest := run.Variant(each.id), each.ready.OpsPerPass, each.stretch
		if each.long.Passes > 2*longest.Passes && each.long.callNs > variant.LongestStretchNs {
			// Its long stretch was no sample, but has the counts.
			longest = each.long
		}
		if longest.callNs > variant.LongestStretchNs && !r.hasPrinted[each.id] {
			variant.Output = longest.Log
		}
		variant.LongestStretchNs = max(variant.LongestStretchNs, longest.callNs)
		metrics := longest.Metrics
		if !r.plan.isCode() {
			metrics = r.declaredOnly(each.ready.First.Metrics)
		}
		variant.SamplesNs = append(slices.Clip(variant.SamplesNs), each.stretch.eachNs()/float64(ops))
		variant.Counts = append(slices.Clip(variant.Counts), countOf(longest, ops, metrics))
		group.Variants, group.InSequence = append(group.Variants, each.id), group.InSequence || each.stretch.isInSequence
	}
	run.Groups = append(slices.Clip(run.Groups), group)
}

func (r *record) declaredOnly(measured map[string]float64) map[string]float64 {
	declared := map[string]float64{}
	for _, metric := range r.plan.metrics {
		if figure, has := measured[metric.Name]; has {
			declared[metric.Name] = figure
		}
	}
	return declared
}

func (r *record) warnOfMethod(each *row) {
	// Reading the clock twice is a notable part of an iteration that is shorter than this.
	const briefNs = 5000
	s := each.stretch
	for _, note := range []struct {
		applies bool
		code    result.WarningCode
	}{
		{s.ownNs > 0, result.OwnTime},
		{each.waits && s.ownNs == 0, result.WholeCalls},
		{each.hasClashed, result.OneProcess},
		{each.before.lacksSome, result.RunsAlone},
		{2*s.Stops > s.Passes && s.TimedNs < briefNs*float64(s.Stops), result.TimerStopped},
	} {
		if note.applies {
			r.warnOf(each.id, note.code)
		}
	}
}
