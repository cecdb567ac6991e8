package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"benchpad/internal/analysis/compare"
	"benchpad/internal/engine"
	"benchpad/internal/format/export"
	"benchpad/internal/format/link"
	"benchpad/internal/host/local"
	"benchpad/internal/result"
	"benchpad/internal/site/hub"
)

// isResult tells a link or a result file from code.
func isResult(target string) bool {
	info, missing := os.Stat(target)
	if missing != nil && looksLikeLink(target) {
		return true
	}
	return target == "-" || strings.HasSuffix(target, ".json") && (missing != nil || !info.IsDir())
}

// runAgain measures what a link or a result file holds, and shows this machine beside those in it.
func (o *runOptions) runAgain(command *cobra.Command, target string) error {
	for _, name := range []string{"against", "against-env", "preset", "sweep", "tags"} {
		if command.Flags().Changed(name) {
			return fmt.Errorf("--%s does not go with a link or a result file, which says what to run", name)
		}
	}
	where, misuse := o.place()
	given, wrongJob := o.codeJob()
	if err := cmp.Or(o.checkTogether(true), misuse, wrongJob); err != nil {
		return err
	}
	// The long link has the view.
	target, err := hub.Expand(command.Context(), target)
	if err != nil {
		return failed(err)
	}
	theirs, err := readInputs(command, []string{target})
	if err != nil {
		return failed(err)
	}
	site, view := partsOf(target)
	for i := range theirs {
		compare.Arrange(&theirs[i], result.Arrangement(view.Get("arrange")), view.Get("baseline"))
	}
	if slices.ContainsFunc(theirs, func(other result.Document) bool { return subjectOf(other) != subjectOf(theirs[0]) }) {
		note(command, "Its results measure different things. Only the first is run here.")
	}
	order, err := orderOf(theirs[0])
	if err != nil {
		return failed(err)
	}
	if order.Job, err = o.override(order, given, command); err != nil {
		return err
	}
	// In a browser, code stays in the sandbox. Its modules would still be downloaded.
	if files := filesOf(order.Source); len(files) > 0 && !o.trust && (where.browser == nil || mayNeedModules(files) || mayNeedModules(filesOf(order.Before))) {
		if err := askToRun(command, order); err != nil {
			return failed(err)
		}
	}
	own, failure := o.perform(command, func(ctx context.Context, show progressFunc) ([]result.Document, error) {
		document, err := where.measureOrder(ctx, order, show)
		return []result.Document{document}, err
	}, true)
	if len(own) == 0 {
		return failed(failure)
	}
	if own[0].IsPaired() {
		own[0].Against.Before, own[0].Against.After = theirs[0].Against.Before, theirs[0].Against.After
	}
	return failed(errors.Join(failure, o.showTogether(command, theirs, own[0], cmp.Or(*o.site, site)), addToPool(command, o.pool, own)))
}

// partsOf returns a link's site, if it has a usable one, and its view.
func partsOf(target string) (site siteFlag, view url.Values) {
	address, rest, _ := strings.Cut(target, link.Route)
	_, query, _ := strings.Cut(rest, "?")
	view, _ = url.ParseQuery(query) // It keeps what it can read.
	_ = site.Set(address)           // A bad one leaves it empty.
	return site, view
}

func subjectOf(document result.Document) string {
	return cmp.Or(document.Source.ID(), engine.JobOf(document).Scenario)
}

// orderOf says why, if a result cannot be measured again.
func orderOf(document result.Document) (local.Order, error) {
	order := local.Order{Job: engine.JobOf(document), Source: document.Source}
	files, against := filesOf(order.Source), document.Against
	switch {
	case len(files) == 0 && (order.Source.ID() != "" || document.Runs[0].ScenarioVersion == 0):
		return order, errors.New("it has no source, so it cannot be run: to read it, use benchpad compare")
	case len(files) == 0:
		return order, nil
	case against != nil && len(filesOf(against.Source)) == 0:
		return order, errors.New("it has no source for its old version, so it cannot be run")
	case against != nil && document.HasOtherSettings():
		return order, errors.New("its two versions differ in their Go version or settings: save its source, and use --against-env")
	case against != nil:
		order.Before = against.Source
	}
	// Edited source may have other variants.
	order.Job.Scenario, order.Job.Variants = cmp.Or(order.Job.Scenario, files[0].Name), nil
	return order, nil
}

// override lets the flags that were given replace what the result has.
func (o *runOptions) override(order local.Order, given engine.Job, command *cobra.Command) (engine.Job, error) {
	job := order.Job
	if isScenario := len(filesOf(order.Source)) == 0 || order.Source.Scenario != ""; isScenario && (o.bench != "" || len(o.cpus) > 0) {
		return job, errors.New("--bench and --cpu are for your own code, and this result is of a scenario")
	}
	if maps.Copy(job.Settings, given.Settings); job.Sweep != nil && given.Settings[job.Sweep.Param] != "" {
		job.Sweep = nil
	}
	if given.Bench != "" || given.Variants != nil {
		delete(job.Settings, "test.bench")
		if job.Bench, job.Variants, job.Skip = given.Bench, given.Variants, nil; !slices.Contains(job.Variants, job.Baseline) {
			job.Baseline = ""
		}
	}
	job.Baseline, job.Arrangement = cmp.Or(given.Baseline, job.Baseline), cmp.Or(given.Arrangement, job.Arrangement)
	job.Precision, job.BudgetMs = cmp.Or(given.Precision, job.Precision), cmp.Or(given.BudgetMs, job.BudgetMs)
	if len(o.cpus) > 0 || o.browser != "" {
		job.CPUs = o.cpus
	}
	if command.Flags().Changed("mode") {
		job.Mode = given.Mode
	}
	if command.Flags().Changed("timeout") {
		job.TimeoutMs = given.TimeoutMs
	}
	return job, nil
}

// showTogether ends with a link to all the results. In another format than the table, that is a note.
func (o *runOptions) showTogether(command *cobra.Command, theirs []result.Document, own result.Document, site siteFlag) error {
	// Source with no result gives way to this run of it.
	own.Title, own.Note = theirs[0].Title, theirs[0].Note
	all := append(slices.DeleteFunc(theirs, func(d result.Document) bool { return len(d.Runs) == 0 }), own)
	for i := range all {
		compare.Arrange(&all[i], o.arrange.chosen, o.baseline)
	}
	report, out := export.Report{Results: all}, command.OutOrStdout()
	if len(all) > 1 {
		report.Comparison = new(compare.Of(all, false))
	}
	var err error
	if *o.output != formatTable {
		err, out = report.Write(out, *o.output), command.ErrOrStderr()
	} else {
		err = writeTables(out, report, "")
		fmt.Fprintln(out)
	}
	describeShared(command, own)
	return errors.Join(err, writeLink(command, out, all, site, false))
}
