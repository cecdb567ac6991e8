package engine

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

// Every runner repeats the calls that come before its benchmark, so their time is limited. Earlier rows
// of one table run the same function, and seldom prepare anything for a later row.
const (
	longestPredecessors = time.Second
	longestEarlierRows  = 10 * time.Millisecond
)

// predecessorsOf names the tests and benchmarks that a runner calls once before its own, because go test
// would have, and they may prepare its data. lacksSome is set if one that runs other code takes too long for that.
func (p *Plan) predecessorsOf(id string) (names []string, lacksSome bool) {
	own := p.benchmarks[id]
	function, _, _ := strings.Cut(own.Name, "/")
	needs := p.Clues[result.IDOf(function)].Needs
	names = slices.DeleteFunc(slices.Clone(needs), func(name string) bool { return !p.hasPassed(name) })
	var spent time.Duration
	for _, earlier := range p.surveyed[:max(0, slices.IndexFunc(p.surveyed, func(b protocol.Benchmark) bool { return b.Name == own.Name }))] {
		root, _, _ := strings.Cut(earlier.Name, "/")
		if root != function && !slices.Contains(needs, root) || earlier.Failure != "" || earlier.Skipped != "" {
			continue
		}
		limit, took := longestPredecessors, time.Duration(earlier.First.WallNs)
		if earlier.Place == own.Place {
			limit = longestEarlierRows
		}
		if spent+took <= limit && earlier.LeftRunning == "" {
			names, spent = append(names, earlier.Name), spent+took
		} else {
			lacksSome = lacksSome || earlier.Place != own.Place
		}
	}
	return names, lacksSome
}

// hasPassed reports whether this is a test that the survey ran, and that did not fail.
func (p *Plan) hasPassed(name string) bool {
	pattern, _, _ := strings.Cut(p.Settings["test.run"], "/")
	isChosen, _ := regexp.MatchString(pattern, name) // A pattern that is cut badly chooses none.
	// A failure that names no test is a crash, which may come again.
	hasFailed := strings.Contains(p.testFailure, "--- FAIL: "+name+" ") || p.testFailure != "" && !strings.Contains(p.testFailure, "--- FAIL: ")
	return strings.HasPrefix(name, "Test") && isChosen && !hasFailed
}
