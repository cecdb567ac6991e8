package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// A pairing measures each benchmark beside its own old version, one pair at a time. It then measures those
// that seem to have changed a second time, with new runners and new layouts. Only that can confirm a change.
type pairing struct {
	host  Host
	job   Job
	pairs []*pair
	// whole has all but the runs. each is the mode's budget for one pair.
	whole result.Document
	each  time.Duration
	// reportedAt and reported are of the last progress that the host was shown.
	reportedAt time.Time
	reported   Phase
}

const (
	// A pair needs this long for one set, whatever the mode.
	shortestPair = 700 * time.Millisecond
	// screeningShare is the first measurement's part of a budget that was given, and of the progress bar.
	screeningShare = 0.6
	// A confirmation aims at narrower intervals, so that a change which is just over the precision passes it.
	confirmingPrecision = 2.0 / 3
	// callsForAVerdict are a slow benchmark's set-up, the fewest rounds and a count, with some to spare.
	callsForAVerdict = 8
)

func measurePairs(ctx context.Context, host Host, job Job) (result.Document, error) {
	current, old := newSurvey(host, job, Current, job.Functions), newSurvey(host, job, Old, job.Against.Functions)
	p := &pairing{host: host, job: job, whole: result.NewDocument()}
	p.whole.Suite, p.whole.Job = &current.suite, job.recorded()
	if job.Against.Status != result.Removed {
		if err := current.run(ctx); err != nil {
			return p.whole, err
		}
	}
	if job.Against.Status != result.Added {
		if err := old.run(ctx); err != nil {
			return p.whole, fmt.Errorf("in the old version, %w", err)
		}
	}
	if err := p.pairUp(current, old); err != nil {
		return p.whole, err
	}
	// A survey may have spelt a count out.
	p.whole.Job = job.recorded()
	// The rows list its benchmarks, and nothing needs the defaults of its flags, which may be private.
	old.suite.Benchmarks, old.suite.Flags = []string{}, []protocol.Flag{}
	p.whole.Against = &result.Against{Before: "before", After: "after", Suite: &old.suite}
	document, err := p.time(ctx, job.givenBudget()-current.listing-old.listing)
	if err == nil && job.Profile {
		p.profile(ctx, &document)
	}
	return document, err
}

func (p *pairing) time(ctx context.Context, budget time.Duration) (result.Document, error) {
	if timed := p.job.Timed; timed != nil {
		return *timed, timed.Validate()
	}
	err := p.measure(ctx, budget)
	return p.document(ctx.Err() != nil || err != nil), err
}

func (p *pairing) pairUp(current, old *survey) error {
	now, before := current.subjects(p.job.Clues), old.subjects(p.job.Against.Clues)
	removed := slices.DeleteFunc(slices.Clone(old.suite.Benchmarks), func(id string) bool { _, stays := now[id]; return stays })
	ids, err := p.job.choose(slices.Concat(current.suite.Benchmarks, removed))
	threads := p.job.CPUs
	if len(threads) == 0 {
		threads = []int{0}
	}
	for at, procs := range threads {
		plan := Plan{Job: p.job, values: current.values(), procs: procs, isCode: true, isPair: true}
		if plan.Mode, plan.Arrangement = cmp.Or(plan.Mode, result.Default), result.AsRivals; len(threads) > 1 {
			plan.values[result.ProcsParam] = procs
		}
		for _, id := range ids {
			one := newPair(p.host, plan, id, before, now)
			if at < len(p.job.Earlier) {
				one.resume(p.job.Earlier[at])
			}
			p.pairs = append(p.pairs, one)
		}
	}
	count := max(1, len(p.pairs))
	p.each = max(shortestPair, efforts[cmp.Or(p.job.Mode, result.Default)].budget.of(count)/time.Duration(count))
	return err
}

// measure ignores the budget unless the job gives one.
func (p *pairing) measure(ctx context.Context, budget time.Duration) error {
	start := p.host.now()
	unseen := slices.DeleteFunc(slices.Clone(p.pairs), func(one *pair) bool { return one.isResumed })
	screening := stage{Measuring, 0, screeningShare, start.Add(time.Duration(screeningShare * float64(budget)))}
	if err := p.measureEach(ctx, unseen, screening); err != nil || ctx.Err() != nil {
		return err
	}
	doubted := slices.DeleteFunc(slices.Clone(p.pairs), func(one *pair) bool { return !one.isResumed && !one.seemsChanged() })
	if len(doubted) > 0 && p.host.Relink != nil {
		if err := p.host.Relink(ctx); err != nil && ctx.Err() == nil {
			return err
		}
	}
	return p.measureEach(ctx, doubted, stage{Confirming, screeningShare, 1, start.Add(budget)})
}

// A stage fills a part of the progress bar.
type stage struct {
	phase    Phase
	from, to float64
	deadline time.Time
}

func (p *pairing) measureEach(ctx context.Context, pairs []*pair, s stage) error {
	start := p.host.now()
	for at, one := range pairs {
		if ctx.Err() != nil {
			return nil
		}
		plan, budget, host := *one.plan, p.each, p.host
		if s.phase == Confirming && one.hasBothSides() {
			plan.Precision = confirmingPrecision * plan.effort().precision
			// A benchmark that has become very slow is the last that should go without a verdict.
			budget = max(2*p.each, callsForAVerdict*one.firstCalls())
		}
		if p.job.BudgetMs > 0 {
			budget = s.deadline.Sub(host.now()) / time.Duration(len(pairs)-at)
		}
		if host.Report != nil {
			pace := p.host.now().Sub(start) / time.Duration(max(1, at))
			host.Report = func(ctx context.Context, own Progress) {
				done := (float64(at) + own.Done) / float64(len(pairs))
				p.report(ctx, s.phase, s.from+done*(s.to-s.from), own.LeftNs+float64(pace)*float64(len(pairs)-at-1))
			}
		}
		run, err := measure(ctx, host, &plan, budget, nil)
		if err != nil {
			return err
		}
		one.add(run)
	}
	return nil
}

func (p *pairing) report(ctx context.Context, phase Phase, done, leftNs float64) {
	if phase == p.reported && p.host.now().Sub(p.reportedAt) < reportInterval {
		return
	}
	document := p.document(true)
	last := len(document.Runs) - 1
	progress := Progress{Phase: phase, Done: done, LeftNs: leftNs, WarmUpNs: map[string]float64{}, Run: document.Runs[last], Earlier: document}
	progress.Earlier.Runs = document.Runs[:last]
	p.host.Report(ctx, progress)
	p.reported, p.reportedAt = phase, p.host.now()
}

// document has one run for each number of threads, with a row for each pair.
func (p *pairing) document(isPartial bool) result.Document {
	document := p.whole
	for at, one := range p.pairs {
		if at == 0 || one.plan.procs != p.pairs[at-1].plan.procs {
			first := one.run
			first.Params, first.Partial = maps.Clone(one.plan.values), isPartial
			document.Runs = append(slices.Clip(document.Runs), first)
		} else {
			document.Runs[len(document.Runs)-1].Absorb(one.run)
		}
	}
	analysis.DescribeChanges(&document)
	return document
}
