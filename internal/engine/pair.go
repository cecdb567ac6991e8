package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
)

// The ids of a pair's two subjects, within its plan.
const oldSide, newSide = "before", "after"

// A pair is one benchmark in two versions, or in the only one that has it.
type pair struct {
	id   string
	plan *Plan
	// run has all that is measured so far, in one row.
	run result.Run
	// isResumed is set if that came from an earlier result.
	isResumed bool
}

func newPair(host Host, plan Plan, id string, before, now map[string]subject) *pair {
	plan.subjects = map[string]subject{}
	for _, side := range []struct {
		id       string
		subjects map[string]subject
	}{{oldSide, before}, {newSide, now}} {
		if found, has := side.subjects[id]; has {
			plan.variants, plan.subjects[side.id] = append(plan.variants, side.id), found
		}
	}
	p := &pair{id: id, plan: &plan}
	if plan.Baseline = plan.variants[0]; len(plan.variants) == 1 {
		// Its time is only listed, and so any interval will do.
		plan.Precision = 1
	}
	p.run = p.fold(newRecord(p.plan, host, nil).run)
	return p
}

func (p *pair) row() *result.Variant { return &p.run.Variants[0] }

func (p *pair) hasBothSides() bool { return len(p.plan.measurable()) == 2 }

func (p *pair) firstCalls() time.Duration {
	return time.Duration(p.plan.subjects[oldSide].First.TimedNs + p.plan.subjects[newSide].First.TimedNs)
}

// resume takes over what an earlier run has of this benchmark, unless it has failed since.
func (p *pair) resume(earlier result.Run) {
	if was := earlier.Variant(p.id); was != nil && was.Change != nil && p.hasBothSides() {
		earlier.ElapsedNs /= float64(len(earlier.Variants))
		earlier.Keep(func(id string) bool { return id == p.id })
		earlier.Warnings, earlier.Partial = lasting(earlier.Warnings), false
		p.run, p.isResumed = earlier, true
	}
}

// fold turns a run of the two sides into a run of one row.
func (p *pair) fold(sides result.Run) result.Run {
	side := func(id string) *result.Variant {
		v := sides.Variant(id)
		if v == nil {
			return nil
		}
		v = new(*v)
		v.ID, v.Comparison, v.Warnings = p.id, result.Comparison{}, ofChanges(v.Warnings)
		return v
	}
	row, before := side(newSide), side(oldSide)
	switch function, _, _ := strings.Cut(p.id, "/"); {
	case before == nil:
		row.Status = result.Added
	case row == nil:
		row = &result.Variant{ID: p.id, Warnings: []result.Warning{}, Versions: result.Versions{Status: result.Removed}}
	default:
		row.CodeChanged = p.plan.Clues[function].Digest != p.plan.Against.Clues[function].Digest
	}
	row.Before = before

	run := sides
	run.Paired, run.Arrangement, run.Baseline, run.Answer, run.Partial = true, result.AsSuite, "", "", false
	run.Variants, run.Groups, run.Warnings = []result.Variant{*row}, nil, ofChanges(sides.Warnings)
	// Two that did not fit in memory together had no round in common.
	if !result.HasWarning(sides.Warnings, result.Unpaired) {
		for _, group := range sides.Groups {
			run.Groups = append(run.Groups, result.Group{Variants: []string{p.id}, Rounds: group.Rounds})
		}
	}
	run.Variants[0].Change = analysis.ChangeOf(&run, &run.Variants[0])
	return run
}

// ofChanges leaves out the warnings about absolute times, and about a single measurement of a pair.
func ofChanges(warnings []result.Warning) []result.Warning {
	return slices.DeleteFunc(lasting(warnings), func(w result.Warning) bool {
		return w.Code == result.Drift || w.Code == result.OneRunner || w.Code == result.BaselineFailed
	})
}

// add takes a measurement. The first can only suggest a change, and a later one confirms it or not.
func (p *pair) add(sides result.Run) {
	fresh, earlier := p.fold(sides), p.run
	was, is := &earlier.Variants[0], &fresh.Variants[0]
	if was.Change == nil {
		p.run = fresh
		analysis.Confirm(is.Change, nil, nil)
		return
	}
	if is.Change == nil && is.Error == "" && is.Before.Error == "" {
		// It was stopped before its first round.
		return
	}
	p.run = pool(earlier, fresh)
	analysis.Confirm(p.row().Change, is.Change, was.Change)
}

// pool keeps the earlier samples if they are of the same kind as the fresh ones.
func pool(earlier, fresh result.Run) result.Run {
	pooled := fresh
	pooled.StartedAt, pooled.ElapsedNs = earlier.StartedAt, earlier.ElapsedNs+fresh.ElapsedNs
	was, row := earlier.Variants[0], fresh.Variants[0]
	if row.Change != nil && (len(earlier.Groups) == 0) == (len(fresh.Groups) == 0) {
		row.Before, pooled.Groups = new(*row.Before), slices.Concat(earlier.Groups, fresh.Groups)
		analysis.Pool(&row, was)
		analysis.Pool(row.Before, *was.Before)
	}
	row.Change = analysis.ChangeOf(&pooled, &row)
	pooled.Variants = []result.Variant{row}
	return pooled
}

func (p *pair) seemsChanged() bool { return analysis.NeedsConfirming(p.row().Change) }

// countTogether counts a pair's allocations over equal numbers of iterations: where an iteration's work depends
// on its number, unequal ones would be a difference that every runner repeats.
func (m *measurement) countTogether(ctx context.Context, members []*member) {
	var slowestNs float64
	for _, member := range alive(members) {
		slowestNs = max(slowestNs, member.pace.passNs)
	}
	passes := passesIn(float64(warmUpCall)*(1+m.host.random.Float64()), slowestNs)
	m.each(ctx, members, func(ctx context.Context, member *member) error {
		heap, err := member.remote.count(ctx, passes, 4*(member.pace.passNs*float64(passes)+member.pace.setupNs()))
		if variant := m.log.run.Variant(member.id); err == nil {
			variant.Counts = append(slices.Clip(variant.Counts), result.Count{Allocs: heap.AllocsPerPass, Bytes: heap.BytesPerPass})
		}
		return err
	})
}
