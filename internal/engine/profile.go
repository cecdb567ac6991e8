package engine

import (
	"cmp"
	"context"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

const (
	// Allocations are recorded over this long, or over this many if that is sooner.
	recordedNs, mostRecorded = 10e6, 30_000
	// recordingNs is more than a browser takes to record one.
	recordingNs = 50e3
)

var cpuProfileTimes = map[result.Mode]time.Duration{result.Quick: time.Second / 2, result.Default: time.Second, result.Thorough: 3 * time.Second}

// A profiledRow is a variant that has been timed, with what is needed to start it again.
type profiledRow struct {
	*result.Variant
	plan    *Plan
	subject subject
}

// profile gives each row of the document a profile, from a runner of its own.
func (s *Series) profile(ctx context.Context, host Host, document *result.Document) {
	var rows []profiledRow
	for _, plan := range s.plans {
		for _, id := range plan.measurable() {
			if shown := plan.shownRow(document, id); shown != nil && shown.TimeNs != nil {
				rows = append(rows, profiledRow{shown, plan, plan.subjects[id]})
			}
		}
	}
	for at, row := range rows {
		if ctx.Err() != nil {
			break
		}
		if host.Report != nil {
			host.Report(ctx, progressOf(*document, Profiling, float64(at)/float64(len(rows)), 0))
		}
		profile := &result.Profile{Allocs: []result.LineAllocs{}}
		if err := row.fill(ctx, host, profile); err != nil {
			profile.Error = locate(err, row.subject.Place).Error()
		}
		if ctx.Err() == nil {
			row.Profile = profile
			analysis.ChargeLines(row.Variant, row.files())
		}
	}
	analysis.DescribeProfiles(document, analysis.MetricsOf(*document, s.plans[0].metrics))
}

func (row profiledRow) files() []result.File { return row.plan.build(row.subject.build).Files }

// depth is how far above the benchmark's folder those files reach.
func (row profiledRow) depth() (depth int) {
	for _, file := range row.files() {
		depth = max(depth, strings.Count(file.Name, "../"))
	}
	return depth
}

func (row profiledRow) fill(ctx context.Context, host Host, profile *result.Profile) error {
	r, err := connect(ctx, host, row.subject.build, 0, row.plan.silence())
	if err != nil {
		return err
	}
	defer r.conn.Close()
	ready, err := r.setUp(ctx, row.plan.setupOf(row.subject, row.subject.usual), func(float64) {})
	if err != nil {
		return err
	}
	// A benchmark's own ns/op may be of something other than a pass.
	ops, setUpNs := float64(ready.OpsPerPass), ready.First.SetUpNs
	passNs := max(*row.TimeNs*ops, shortestPassNs)
	if result.HasWarning(row.Warnings, result.OwnTime) {
		passNs = max(passNs, ready.First.TimedNs)
	}
	if allocs := *cmp.Or(row.AllocsPerOp, new(0.0)) * ops; allocs > 0 {
		passes := min(passesIn(recordedNs, passNs), passesIn(mostRecorded, allocs))
		expectedNs := float64(passes+3)*(passNs+allocs*recordingNs) + 4*setUpNs
		found, err := r.profile(ctx, protocol.Profiling{Passes: passes, BytesPerPass: *cmp.Or(row.BytesPerOp, new(0.0)) * ops, Depth: row.depth()}, expectedNs)
		if err != nil {
			return err
		}
		profile.Operations = passes * ready.OpsPerPass
		addStacks(profile, found, func(s protocol.Stack) result.Stack {
			return result.Stack{AllocsPerOp: s.Count / ops, BytesPerOp: s.Bytes / ops}
		})
	}
	if host.ReadCPU == nil {
		return nil
	}
	durationNs := float64(cpuProfileTimes[row.plan.Mode])
	found, err := r.profile(ctx, protocol.Profiling{DurationNs: durationNs}, durationNs+2*passNs+6*setUpNs)
	if err == nil {
		found, err = host.ReadCPU(found, row.depth())
	}
	for _, stack := range found.Stacks {
		profile.Samples += int(stack.Count)
	}
	addStacks(profile, found, func(s protocol.Stack) result.Stack {
		return result.Stack{Share: s.Count / float64(max(1, profile.Samples))}
	})
	return err
}

func addStacks(profile *result.Profile, found protocol.Profile, weigh func(protocol.Stack) result.Stack) {
	for _, stack := range found.Stacks {
		added := weigh(stack)
		added.Frames = make([]int, len(stack.Frames))
		for i, index := range stack.Frames {
			added.Frames[i] = len(profile.Frames) + index
		}
		profile.Stacks = append(profile.Stacks, added)
	}
	profile.Frames = append(profile.Frames, found.Frames...)
}
