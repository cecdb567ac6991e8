package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
	"benchpad/scenarios"
)

const (
	mostBenchmarks = 2000
	// mostSteps ends a survey that finds nothing new. A benchmark takes two, and so does each parent.
	mostSteps     = 10 * mostBenchmarks
	longestOutput = 8000
)

// A survey runs a test binary's tests, and tries each benchmark for a moment, which also finds its sub-benchmarks.
// Whatever kills the binary is blamed on what it was in, and a new one goes on from there.
type survey struct {
	host    Host
	build   int
	timeout time.Duration
	request protocol.Survey
	suite   result.Suite
	// found holds each benchmark that is to be a row: the leaves, and the parents that failed or skipped.
	found []protocol.Benchmark
	// open holds the benchmarks that have been entered and not left, the innermost last.
	open                   []protocol.Benchmark
	began, entered, failed bool
	steps                  int
	// listing is the time within benchmarks that went well. lastStep is when the last finding came.
	listing time.Duration
	// testing is what the tests took.
	testing  time.Duration
	lastStep time.Time
}

// InOldVersion begins the error of an old version whose benchmarks could not be listed. From a browser, only the text arrives.
const InOldVersion = "in the old version, "

// surveyAll makes a survey of each build, or of each point of a sweep. With an error, the last is the one that failed.
func surveyAll(ctx context.Context, host Host, job Job) (surveys []*survey, err error) {
	if job.Sweep != nil {
		return surveyPoints(ctx, host, job)
	}
	for build := 0; err == nil && build < max(1, len(job.Builds)); build++ {
		surveys = append(surveys, newSurvey(host, job, build))
		if !job.build(build).IsAbsent {
			err = surveys[build].run(ctx)
		}
		if err != nil && job.IsHistory && build != Current && ctx.Err() == nil {
			// It leaves a gap, as a revision that does not build does.
			surveys[build], err = newSurvey(host, job, build), nil
		} else if err != nil && build == Old {
			err = fmt.Errorf("%s%w", InOldVersion, err)
		}
	}
	return surveys, err
}

func newSurvey(host Host, job Job, build int) *survey {
	s := &survey{host: host, build: build, timeout: job.timeout(), suite: result.Suite{Benchmarks: []string{}, Flags: []protocol.Flag{}}}
	s.request = protocol.Survey{Settings: job.Settings, Bench: job.Bench, Tests: true, Functions: job.build(build).Functions}
	for _, id := range job.Skip {
		s.request.Skip = append(s.request.Skip, result.BenchmarkOf(id))
	}
	return s
}

// values are the parameters of a run of its benchmarks.
func (s *survey) values() scenarios.Values {
	values := scenarios.Values{}
	for _, declared := range s.suite.Flags {
		values[declared.Name] = declared.Value
	}
	if short, has := s.request.Settings["test.short"]; has {
		values["test.short"] = short
	}
	return values
}

func (s *survey) run(ctx context.Context) error {
	for {
		s.open, s.began, s.entered = nil, false, false
		skipped := len(s.request.Skip)
		output, ended, err := s.attempt(ctx)
		s.addOutput(output, ended && s.request.Tests && !s.entered)
		switch testing := s.request.Tests && !s.entered; {
		case ctx.Err() != nil:
			return errors.New("stopped before any benchmark was timed")
		case !s.began && spellOutCount(s.request.Settings, err):
			continue
		case !s.began:
			return fmt.Errorf("the code ended before its tests and benchmarks began: %w", err)
		case s.isTooLong():
			return fmt.Errorf("the code has over %d benchmarks: choose some with --bench, or on the page untick some", mostBenchmarks)
		case !ended && len(s.request.Skip) > skipped:
			// It may have died of what an earlier benchmark left running. A fresh one will tell.
		case len(s.open) > 0:
			culprit := s.open[len(s.open)-1]
			culprit.Failure = locate(err, culprit.Place).Error()
			s.leave(culprit)
		case testing && !ended:
			s.suite.TestFailure = strings.TrimSpace(failedTests(output) + "\n" + err.Error())
		case testing && s.failed:
			s.suite.TestFailure = cmp.Or(failedTests(output), "A test failed. Its message was lost, because the output was too long.")
		default:
			return err
		}
		if s.request.Tests {
			s.suite.TestFailure = withBrowserLimit(s.host.Machine, s.suite.TestFailure)
		}
		s.request.Tests = false
	}
}

func (s *survey) isTooLong() bool { return len(s.found) > mostBenchmarks || s.steps > mostSteps }

// failedTests is go test's own report, or nothing if no test failed.
func failedTests(output string) string {
	at := strings.Index(output, "--- FAIL: ")
	if at < 0 {
		return ""
	}
	report, _, _ := strings.Cut(output[at:], "\ngoroutine ")
	return clip(strings.TrimSuffix(strings.TrimSpace(report), "\nFAIL"))
}

// At the very end, it may follow a print that had no newline.
var lastWord = protocol.Pattern(`(?m)^(PASS|FAIL)\n|PASS\n\z`)

// addOutput leaves out package testing's own last word, and the dump of a crash.
func (s *survey) addOutput(output string, onlyTests bool) {
	for _, end := range []string{"\ngoroutine ", "fatal error: ", "runtime: out of memory"} {
		output, _, _ = strings.Cut(output, end)
	}
	if onlyTests {
		output, _, _ = strings.Cut(output, "--- FAIL: ")
	}
	output = lastWord().ReplaceAllString(output, "")
	s.suite.Output = clip(s.suite.Output + output)
}

func clip(text string) string {
	if len(text) <= longestOutput {
		return text
	}
	return strings.ToValidUTF8(text[:longestOutput], "") + "\n… (the rest is not kept)"
}

func (s *survey) attempt(ctx context.Context) (output string, ended bool, err error) {
	r, err := connect(ctx, s.host, s.build, 0, s.timeout)
	if err != nil {
		return "", false, err
	}
	r.onProgress = func(float64) {}
	for r.send(protocol.Request{Survey: &s.request}, 0); err == nil && !ended && !s.isTooLong(); s.steps++ {
		var finding protocol.Finding
		if finding, err = await(ctx, r, pickFinding); err == nil {
			r.discountQueueing(finding)
			s.take(ctx, finding)
			ended, s.failed = finding.Ended, finding.Failed
		}
	}
	if ended && !s.failed {
		s.awaitExit(ctx, r)
	}
	r.conn.Close()
	return r.conn.Output(), ended, err
}

// awaitExit catches a TestMain that fails after m.Run, as a check for leaks does.
func (s *survey) awaitExit(ctx context.Context, r *remote) {
	select {
	case message := <-r.conn.Messages():
		if message.Ended != nil && !errors.Is(message.Ended, protocol.ErrExited) {
			s.suite.TestFailure = cmp.Or(s.suite.TestFailure, "TestMain failed after the tests and benchmarks: "+message.Ended.Error())
		}
	case <-time.After(s.timeout):
	case <-ctx.Done():
	}
}

func (s *survey) take(ctx context.Context, finding protocol.Finding) {
	if len(s.open) > 0 {
		s.listing += s.host.now().Sub(s.lastStep)
	} else if finding.Entered != nil && !s.entered && s.request.Tests {
		s.testing = s.host.now().Sub(s.lastStep)
	}
	s.lastStep = s.host.now()
	switch {
	case finding.Began != nil:
		s.began, s.suite.Tests = true, max(s.suite.Tests, finding.Began.Tests)
		s.suite.Flags = append([]protocol.Flag{}, finding.Began.Flags...)
		if s.request.Tests && s.suite.Tests > 0 {
			s.report(ctx, Testing)
		}
	case finding.Entered != nil:
		if !s.entered {
			s.report(ctx, Listing)
		}
		s.entered, s.open = true, append(s.open, *finding.Entered)
	case finding.Left != nil && len(s.open) > 0:
		s.open = s.open[:len(s.open)-1]
		s.leave(*finding.Left)
	}
}

func (s *survey) leave(b protocol.Benchmark) {
	s.request.Skip = append(s.request.Skip, b.Name)
	if b.HasSub {
		// A parent's goroutine runs beside each of its children.
		for i, child := range s.found {
			if strings.HasPrefix(child.Name, b.Name+"/") {
				s.found[i].LeftRunning = cmp.Or(child.LeftRunning, b.LeftRunning)
			}
		}
		s.suite.Output = clip(s.suite.Output + b.Trial.Log)
	}
	isKnown := slices.ContainsFunc(s.found, func(other protocol.Benchmark) bool { return other.Name == b.Name })
	if !isKnown && (!b.HasSub || b.Failure != "" || b.Skipped != "") {
		s.found = append(s.found, b)
		s.suite.Benchmarks = append(s.suite.Benchmarks, result.IDOf(b.Name))
	}
}

func (s *survey) report(ctx context.Context, phase Phase) {
	if s.host.Report != nil {
		empty := result.Run{Params: map[string]any{}, Warnings: []result.Warning{}, Variants: []result.Variant{}, Machine: s.host.Machine}
		s.host.Report(ctx, Progress{Phase: phase, WarmUpNs: map[string]float64{}, Run: empty, Earlier: result.NewDocument()})
	}
}

var namesAPlace = protocol.Pattern(`\w\.\w+:\d+(: |$)`)

// locate adds the benchmark's own place to a reason that names none.
func locate(reason error, place string) error {
	if reason == nil {
		reason = errors.New("never returned")
	}
	if place == "" || namesAPlace().MatchString(reason.Error()) {
		return reason
	}
	return fmt.Errorf("%w, in the benchmark at %s", reason, place)
}
