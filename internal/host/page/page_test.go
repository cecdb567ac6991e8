package page

import (
	"encoding/json"
	"strings"
	"testing"

	"benchpad/internal/catalog/probes"
	"benchpad/internal/engine"
	"benchpad/internal/result"
	"benchpad/internal/runner/scenario"
	"benchpad/scenarios"
)

// converse plays the page: it relays to runners in goroutines until there is an outcome.
// The runner that is set up as dies, if any, ends as a worker out of memory does.
func converse(t *testing.T, first Command, dies string) Outcome {
	t.Helper()
	commands, events := make(chan []byte, 64), make(chan []byte, 64)
	send := func(command Command) {
		data, err := json.Marshal(command)
		if err != nil {
			t.Error(err)
		}
		commands <- data
	}
	go Serve(probes.Scenarios, commands, func(event []byte) { events <- event })
	defer close(commands)

	send(first)
	runners := map[int]chan []byte{}
	for {
		var event Event
		if err := json.Unmarshal(<-events, &event); err != nil {
			t.Fatal(err)
		}
		switch {
		case event.Start != 0:
			runners[event.Start] = make(chan []byte)
			go scenario.Serve(probes.Scenarios, runners[event.Start], func(reply []byte, _ bool) {
				send(Command{Reply: &RunnerText{Runner: event.Start, Text: string(reply)}})
			})
		case event.Close != 0:
			close(runners[event.Close])
			delete(runners, event.Close)
		case event.Request != nil && strings.Contains(event.Request.Text, `setup "faults" "`+dies+`"`):
			send(Command{Ended: &RunnerEnded{Runner: event.Request.Runner, Output: "fatal error: out of memory\n\ngoroutine 1"}})
		case event.Request != nil:
			runners[event.Request.Runner] <- []byte(event.Request.Text)
		case event.Progress != nil:
			send(Command{Drawn: true})
		default:
			if len(runners) > 0 {
				t.Errorf("%d runners were not closed", len(runners))
			}
			return *event.Outcome
		}
	}
}

func TestARunAndThenAnotherBaseline(t *testing.T) {
	job := engine.Job{Scenario: "faults", Mode: result.Quick}
	found := converse(t, Command{Run: &RunCommand{Job: job, Runtime: "Test 1", Cores: 1, MemoryBudget: 1 << 30}}, "faulty").Findings
	run := found.Document.Runs[0]
	if run.Machine.Runtime != "Test 1" || run.Variant("faulty").Error != "ran out of memory" || run.Variant("after").Verdict == "" {
		t.Fatalf("got %+v", run)
	}
	rebase := RebaseCommand{Document: found.Document, Baseline: "after", Recorded: found.Document.Runs}
	found = converse(t, Command{Rebase: &rebase}, "").Findings
	if evidence := found.Evidence[0]; evidence.Baseline != "after" || len(evidence.Columns) != 2 {
		t.Errorf("got %+v", evidence)
	}
	rebased := found.Document.Runs[0]
	product := *rebased.Variant("before").Ratio * *run.Variant("after").Ratio
	if rebased.Baseline != "after" || *rebased.Variant("after").Ratio != 1 || product < 0.5 || product > 2 {
		t.Errorf("got %+v", rebased)
	}
}

func TestGoChecksThePagesSettingsAgain(t *testing.T) {
	job := engine.Job{Scenario: "twins", Settings: map[string]string{"copies": "3"}}
	if got := converse(t, Command{Run: &RunCommand{Job: job}}, "").Error; got != `copies: "3" is not an option; use one of 2, 9` {
		t.Errorf("got %q", got)
	}
}

func TestASweepThatFailsKeepsItsFinishedPoints(t *testing.T) {
	job := engine.Job{Scenario: "faults", Mode: result.Quick, Sweep: &scenarios.Sweep{Param: "fault", Values: []string{"none", "checksum"}}}
	outcome := converse(t, Command{Run: &RunCommand{Job: job, MemoryBudget: 1 << 30}}, "")
	if len(outcome.Findings.Document.Runs) != 1 || !strings.HasPrefix(outcome.Error, "at fault=checksum, the variants do not do the same work") {
		t.Errorf("got %+v", outcome)
	}
}
