package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
	"benchpad/scenarios"
)

// A Plan is one run of a job, checked and with its defaults filled in.
type Plan struct {
	Job
	values scenarios.Values
	// variants has the ids of the rows in order, and subjects what each measures.
	variants []string
	subjects map[string]subject
	// pairOf is the benchmark whose versions its rows are, if the job has several builds.
	pairOf string
	// place is that of its run in the result.
	place int
	declared
	// family and input are the run's Family and Case.
	family, input string
	// hasSubs is set for a pair that is the parent of other benchmarks in one of its versions.
	hasSubs bool
	// parts has, in a sweep of Go versions, the plan of each version. Its own rows are all of theirs.
	parts []*Plan
	// procs is the runners' GOMAXPROCS, or 0 to leave it be.
	procs int
}

func (p *Plan) isCode() bool { return p.Code == Benchmarks }

// declared is what a scenario says of itself, at a plan's parameters. Nothing is declared of testing.B code.
type declared struct {
	version   int
	operation string
	metrics   []scenarios.Metric
	// bytes and sampleNs estimate a runner's memory, and the time of a sample in WebAssembly.
	bytes, sampleNs float64
}

func newPlan(scenario *scenarios.Scenario, job Job) (*Plan, error) {
	values, err := scenario.Resolve(job.Settings)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Job: job, values: values, subjects: map[string]subject{}}
	plan.declared = declared{version: scenario.Version, operation: scenario.Operation, metrics: scenario.Metrics}
	plan.bytes, plan.sampleNs = scenario.Estimate(values)
	for _, id := range job.Variants {
		if _, err := scenario.Variant(id); err != nil {
			return nil, err
		}
	}
	for _, variant := range scenario.Selected(values) {
		if len(job.Variants) == 0 || slices.Contains(job.Variants, variant.ID) {
			plan.variants, plan.subjects[variant.ID] = append(plan.variants, variant.ID), subject{name: variant.ID}
		}
	}
	switch {
	case len(plan.variants) > 0:
	case len(job.Variants) > 0:
		return nil, fmt.Errorf("these parameters leave out every variant that was chosen: %s", strings.Join(job.Variants, ", "))
	default:
		return nil, fmt.Errorf("no variant of %s runs with these parameters", scenario.ID)
	}
	// A sweep can leave the chosen baseline out of some of its runs.
	if !slices.Contains(plan.variants, plan.Baseline) {
		plan.Baseline = plan.variants[0]
	}
	plan.Mode = cmp.Or(job.Mode, result.Default)
	return plan, job.CheckMode()
}

func checkBaseline(baseline string, variants []string) error {
	if baseline == "" || slices.Contains(variants, baseline) {
		return nil
	}
	return fmt.Errorf("unknown baseline %q: the variants of this run are %s", baseline, strings.Join(variants, ", "))
}

func (p *Plan) setupOf(s subject, before predecessors) protocol.Setup {
	return protocol.Setup{
		Scenario: p.Scenario, Variant: s.name, Settings: p.Settings, Procs: p.procs,
		StopsInLoop: s.Trial.Stops > 0, Tests: before.tests, Predecessors: before.calls,
	}
}

// measurable leaves out the benchmarks that failed or skipped when they were first called.
func (p *Plan) measurable() []string {
	return slices.DeleteFunc(slices.Clone(p.variants), func(id string) bool {
		return p.subjects[id].Failure != "" || p.subjects[id].Skipped != ""
	})
}

// silence is how long a runner may be silent. It grows with a scenario's input, whose first pass takes an unknown time.
func (p *Plan) silence() time.Duration {
	const bytesPerTimeout = 64 << 20
	return p.timeout() * time.Duration(1+min(max(0, p.bytes)/bytesPerTimeout, 100))
}
