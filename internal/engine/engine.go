// Package engine schedules a measurement. It is the same natively and in a browser: a [Host] starts the
// runners, and the engine talks to them in package protocol. [Measure] is the way in.
//
// A [Job] becomes a [Series], with a [Plan] for each run. For benchmarks, a survey first runs the tests and
// finds them (survey.go). Each row of a plan is a subject in one of the job's builds (subject.go). With one build,
// a plan's rows are rivals or a suite (code.go). With more, they are the versions of one benchmark (pair.go),
// on which a gate may rule (gate.go), or which make a sweep (history.go).
//
// A run is a loop over rounds of fresh runners (rounds.go). For each round it starts them (prepare.go, warmup.go), and each makes one
// stretch while they take turns (turns.go, freeze.go). The first round also finds how long a stretch must be
// (length.go), and what has to run before it (predecessors.go). schedule.go decides whether another round is needed.
// Profiles come last, each from a runner of its own (profile.go).
// docs/method.md explains the terms and the reasons.
package engine

import (
	"cmp"
	"context"
	"fmt"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
	"benchpad/scenarios"
)

// Measure carries out a job. A variant that fails has the reason in its own row. Cancelling ctx is no error:
// the finished rounds come back marked as partial. With an error comes what was found before it. No runner
// outlives the call.
func Measure(ctx context.Context, host Host, job Job) (result.Document, error) {
	host = host.complete()
	host.Machine.GoVersion = cmp.Or(job.build(Current).GoVersion, host.Machine.GoVersion)
	plannedNs := host.stopwatch()
	series, err := planSeries(ctx, host, job)
	host.spent.StartingNs += plannedNs()
	if series == nil {
		return result.Document{}, err
	}
	if err := cmp.Or(err, series.CheckFit(host.RunnerLimit)); err != nil {
		return series.blank, err
	}
	document, err := series.time(ctx, host)
	if err == nil && job.Profile {
		series.profile(ctx, host, &document)
	}
	document.Spent = *host.spent
	return document, err
}

func planSeries(ctx context.Context, host Host, job Job) (*Series, error) {
	if err := job.checkHidden(); err != nil {
		return nil, err
	}
	if job.Code == Benchmarks {
		return planBenchmarks(ctx, host, job)
	}
	scenario, err := host.Scenarios.Find(job.Scenario)
	if err == nil && job.Code == EditedScenario {
		scenario, err = askDeclaration(ctx, host, job, scenario)
	}
	if err != nil {
		return nil, err
	}
	return NewSeries(scenario, job)
}

// askDeclaration returns the edited copy of a scenario that the host's runners hold.
func askDeclaration(ctx context.Context, host Host, job Job, original *scenarios.Scenario) (*scenarios.Scenario, error) {
	r, err := connect(ctx, host, Current, 0, job.timeout())
	if err != nil {
		return nil, err
	}
	defer r.conn.Close()
	finding, err := ask(ctx, r, protocol.Request{Survey: &protocol.Survey{}}, 0, pickFinding)
	if err != nil {
		return nil, fmt.Errorf("the scenario could not start: %w", err)
	}
	edited, err := scenarios.Unmarshal([]byte(finding.Declared), original)
	if err != nil {
		return nil, fmt.Errorf("the scenario's declaration is not usable: %w", err)
	}
	return edited, nil
}
