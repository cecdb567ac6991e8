package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchpad/internal/analysis"
	"benchpad/internal/engine"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/revision"
)

// ErrNoRegression is the error of a search whose bad revision is not bad.
var ErrNoRegression = errors.New("there is no regression to look for")

// A search looks for the first commit that trips the gate for one benchmark.
type search struct {
	*session
	repository revision.Repository
	good       revision.Version
	found      result.Bisection
	// packages has those of the latest comparison.
	packages []target
	// id is the benchmark's, and total its change over the whole range.
	id    string
	total result.Change
	// goods and skipped are those found so far, and bad the earliest such.
	goods, skipped []string
	bad            revision.Commit
	// byPrint has the step of each fingerprint that has been measured.
	byPrint map[string]result.BisectStep
	spent   result.Spent
}

// bisect returns the last comparison that it made, with the search's steps.
func (s *session) bisect(ctx context.Context) ([]result.Document, error) {
	repository, good, bad, err := s.ends(ctx, *s.Bisect)
	if err != nil {
		return nil, err
	}
	b := &search{session: s, repository: repository, good: good, goods: []string{good.Commit}, byPrint: map[string]result.BisectStep{}}
	if b.bad, err = repository.Describe(ctx, bad.Commit); err != nil {
		return nil, err
	}
	results, err := b.compare(ctx, buildOf(bad), buildOf(good), s.Engine.Gate)
	if err != nil {
		return nil, err
	}
	document, err := b.choose(results)
	if b.id != "" {
		b.remember(ctx, good.Commit, result.BisectStep{Commit: good.Commit, Verdict: result.Good})
		b.remember(ctx, bad.Commit, b.found.Steps[0])
		if last, failure := b.narrow(ctx); failure != nil {
			b.found.Answer, err = "The search did not finish.", failure
		} else if last != nil {
			document = *last
		}
	}
	// Its rulings were the search's own.
	document.Against.Gate, document.Bisect, document.Spent = nil, &b.found, b.spent
	for _, row := range document.Runs[0].Sides() {
		row.Gate = ""
	}
	return []result.Document{document}, err
}

func (b *search) compare(ctx context.Context, current, old Build, gate *result.Gate) ([]result.Document, error) {
	s := &session{Job: b.plain(), Place: b.Place, Listener: b.Listener}
	s.Builds, s.Engine.Gate = []Build{current, old}, gate
	defer s.closeCheckouts()
	targets, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	b.packages = targets
	results, err := s.measureAll(ctx, targets)
	for _, each := range results {
		b.spent.Add(each.Spent)
	}
	return results, err
}

// choose narrows the job to the benchmark that has got worst over the whole range, and returns its package's result.
func (b *search) choose(results []result.Document) (result.Document, error) {
	changes := analysis.ChangesIn(results...)
	failed := changes.Where(func(row analysis.ChangedRow) bool { return row.Gate == result.Failed })
	b.found.Steps = []result.BisectStep{}
	if len(failed) == 0 {
		b.found.Answer = fmt.Sprintf("Cannot tell whether %s is worse than %s. %s", results[0].Against.After, b.good.Name, changes.Answer())
		// Tests that fail leave no doubt about the times.
		if len(changes.Where(func(row analysis.ChangedRow) bool { return row.Gate != result.Passed })) > 0 {
			return results[0], nil
		}
		b.found.Answer = fmt.Sprintf("No benchmark is past the limit from %s to %s.", b.good.Name, results[0].Against.After)
		return results[0], ErrNoRegression
	}
	worst := slices.MaxFunc(failed, func(a, b analysis.ChangedRow) int { return cmp.Compare(a.Change.Ratio, b.Change.Ratio) })
	if len(failed) > 1 {
		b.Note("%s have got worse. The search follows %s: choose another with --bench.", analysis.NamesOf(failed), worst.Name)
	}
	document := results[slices.IndexFunc(results, func(d result.Document) bool { return d.Runs[0].Variant(worst.ID) == worst.Variant })]
	b.id, b.total, b.found.Benchmark = worst.ID, *worst.Change, worst.Name
	b.Engine.Variants = []string{b.id}
	if at := slices.IndexFunc(b.packages, func(t target) bool { return t.name == document.Runs[0].Scenario }); at >= 0 {
		b.Paths = []string{b.packages[at].place}
	}
	if worst.RenamedFrom == "" {
		function, _, _ := strings.Cut(b.id, "/")
		b.Engine.Bench = "^" + regexp.QuoteMeta(result.BenchmarkOf(function)) + "$"
	}
	b.addStep(result.BisectStep{Commit: b.bad.Hash, Subject: b.bad.Subject, Verdict: result.Bad, Change: worst.Change})
	return document, nil
}

func (b *search) addStep(step result.BisectStep) {
	b.found.Steps = append(b.found.Steps, step)
	b.Note("%s is %s: %s", revision.Short(step.Commit), step.Verdict, analysis.WhyOf(step))
}

// narrow halves the suspects until one is left, and returns its comparison with its parent, if it gets that far.
func (b *search) narrow(ctx context.Context) (*result.Document, error) {
	for {
		suspects, err := b.repository.Suspects(ctx, b.bad.Hash, b.goods)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(suspects, func(c revision.Commit) bool { return c.Hash != b.bad.Hash && !slices.Contains(b.skipped, c.Hash) })
		if at < 0 && len(suspects) > 1 {
			b.found.Answer = fmt.Sprintf("Cannot tell which commit made %s worse: it is %s, or one of the %s before it that could not be measured.",
				b.found.Benchmark, revision.Short(b.bad.Hash), analysis.Count(len(suspects)-1, "commit"))
			return nil, nil
		} else if at < 0 {
			return b.confirm(ctx)
		}
		step := b.try(ctx, suspects[at])
		if ctx.Err() != nil {
			return nil, errors.New("stopped")
		}
		b.addStep(step)
		switch step.Verdict {
		case result.Good:
			b.goods = append(b.goods, step.Commit)
		case result.Bad:
			b.bad = suspects[at]
		case result.Skipped:
			b.skipped = append(b.skipped, step.Commit)
		}
	}
}

func (b *search) try(ctx context.Context, commit revision.Commit) result.BisectStep {
	step := result.BisectStep{Commit: commit.Hash, Subject: commit.Subject, Verdict: result.Skipped}
	digest := b.printOf(ctx, commit.Hash)
	if same, isKnown := b.byPrint[digest]; isKnown {
		step.Verdict, step.Reason = same.Verdict, "same code as "+revision.Short(same.Commit)
		return step
	}
	gate := b.Engine.Gate
	results, _ := b.compare(ctx, b.plain(commit.Hash).Builds[0], buildOf(b.good), gate) // Without a row it is skipped.
	switch row := b.rowIn(results); {
	case row == nil:
		step.Reason = "it does not build, or lacks the benchmark"
	case row.Status == result.SameCode:
		step.Verdict, step.Reason = result.Good, "same code as "+revision.Short(b.good.Commit)
	case row.Change == nil:
		step.Reason = "the benchmark could not be compared: " + string(row.Outcome)
	// One that is still open lies close to the limit. Either side will do, since the culprit is confirmed in the end.
	case row.Gate == result.Failed || row.Gate == result.Open && gate.Slower != nil && row.Change.Ratio > 1+*gate.Slower:
		step.Verdict, step.Change = result.Bad, row.Change
	default:
		step.Verdict, step.Change = result.Good, row.Change
	}
	if digest != "" {
		b.byPrint[digest] = step
	}
	return step
}

// rowIn finds the benchmark, or its function if that was not run.
func (b *search) rowIn(results []result.Document) *result.Variant {
	if len(results) == 0 || len(results[0].Runs) == 0 {
		return nil
	}
	function, _, _ := strings.Cut(b.id, "/")
	return cmp.Or(results[0].Runs[0].Variant(b.id), results[0].Runs[0].Variant(function))
}

func (b *search) remember(ctx context.Context, commit string, step result.BisectStep) {
	if digest := b.printOf(ctx, commit); digest != "" {
		b.byPrint[digest] = step
	}
}

// printOf is empty if there is any doubt.
func (b *search) printOf(ctx context.Context, commit string) string {
	s := &session{Job: b.plain(commit), Place: b.Place, Listener: b.Listener}
	defer s.closeCheckouts()
	targets, err := s.open(ctx)
	if err != nil || len(targets) != 1 {
		return ""
	}
	s.takePrints(ctx, targets)
	return targets[0].prints[0].Digest()
}

// confirm sets the last suspect against its parent. It has to account for half the limit by itself.
func (b *search) confirm(ctx context.Context) (*result.Document, error) {
	gate, versions := *b.Engine.Gate, b.plain(b.bad.Hash, b.bad.Parents[0]).Builds
	if gate.Slower != nil {
		gate.Slower = new(*gate.Slower / 2)
	}
	b.Engine.Profile = b.total.Allocs.Is(result.More) || b.total.Bytes.Is(result.More)
	results, err := b.compare(ctx, versions[engine.Current], versions[engine.Old], &gate)
	row := b.rowIn(results)
	if ctx.Err() != nil {
		return nil, errors.New("stopped")
	} else if row == nil {
		return nil, cmp.Or(err, errors.New("its parent could not be measured"))
	}
	isClear := row.Gate == result.Open && gate.Slower != nil && row.Change != nil && row.Change.Verdict == result.Slower
	name := fmt.Sprintf("%s, “%s”,", revision.Short(b.bad.Hash), b.bad.Subject)
	if row.Gate != result.Failed && !isClear {
		b.found.Answer = fmt.Sprintf("Cannot tell which commit made %s worse, by %s in all. The search ended at %s but that is not clearly worse than its parent. "+
			"The loss may have come in several small steps.", b.found.Benchmark, analysis.SizeOf(b.total), name)
		return &results[0], nil
	}
	b.found.Commit = b.bad.Hash
	b.found.Answer = fmt.Sprintf("%s is the first bad commit: against its parent, %s changes by %s.", name, b.found.Benchmark, analysis.SizeOf(*row.Change))
	if analysis.LeavesSomeOf(*row.Change, b.total, *b.Engine.Gate) {
		b.found.Answer += fmt.Sprintf(" The loss came in several steps: the whole range has %s. To find the next, search again with --good %s.",
			analysis.SizeOf(b.total), revision.Short(b.bad.Hash))
	}
	return &results[0], nil
}
