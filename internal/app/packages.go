package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/engine"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/gotool"
)

const (
	// A gate comes back to its open rows this often. Time that some leave over goes to the others the next time.
	mostReturns = 3
	// leastForReturns is its time for that, if the job has no budget. It gets more if the first pass took longer.
	leastForReturns = time.Minute
)

// A task is a target, with what has come of it so far.
type task struct {
	target
	programs programs
	document result.Document
	err      error
	spent    result.Spent
}

// measureAll goes through the targets in turn, so that nothing is built while anything is timed.
func (s *session) measureAll(ctx context.Context, targets []target) ([]result.Document, error) {
	s.takePrints(ctx, targets)
	var tasks, changed []*task
	for _, t := range targets {
		next := &task{target: t}
		defer next.closePrograms()
		tasks = append(tasks, next)
		if s.hasSameSource(t) {
			next.document = s.sameCode(t)
		} else {
			changed = append(changed, next)
		}
	}
	budget := time.Duration(s.Engine.BudgetMs) * time.Millisecond
	took := s.pass(ctx, changed, budget, func(t *task) int { return max(1, len(t.names)) })
	budget = cmp.Or(budget, took+max(took, leastForReturns)) - took
	for returns := 0; returns < mostReturns && budget >= engine.FullPair && ctx.Err() == nil; returns++ {
		changed = slices.DeleteFunc(changed, func(t *task) bool { return len(t.openRows()) == 0 })
		slices.SortStableFunc(changed, func(a, b *task) int { return cmp.Compare(b.suspicion(), a.suspicion()) })
		budget -= s.pass(ctx, changed, budget, func(t *task) int { return len(t.openRows()) })
	}
	return s.resultsOf(tasks)
}

// pass gives each task its share of the budget, if there is one, and returns how long it measured. Time that one leaves goes to those after it.
func (s *session) pass(ctx context.Context, tasks []*task, budget time.Duration, weight func(*task) int) (took time.Duration) {
	left := 0
	for _, t := range tasks {
		left += weight(t)
	}
	for at, t := range tasks {
		job, isReturn := s.Engine, len(t.document.Runs) > 0
		share := (budget - took) * time.Duration(weight(t)) / time.Duration(left)
		left -= weight(t)
		if isReturn {
			share = min(budget-took, max(share, engine.OpenPair*time.Duration(weight(t))))
		}
		if isReturn && t.document.Suite != nil {
			job.Earlier = t.document.Runs
		}
		if budget > 0 {
			job.BudgetMs = max(1, int(share.Milliseconds()))
		}
		switch {
		case isReturn && (share < engine.FullPair || ctx.Err() != nil):
			continue
		case ctx.Err() != nil && !s.isOfSeveral():
			t.err = errors.New("stopped before it was measured")
		case ctx.Err() != nil || job.Gate != nil && budget > 0 && share <= 0:
			t.document = s.notReached(t.target, ctx.Err() != nil)
		default:
			s.measure(ctx, t, job, func(ctx context.Context, progress engine.Progress) {
				s.clock.follow(progress.Phase)
				if len(tasks) > 1 {
					progress.Done, progress.LeftNs = (float64(at)+progress.Done)/float64(len(tasks)), 0
				}
				s.Progress(ctx, progress)
			})
		}
		took += s.clock.spent[measuring]
		s.clock.moveTo(&t.spent)
		if len(t.openRows()) == 0 {
			t.closePrograms()
		}
	}
	return took
}

func (s *session) measure(ctx context.Context, t *task, job engine.Job, show engine.Reporter) {
	page := s.openPage()
	defer page.close()
	if t.programs.byBuild == nil {
		if t.programs, t.err = s.compile(ctx, t.target); t.err == nil && s.hasSameProgram(t) {
			t.document = s.sameCode(t.target)
			return
		}
	}
	var document result.Document
	if t.err == nil {
		document, t.err = s.run(ctx, page, t.programs, t.programs.describeIn(job), show)
		s.clock.turnTo(building)
		t.programs.describe(&document)
		t.spent.Add(document.Spent)
		t.err = errors.Join(t.err, s.profiles.Write(document, t.programs.sourceFolder()))
	}
	switch wasStopped := t.err != nil && ctx.Err() != nil && len(document.Runs) == 0; {
	case wasStopped && job.Earlier != nil:
		t.err = nil
	case wasStopped && s.isOfSeveral():
		t.document, t.err = s.notReached(t.target, true), nil
	default:
		t.document = document
	}
	if t.document.Job != nil {
		// Its share would mean nothing to another run.
		t.document.Job.BudgetMs = s.Engine.BudgetMs
	}
}

func (t *task) closePrograms() {
	t.programs.close()
	t.programs = programs{}
}

// openRows are those that a gate should come back to.
func (t *task) openRows() (rows []result.Variant) {
	for _, run := range t.document.Runs {
		for _, row := range run.Variants {
			if t.err == nil && analysis.NeedsTime(row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func (t *task) suspicion() (worst float64) {
	for _, row := range t.openRows() {
		worst = max(worst, engine.Suspicion(row))
	}
	return worst
}

// resultsOf makes a row of each package that failed, unless it is the only one that was asked for.
func (s *session) resultsOf(tasks []*task) (results []result.Document, err error) {
	if len(tasks) > 0 {
		s.clock.moveTo(&tasks[0].spent)
	}
	for _, t := range tasks {
		isEmpty := errors.As(t.err, new(gotool.EmptyError)) || errors.As(t.err, new(engine.NoBenchmarkError))
		switch {
		case t.err == nil:
		case s.Engine.Gate != nil && isOfOldVersion(t.err):
			t.document = s.failedBefore(t)
		case !s.isOfSeveral():
			err = t.err
		case !isEmpty || t.document.TestsFailed():
			t.document = s.failed(t)
		default:
			continue
		}
		t.document.Spent = t.spent
		if len(t.document.Runs) > 0 || t.document.Suite != nil {
			results = append(results, t.document)
		}
	}
	if len(results) == 0 && err == nil {
		return nil, fmt.Errorf("no package in %s has a benchmark to run", strings.Join(s.Paths, " "))
	}
	s.shareMachine(results)
	return results, err
}
