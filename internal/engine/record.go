package engine

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/protocol"
	"benchpad/internal/result"
	"benchpad/internal/stats"
)

// A record collects what a run has measured, and makes result documents of it.
type record struct {
	plan    *Plan
	host    Host
	started time.Time
	// run holds samples, counts and warnings, but no statistics.
	run      result.Run
	warmUpNs map[string]float64
	totals   map[string]gcTotal
	// reported holds, by variant and unit, the figure that a testing.B gave with each sample.
	reported map[string]map[string][]float64
	// earlierPauses were in the runs before this one.
	earlierPauses int
}

type gcTotal struct{ cycles, ops float64 }

func newRecord(plan *Plan, host Host) *record {
	r := &record{plan: plan, host: host, started: host.now(), warmUpNs: map[string]float64{}, totals: map[string]gcTotal{}}
	r.reported = map[string]map[string][]float64{}
	_, r.earlierPauses = host.Gate.state()
	r.run = result.Run{
		Scenario: plan.Scenario, ScenarioVersion: plan.Declared.Version, Operation: plan.Declared.Operation,
		Params: plan.values, Mode: plan.Mode, Machine: host.Machine,
		StartedAt: r.started.UTC().Format(time.RFC3339), Warnings: []result.Warning{},
	}
	r.run.Arrangement, r.run.Family, r.run.Case = cmp.Or(plan.Arrangement, result.AsRivals), plan.family, plan.input
	r.run.Machine.Procs = cmp.Or(plan.procs, host.Machine.Procs)
	for _, id := range plan.variants {
		b := plan.benchmarks[id]
		r.run.Variants = append(r.run.Variants, result.Variant{
			ID: id, Warnings: []result.Warning{}, Error: b.Failure, Skipped: b.Skipped, Output: b.Log,
		})
	}
	return r
}

func (r *record) warn(code result.WarningCode) { r.run.Warnings = result.Warn(r.run.Warnings, code) }

func (r *record) warnOf(id string, code result.WarningCode) {
	variant := r.run.Variant(id)
	variant.Warnings = result.Warn(variant.Warnings, code)
}

func (r *record) elapsed() time.Duration { return r.host.now().Sub(r.started) }

func (r *record) timerStepNs() float64 { return r.run.Machine.TimerStepNs }

func (r *record) addWarmUp(m *member) {
	r.warmUpNs[m.id] = m.warmPassNs / float64(m.ready.OpsPerPass)
	// The smallest step is the true one, since a busy machine can only stretch it.
	if r.timerStepNs() == 0 || m.ready.TimerStepNs < r.timerStepNs() {
		r.run.Machine.TimerStepNs = m.ready.TimerStepNs
	}
}

// fail empties a variant's row: what a broken runner measured is not to be trusted.
func (r *record) fail(id string, reason error) {
	*r.run.Variant(id) = result.Variant{ID: id, Warnings: []result.Warning{}, Error: reason.Error(), Output: r.run.Variant(id).Output}
	delete(r.warmUpNs, id)
	for i, group := range r.run.Groups {
		r.run.Groups[i].Variants = r.notFailed(group.Variants)
	}
}

// addOutput keeps the start of what a variant's first runner printed, short of any crash's dump.
func (r *record) addOutput(m *member) {
	const longest = 1000
	output, _, _ := strings.Cut(lastWord().ReplaceAllString(m.output, ""), "\ngoroutine ")
	if variant := r.run.Variant(m.id); variant.Output == r.plan.benchmarks[m.id].Log && variant.Error == "" {
		// A print in the set-up comes once for every batch.
		output = strings.Join(slices.Compact(strings.SplitAfter(output, "\n")), "")
		variant.Output += strings.ToValidUTF8(output[:min(len(output), longest)], "")
	}
}

func (r *record) notFailed(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return r.run.Variant(id).Error != "" })
}

func (r *record) addCalibration(m *member) {
	ops, variant := float64(m.ready.OpsPerPass), r.run.Variant(m.id)
	variant.AllocsPerOp = new(m.calibration.heap.AllocsPerPass / ops)
	variant.BytesPerOp = new(m.calibration.heap.BytesPerPass / ops)
	variant.Metrics = m.ready.Metrics
	if m.calibration.gcIsEstimated() {
		r.warnOf(m.id, result.GCEstimated)
	}
}

func (r *record) beginGroup(members []*member) {
	var group result.Group
	for _, member := range members {
		group.Variants = append(group.Variants, member.id)
	}
	r.run.Groups = append(r.run.Groups, group)
}

func (r *record) addRound(timings map[*member]protocol.Timing) {
	r.run.Groups[len(r.run.Groups)-1].Rounds++
	for member, timing := range timings {
		c, ops, variant := member.calibration, float64(member.ready.OpsPerPass), r.run.Variant(member.id)
		variant.SamplesNs = append(variant.SamplesNs, c.samplePassNs(timing)/ops)

		total := r.totals[member.id]
		total.cycles += c.cyclesIn(timing)
		total.ops += float64(timing.Passes) * ops
		r.totals[member.id] = total
		variant.GCCyclesPerOp = new(total.cycles / total.ops)
		r.addReported(member.id, timing)
	}
}

func (r *record) addReported(id string, timing protocol.Timing) {
	const mostUnits, largest = 20, 1e100
	if timing.UntimedNs > 0 {
		r.warnOf(id, result.TimerStopped)
	}
	if r.reported[id] == nil {
		r.reported[id] = map[string][]float64{}
	}
	for unit, figure := range timing.Metrics {
		if figures := r.reported[id]; (figures[unit] != nil || len(figures) < mostUnits) && math.Abs(figure) < largest {
			figures[unit] = append(figures[unit], figure)
		}
	}
}

// groupSamples returns the current group's samples: the baseline's, or those
// of its first variant if the baseline is not in it, and the others'.
func (r *record) groupSamples() (baseline []float64, others [][]float64) {
	current := len(r.run.Groups) - 1
	ids := r.run.Groups[current].Variants
	anchor := max(0, slices.Index(ids, r.plan.Baseline))
	for i, id := range ids {
		if samples := r.run.SamplesByGroup(r.run.Variant(id))[current]; i == anchor {
			baseline = samples
		} else {
			others = append(others, samples)
		}
	}
	return baseline, others
}

// conclude is the last snapshot, with the warnings that are too slow to work out on the way.
func (r *record) conclude(partial bool) result.Run {
	run := r.snapshot()
	run.Partial = partial
	analysis.Diagnose(&run)
	return run
}

// snapshot analyses the finished rounds. Later rounds do not change what it returns.
func (r *record) snapshot() result.Run {
	run := r.run
	run.Partial = true
	run.ElapsedNs = float64(r.elapsed())
	run.Variants = slices.Clone(run.Variants)
	run.Groups = slices.DeleteFunc(slices.Clone(run.Groups), func(g result.Group) bool {
		return g.Rounds == 0 || len(g.Variants) == 0
	})
	if r.timerStepNs() >= float64(coarseTimerStep) {
		run.Warnings = result.Warn(run.Warnings, result.CoarseTimer)
	}
	if _, pauses := r.host.Gate.state(); pauses > r.earlierPauses {
		run.Warnings = result.Warn(run.Warnings, result.TabHidden)
	}
	analysis.Describe(&run)
	_ = analysis.Compare(&run, r.plan.Baseline) // newPlan has checked the baseline.
	for i := range run.Variants {
		r.addMetrics(&run.Variants[i])
	}
	return run
}

func (r *record) addMetrics(variant *result.Variant) {
	if variant.MedianNs == nil {
		return
	}
	measured := variant.Metrics
	variant.Metrics = map[string]float64{}
	for unit, figures := range r.reported[variant.ID] {
		variant.Metrics[unit] = stats.Median(figures).Value
	}
	for _, metric := range r.plan.Declared.Metrics {
		if metric.FromTime != nil {
			variant.Metrics[metric.Name] = metric.FromTime(*variant.MedianNs)
		} else if figure, has := measured[metric.Name]; has {
			variant.Metrics[metric.Name] = figure
		}
	}
}
