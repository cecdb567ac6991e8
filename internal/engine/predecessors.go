package engine

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// Every runner repeats what comes before its benchmark, so that time is limited. Earlier rows
// of one table run the same function, and seldom prepare anything for a later row.
const (
	longestPredecessors = 3 * time.Second
	longestEarlierRows  = 10 * time.Millisecond
)

// predecessors are the tests and benchmarks that a runner runs before its own, because go test would have.
type predecessors struct {
	// tests is a pattern, and calls has the N of each benchmark.
	tests string
	calls map[string]int
	// lacksSome is set if one that may matter was left out, or cut short.
	lacksSome bool
}

// likelyPredecessors has one iteration of each earlier sibling, and of what sets a variable that the benchmark reads.
func (s subject) likelyPredecessors(tests []string) predecessors {
	found := predecessors{calls: map[string]int{}}
	if len(tests) > 0 {
		found.tests = "^(" + strings.Join(tests, "|") + ")$"
	}
	var spentNs float64
	for _, earlier := range s.earlier {
		if function := functionOf(earlier.Name); function != functionOf(s.name) && !slices.Contains(s.clue.Needs, function) {
			continue
		}
		limit, tookNs := longestPredecessors/3, callNs(earlier, 1)
		if earlier.Place == s.Place {
			limit = longestEarlierRows
		}
		if spentNs+tookNs <= float64(limit) && earlier.LeftRunning == "" {
			found.calls[earlier.Name], spentNs = 1, spentNs+tookNs
		} else {
			found.lacksSome = found.lacksSome || earlier.Place != s.Place
		}
	}
	return found
}

// allPredecessors gives each earlier benchmark this long, the nearest first, or else as long as in its trial.
func (s subject) allPredecessors(length time.Duration) predecessors {
	found := predecessors{tests: s.allTests, calls: map[string]int{}}
	if found.tests == "" {
		found.tests = s.usual.tests
	}
	var spentNs float64
	for _, earlier := range slices.Backward(s.earlier) {
		passes := max(earlier.Trial.Passes, passesIn(float64(length), callNs(earlier, 1)-earlier.Trial.SetUpNs))
		if spentNs+callNs(earlier, passes) > float64(longestPredecessors) {
			passes, found.lacksSome = earlier.Trial.Passes, true
		}
		if spentNs += callNs(earlier, passes); spentNs <= 2*float64(longestPredecessors) && earlier.LeftRunning == "" {
			found.calls[earlier.Name] = passes
		} else {
			found.lacksSome = true
		}
	}
	return found
}

func callNs(b protocol.Benchmark, passes int) float64 {
	return b.Trial.SetUpNs + b.Trial.SpanNs()/float64(max(1, b.Trial.Passes))*float64(passes)
}

func (s subject) hasPredecessors() bool { return len(s.earlier) > 0 || s.allTests != "" }

func (r *row) runAllPredecessors() {
	r.before, r.hasAllPredecessors = r.allPredecessors(goTestLength), true
}

// checkPredecessors looks into each row that is not as it was in its trial, which came after all that go test runs before it.
// It has the row take turns with a copy that follows those too. If they differ, all its runners will follow them.
func (m *measurement) checkPredecessors(ctx context.Context, rows []*row) error {
	trialMove, copyMove := 1.5, 1.3
	if m.host.Machine.IsWasm() {
		// There, whatever has run longer is better optimised. Only the row that followed the others would have that gain.
		trialMove, copyMove = 3, 2.5
	}
	for _, r := range rows {
		if r.hasAllPredecessors || r.arePredecessorsSure || !r.hasPredecessors() {
			continue
		}
		if r.isPaused && len(r.Trial.Metrics) > 0 {
			// A b.Loop reports them after its loop, and a process has only one of those.
			if err := m.finish(ctx, []*row{r}); err != nil {
				return err
			}
			r.close()
		}
		if r.hasFailed || !r.differ(stretch{Timing: r.Trial}, r.stretch, trialMove) {
			continue
		}
		r.arePredecessorsSure = true
		differs, err := m.differsAfterPredecessors(ctx, r, copyMove)
		if differs {
			// It has to come twice, since a wrong guess costs seconds in every runner.
			differs, err = m.differsAfterPredecessors(ctx, r, copyMove)
		}
		if err != nil {
			return err
		}
		if differs {
			for _, side := range rows {
				if side == r || m.plan.hasVersions() {
					side.runAllPredecessors()
				}
			}
			return errAgain
		}
	}
	return ctx.Err()
}

func (m *measurement) differsAfterPredecessors(ctx context.Context, r *row, move float64) (bool, error) {
	plain := r.copy()
	// A small budget's pilot is too short to judge by.
	plain.passes = max(r.passes, passesIn(float64(efforts[result.Default].long/longPerPilot), r.passNs))
	following := plain.copy()
	following.before = r.allPredecessors(0)
	areSound, err := m.race(ctx, plain, following)
	// A copy that is found to wait makes no stretch.
	return err == nil && (following.waits != plain.waits || areSound && r.differ(plain.stretch, following.stretch, move)), err
}

func (r *row) differ(a, b stretch, move float64) bool {
	metrics := maps.Clone(a.Metrics)
	if r.waits {
		clear(metrics)
	}
	return math.Abs(math.Log(a.TimedNs/float64(a.Passes)/(b.TimedNs/float64(b.Passes)))) > math.Log(move) ||
		allocateUnlike(a, b) || len(analysis.MovedMetrics(metrics, b.Metrics)) > 0
}
