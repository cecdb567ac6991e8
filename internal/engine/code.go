package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"benchpad/internal/analysis/arrange"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
	"benchpad/scenarios"
)

// MeasureBenchmarks measures the testing.B benchmarks of the test binary that the host's
// runners are. The job's Scenario is only a name for it. It is otherwise like [Series.Measure].
func MeasureBenchmarks(ctx context.Context, host Host, job Job) (result.Document, error) {
	if err := cmp.Or(job.CheckMode(), job.Arrangement.Check(), job.takeTestFlags(host.Machine), job.CheckFlagSweep()); err != nil {
		return result.Document{}, err
	}
	host = host.complete()
	if job.Against != nil {
		return measurePairs(ctx, host, job)
	}
	surveys, err := surveyPoints(ctx, host, job)
	series := &Series{Job: job, suite: &surveys[0].suite}
	if err == nil {
		err = series.arrange(surveys)
	}
	if err != nil {
		if !surveys[0].began {
			series.suite = nil
		}
		return series.emptyDocument(), err
	}
	return series.Measure(ctx, host)
}

// A point is the benchmarks at one value of a swept flag, or with one number of threads.
type point struct {
	found    *survey
	subjects map[string]subject
	// layout is the document that is to be measured, with nothing in its rows but their ids.
	layout result.Document
}

func (s *Series) arrange(surveys []*survey) error {
	var points []point
	for _, found := range surveys {
		ids, err := s.Job.choose(found.suite.Benchmarks)
		if err != nil {
			return err
		}
		if sweep := s.Job.Sweep; sweep != nil && slices.ContainsFunc(ids, func(id string) bool { return namesAnother(id, sweep.Param, found) }) {
			return fmt.Errorf("the flag %s cannot be swept, because the benchmarks' names have a %[1]s= with other values", sweep.Param)
		}
		s.surveying += found.listing
		points = append(points, s.layOut(found, ids)...)
	}
	s.suite = suiteOf(surveys)
	layout, pointOf := s.join(points)
	s.sweep, s.overview, s.suite.Docs = layout.Sweep, layout.Overview, docsOf(s.suite.Benchmarks, s.Job.Clues)
	hasBaseline, wanted := s.Job.Baseline == "", layout.NameOf(result.IDOf(s.Job.Baseline))
	for _, run := range layout.Runs {
		at := pointOf(run)
		plan := &Plan{Job: s.Job, values: at.found.values(), subjects: at.subjects, isCode: true}
		plan.Settings = at.found.request.Settings
		plan.Arrangement, plan.family, plan.input, plan.procs = run.Arrangement, run.Family, run.Case, run.Machine.Procs
		for _, variant := range run.Variants {
			plan.variants = append(plan.variants, variant.ID)
		}
		maps.Copy(plan.values, run.Params)
		plan.Mode, plan.Baseline = cmp.Or(plan.Mode, result.Default), plan.variants[0]
		if like := run.Like(wanted); like != nil && s.Job.Baseline != "" {
			plan.Baseline, hasBaseline = like.ID, true
		}
		s.plans = append(s.plans, plan)
	}
	if !hasBaseline {
		return checkBaseline(s.Job.Baseline, s.Variants())
	}
	return nil
}

func (s *Series) layOut(found *survey, ids []string) (points []point) {
	one := point{found: found, subjects: found.subjects(s.Job.Clues)}
	evidence := arrange.Evidence{Clues: s.Job.Clues, Places: map[string]string{}}
	for _, id := range ids {
		evidence.Places[id] = one.subjects[id].Place
	}
	one.layout = arrange.Rows(unmeasured(ids), evidence)
	one.layout.Suite = s.suite
	arrange.Override(&one.layout, s.Job.Arrangement, result.IDOf(s.Job.Baseline))
	if len(s.Job.CPUs) == 0 {
		return []point{one}
	}
	for _, procs := range s.Job.CPUs {
		one.layout = one.layout.Clone()
		for i := range one.layout.Runs {
			one.layout.Runs[i].Machine.Procs = procs
		}
		points = append(points, one)
	}
	return points
}

// join puts the points on one axis.
func (s *Series) join(points []point) (layout result.Document, pointOf func(result.Run) point) {
	var layouts []result.Document
	for _, one := range points {
		layouts = append(layouts, one.layout)
	}
	if s.Job.Sweep == nil {
		return arrange.OverProcs(layouts), func(result.Run) point { return points[0] }
	}
	name := s.Job.Sweep.Param
	var values []string
	for _, one := range points {
		values = append(values, fmt.Sprint(one.found.values()[name]))
	}
	return arrange.OverFlag(layouts, name, values), func(run result.Run) point {
		return points[slices.Index(values, run.Settings()[name])]
	}
}

// namesAnother reports whether an id has a flag's name as a key, with a value that is not the flag's.
func namesAnother(id, flag string, found *survey) bool {
	return result.Stem(id, flag) != id && !strings.Contains(id+"/", fmt.Sprintf("/%s=%v/", flag, found.values()[flag]))
}

// suiteOf lists the benchmarks of every point, so that a later run can tell which were left out.
func suiteOf(surveys []*survey) *result.Suite {
	suite := surveys[0].suite
	for _, other := range surveys[1:] {
		suite.Benchmarks = slices.Concat(suite.Benchmarks, slices.DeleteFunc(slices.Clone(other.suite.Benchmarks), func(id string) bool {
			return slices.Contains(suite.Benchmarks, id)
		}))
	}
	return &suite
}

// docsOf returns the doc comments of these benchmarks' functions.
func docsOf(ids []string, clues map[string]arrange.Clue) map[string]string {
	docs := map[string]string{}
	for _, id := range ids {
		if function, _, _ := strings.Cut(id, "/"); clues[function].Doc != "" {
			docs[function] = clues[function].Doc
		}
	}
	return docs
}

func unmeasured(ids []string) (run result.Run) {
	for _, id := range ids {
		run.Variants = append(run.Variants, result.Variant{ID: id})
	}
	return run
}

// A NoBenchmarkError says that a job has nothing to measure.
type NoBenchmarkError string

func (e NoBenchmarkError) Error() string { return string(e) }

// choose returns those of the benchmarks that the job asks for.
func (j Job) choose(ids []string) ([]string, error) {
	switch {
	case len(ids) == 0 && j.Bench != "":
		return nil, NoBenchmarkError("no benchmark matches " + j.Bench)
	case len(ids) == 0 && len(j.Skip) > 0:
		return nil, NoBenchmarkError("no benchmark is selected: choose at least one")
	case len(ids) == 0:
		return nil, NoBenchmarkError("there is no benchmark: add a function such as func BenchmarkName(b *testing.B)")
	case len(j.Variants) == 0:
		return ids, nil
	}
	runs := map[string]*result.Run{}
	for _, run := range arrange.Rows(unmeasured(ids), arrange.Evidence{}).Runs {
		for _, variant := range run.Variants {
			runs[variant.ID] = &run
		}
	}
	names := slices.Clone(j.Variants)
	for i, name := range names {
		isKnown := func(name string) bool {
			return slices.ContainsFunc(ids, func(id string) bool { return runs[id].IsNamed(id, []string{name}) })
		}
		if isKnown(name) {
			continue
		}
		if names[i] = result.IDOf(name); !isKnown(names[i]) {
			return nil, fmt.Errorf("unknown variant %q: the benchmarks are %s", name, clip(strings.Join(ids, ", ")))
		}
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !runs[id].IsNamed(id, names) }), nil
}

// MeasureEdited measures the edited copy of a scenario that the host's runners are. It is
// otherwise like [Series.Measure].
func MeasureEdited(ctx context.Context, host Host, job Job, original *scenarios.Scenario) (result.Document, error) {
	host = host.complete()
	r, err := connect(ctx, host, Current, 0, job.timeout())
	if err != nil {
		return result.Document{}, err
	}
	finding, err := ask(ctx, r, protocol.Request{Survey: &protocol.Survey{}}, 0, func(reply protocol.Reply) *protocol.Finding { return reply.Found })
	r.conn.Close()
	if err != nil {
		return result.Document{}, fmt.Errorf("the scenario could not start: %w", err)
	}
	edited, err := scenarios.Unmarshal([]byte(finding.Declared), original)
	if err != nil {
		return result.Document{}, fmt.Errorf("the scenario's declaration is not usable: %w", err)
	}
	job.Scenario = edited.ID
	series, err := NewSeries(scenarios.List{edited}, job)
	if err != nil {
		return result.Document{}, err
	}
	document, err := series.Measure(ctx, host)
	for i := range document.Runs {
		document.Runs[i].Edited = true
	}
	document.Job = job.recorded()
	return document, err
}
