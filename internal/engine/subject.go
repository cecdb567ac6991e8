package engine

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"benchpad/internal/analysis/arrange"
	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// A Program is one of the builds that a host can start as a runner.
type Program int

// Only a job with an old version has the second.
const (
	Current Program = iota
	Old
)

// A subject is what one row measures: a scenario's variant or a testing.B benchmark, in its own program.
type subject struct {
	program Program
	// name is what its runner knows it by.
	name string
	// Benchmark is what the survey found. A scenario's variant has none.
	protocol.Benchmark
	// predecessors are the tests and benchmarks that a runner calls once before this one, because go test would
	// have, and they may prepare its data. lacksSome is set if one that runs other code takes too long for that.
	predecessors []string
	lacksSome    bool
}

// Every runner repeats the calls that come before its benchmark, so their time is limited. Earlier rows
// of one table run the same function, and seldom prepare anything for a later row.
const (
	longestPredecessors = time.Second
	longestEarlierRows  = 10 * time.Millisecond
)

// subjects returns the benchmarks that were found, by id.
func (s *survey) subjects(clues map[string]arrange.Clue) map[string]subject {
	subjects := make(map[string]subject, len(s.found))
	for at, own := range s.found {
		function, _, _ := strings.Cut(own.Name, "/")
		needs := clues[result.IDOf(function)].Needs
		one := subject{program: s.program, name: own.Name, Benchmark: own}
		one.predecessors = slices.DeleteFunc(slices.Clone(needs), func(name string) bool { return !s.hasPassed(name) })
		var spent time.Duration
		for _, earlier := range s.found[:at] {
			root, _, _ := strings.Cut(earlier.Name, "/")
			if root != function && !slices.Contains(needs, root) || earlier.Failure != "" || earlier.Skipped != "" {
				continue
			}
			limit, took := longestPredecessors, time.Duration(earlier.First.WallNs)
			if earlier.Place == own.Place {
				limit = longestEarlierRows
			}
			if spent+took <= limit && earlier.LeftRunning == "" {
				one.predecessors, spent = append(one.predecessors, earlier.Name), spent+took
			} else {
				one.lacksSome = one.lacksSome || earlier.Place != own.Place
			}
		}
		subjects[result.IDOf(own.Name)] = one
	}
	return subjects
}

// hasPassed reports whether this is a test that the survey ran, and that did not fail.
func (s *survey) hasPassed(name string) bool {
	pattern, _, _ := strings.Cut(s.request.Settings["test.run"], "/")
	isChosen, _ := regexp.MatchString(pattern, name) // A pattern that is cut badly chooses none.
	// A failure that names no test is a crash, which may come again.
	failure := s.suite.TestFailure
	hasFailed := strings.Contains(failure, "--- FAIL: "+name+" ") || failure != "" && !strings.Contains(failure, "--- FAIL: ")
	return strings.HasPrefix(name, "Test") && isChosen && !hasFailed
}
