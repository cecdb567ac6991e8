package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"benchpad/internal/result"
	"benchpad/scenarios"
)

// DefaultTimeout is how long a runner may be silent, beyond what its work is known to take.
const DefaultTimeout = 10 * time.Second

// A Job is a run as a user asks for it. Only the scenario is required.
type Job struct {
	Scenario string `json:"scenario"`
	// Settings holds parameters as they were typed.
	Settings  map[string]string `json:"settings,omitempty"`
	Sweep     *scenarios.Sweep  `json:"sweep,omitempty"`
	Baseline  string            `json:"baseline,omitempty"`
	Mode      result.Mode       `json:"mode,omitempty"`
	TimeoutMs int               `json:"timeoutMs,omitempty"`
}

// A Plan is one run of a job, checked and with its defaults filled in.
type Plan struct {
	Job
	Declared *scenarios.Scenario
	values   scenarios.Values
	variants []string
}

func newPlan(scenario *scenarios.Scenario, job Job) (*Plan, error) {
	values, err := scenario.Resolve(job.Settings)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Job: job, Declared: scenario, values: values}
	for _, variant := range scenario.Selected(values) {
		plan.variants = append(plan.variants, variant.ID)
	}
	if len(plan.variants) == 0 {
		return nil, fmt.Errorf("no variant of %s runs with these parameters", scenario.ID)
	}
	// A sweep can leave the chosen baseline out of some of its runs.
	if !slices.Contains(plan.variants, plan.Baseline) {
		plan.Baseline = plan.variants[0]
	}
	plan.Mode = cmp.Or(job.Mode, result.Default)
	if _, known := efforts[plan.Mode]; !known {
		return nil, fmt.Errorf("unknown mode %q: the modes are quick, default, thorough", plan.Mode)
	}
	return plan, nil
}

func checkBaseline(baseline string, variants []string) error {
	if baseline == "" || slices.Contains(variants, baseline) {
		return nil
	}
	var listed []string
	for _, id := range variants {
		if !slices.Contains(listed, id) {
			listed = append(listed, id)
		}
	}
	return fmt.Errorf("unknown baseline %q: with these parameters the variants are %s", baseline, strings.Join(listed, ", "))
}

// effort gives a run of few variants less time, as it needs less.
func (p *Plan) effort() effort {
	const fewestCounted = 3
	e := efforts[p.Mode]
	if e.budgetEach > 0 {
		e.budget = min(e.budget, e.budgetEach*time.Duration(max(fewestCounted, len(p.variants))))
	}
	return e
}

// groups splits the variants evenly into as few groups as fit in the budget.
func (p *Plan) groups(memoryBudget int64) [][]string {
	fit := int(max(1, min(memoryBudget/p.runnerBytes(), int64(len(p.variants)))))
	count := (len(p.variants) + fit - 1) / fit
	groups := make([][]string, count)
	for i := range groups {
		groups[i] = p.variants[i*len(p.variants)/count : (i+1)*len(p.variants)/count]
	}
	return groups
}

// timeout grows with the input, whose first pass takes an unknown time.
func (p *Plan) timeout() time.Duration {
	const bytesPerTimeout = 64 << 20
	timeout := DefaultTimeout
	if p.TimeoutMs > 0 {
		timeout = time.Duration(p.TimeoutMs) * time.Millisecond
	}
	return timeout * time.Duration(1+p.runnerBytes()/bytesPerTimeout)
}
