package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/engine"
	"benchpad/internal/result"
	"benchpad/internal/toolchain/gotool"
)

// A target is one file or package to measure.
type target struct {
	name string
	// paths has one for each [engine.Program]. It is empty for a side that lacks the target.
	paths [2]string
	// sources stand in for the paths of code that is in no folder.
	sources [2]*result.Source
	// place is where it is in the working tree, or would be.
	place string
	// functions counts its benchmarks, as far as the source shows them.
	functions int
}

// A codeRun measures the files and packages of a command line, one after another.
type codeRun struct {
	place
	args  []string
	job   engine.Job
	tags  string
	old   *oldSide
	notes io.Writer
}

// cutPattern returns the root of a pattern such as ./..., or else the argument itself.
func cutPattern(arg string) (path string, isPattern bool) {
	if root, is := strings.CutSuffix(filepath.ToSlash("./"+arg), "/..."); is {
		return filepath.Clean(cmp.Or(arg[:max(0, len(root)-1)], ".")), true
	}
	return arg, false
}

func (r codeRun) isOfSeveral() bool {
	_, isPattern := cutPattern(r.args[0])
	return isPattern || len(r.args) > 1
}

func (r codeRun) targets(ctx context.Context) (targets []target, err error) {
	for _, arg := range r.args {
		found, err := r.expand(ctx, arg)
		if err != nil {
			return nil, err
		}
		for _, t := range found {
			if !slices.ContainsFunc(targets, func(other target) bool { return other.place == t.place }) {
				t.name = t.nameAmong(targets)
				targets = append(targets, t)
			}
		}
	}
	return targets, nil
}

// nameAmong adds parent folders to a name that another target has.
func (t target) nameAmong(others []target) string {
	parts := strings.Split(filepath.ToSlash(t.place), "/")
	for from := len(parts) - 1; from >= 0 && slices.ContainsFunc(others, func(other target) bool { return other.name == t.name }); from-- {
		t.name = strings.Join(parts[from:], "/")
	}
	return t.name
}

// expand lists both sides, so that a package which is gone is still reported.
func (r codeRun) expand(ctx context.Context, arg string) (targets []target, err error) {
	path, isPattern := cutPattern(arg)
	root, err := filepath.Abs(path)
	if _, missing := os.Stat(root); err != nil || missing != nil {
		return nil, fmt.Errorf("there is no file or folder %s", path)
	}
	roots := [2]string{root}
	if r.old != nil {
		if roots[engine.Old], err = r.old.pathOf(root, len(r.args) > 1); err != nil {
			return nil, err
		}
	}
	within := []string{"."}
	if isPattern {
		if within, err = r.packagesIn(ctx, roots); err != nil {
			return nil, err
		}
	}
	for _, folder := range within {
		t := target{name: filepath.Base(filepath.Join(root, folder)), place: filepath.Join(root, folder)}
		if given := filepath.Join(path, folder); r.isOfSeveral() && filepath.IsLocal(given) && given != "." {
			t.name = filepath.ToSlash(given)
		} else if folder != "." {
			t.name = filepath.ToSlash(filepath.Join(filepath.Base(root), folder))
		}
		for side, root := range roots {
			if path := filepath.Join(root, folder); root != "" {
				if names := gotool.BenchmarksIn(path); len(names) > 0 {
					t.paths[side], t.functions = path, max(t.functions, len(matching(names, r.job.Bench)))
				}
			}
		}
		if t.paths == [2]string{} && !r.isOfSeveral() {
			// The compiler says what is wrong with it.
			t.paths[engine.Current] = path
		}
		if t.functions > 0 || !r.isOfSeveral() {
			targets = append(targets, t)
		}
	}
	return targets, nil
}

// packagesIn returns folders relative to the roots.
func (r codeRun) packagesIn(ctx context.Context, roots [2]string) (within []string, err error) {
	for side, root := range roots {
		if _, missing := os.Stat(root); missing != nil {
			continue
		}
		workspace := gotool.Workspace(root)
		if engine.Program(side) == engine.Old {
			if workspace, err = r.old.workspaceOf(ctx, root, roots[engine.Current]); err != nil {
				return nil, err
			}
		}
		folders, otherModules, err := gotool.Packages(root, workspace)
		if err != nil {
			return nil, err
		}
		for _, module := range otherModules {
			if inner, _, _ := gotool.Packages(module, ""); len(inner) > 0 && engine.Program(side) == engine.Current {
				fmt.Fprintf(r.notes, "As in go test, the pattern leaves out the module in %s. Name it to measure it too.\n", module)
			}
		}
		for _, folder := range folders {
			relative, _ := filepath.Rel(root, folder) // It is within the root.
			within = append(within, relative)
		}
	}
	slices.Sort(within)
	return slices.Compact(within), nil
}

func (r codeRun) measure(ctx context.Context, show progressFunc) (results []result.Document, err error) {
	if r.old != nil {
		defer r.old.close()
		if err := r.old.open(ctx, r.args[0]); err != nil {
			return nil, err
		}
	}
	targets, err := r.targets(ctx)
	if err != nil {
		return nil, err
	}
	if !r.isOfSeveral() {
		document, err := r.measureOne(ctx, targets[0], r.job, show)
		return []result.Document{document}, err
	}
	deadline, left := time.Now().Add(time.Duration(r.job.BudgetMs)*time.Millisecond), 0
	for _, t := range targets {
		left += t.functions
	}
	for at, t := range targets {
		job := r.job
		if job.BudgetMs > 0 {
			job.BudgetMs = max(1, int(time.Until(deadline).Milliseconds())*t.functions/left)
		}
		left -= t.functions
		document, err := r.measureOne(ctx, t, job, func(ctx context.Context, progress engine.Progress) {
			progress.Done, progress.LeftNs = (float64(at)+progress.Done)/float64(len(targets)), 0
			show(ctx, progress)
		})
		isEmpty := errors.As(err, new(gotool.EmptyError)) || errors.As(err, new(engine.NoBenchmarkError))
		switch {
		case err == nil:
			results = append(results, document)
		case !isEmpty || document.TestsFailed():
			results = append(results, r.failedPackage(t, document, err))
		}
	}
	if len(results) == 0 {
		return nil, fmt.Errorf("no package in %s has a benchmark to run", strings.Join(r.args, " "))
	}
	// A package that failed never met the machine.
	if at := slices.IndexFunc(results, func(d result.Document) bool { return d.Runs[0].Machine.GOOS != "" }); at >= 0 {
		for _, document := range results {
			document.Runs[0].Machine = cmp.Or(document.Runs[0].Machine, results[at].Runs[0].Machine)
		}
	}
	return results, nil
}

func (r codeRun) measureOne(ctx context.Context, t target, job engine.Job, show progressFunc) (result.Document, error) {
	if ctx.Err() != nil {
		return result.Document{}, errors.New("stopped before it was measured")
	}
	b, err := compile(ctx, t, r.old, gotool.Options{Tags: r.tags, IsWasm: r.browser != nil, CanProfile: r.profiles != nil})
	defer b.close()
	if err != nil {
		return result.Document{}, err
	}
	if others := b.main().OtherFolders; len(others) > 0 {
		fmt.Fprintf(r.notes, "Only the benchmarks of one folder are run. To run those in %s, unpack the archive.\n", strings.Join(others, ", "))
	}
	return r.measureBuild(ctx, b, job, show)
}

// failedPackage gives a package that could not be measured a row, so that no form of the report loses it.
func (r codeRun) failedPackage(t target, partial result.Document, failure error) result.Document {
	row := result.Variant{ID: "(package)", Error: failure.Error(), Warnings: []result.Warning{}}
	run := result.Run{Scenario: t.name, Params: map[string]any{}, Warnings: []result.Warning{}, Arrangement: result.AsSuite, Variants: []result.Variant{row}}
	run.Paired = r.old != nil
	document := result.NewDocument(run)
	if document.Suite = partial.Suite; run.Paired {
		document.Against = &result.Against{Before: r.old.before, After: r.old.after}
		analysis.DescribeChanges(&document)
	}
	return document
}
