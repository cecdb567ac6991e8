package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/meter"
	"benchpad/internal/runner/protocol"
	"benchpad/scenarios"
)

// Serve answers requests until the channel closes. The last reply
// to each request is sent with final set.
func Serve(catalog scenarios.List, requests <-chan []byte, send func(reply []byte, final bool)) {
	(&server{catalog: catalog, send: send}).serve(requests)
}

func (s *server) serve(requests <-chan []byte) {
	for request := range requests {
		reply, err := s.handle(request)
		if err != nil {
			reply = protocol.Reply{Error: err.Error()}
		}
		s.reply(reply)
	}
}

// ServeLines makes this program a runner on its standard input and output.
func ServeLines(catalog scenarios.List) {
	lines := protocol.OpenLines()
	// Go would sample allocations in any program that can make a profile.
	runtime.MemProfileRate = 0
	s := &server{catalog: catalog, send: func(reply []byte, _ bool) { lines.Send(reply) }, profile: (*workload).profile}
	s.serve(lines.Requests)
}

type server struct {
	catalog scenarios.List
	send    func(reply []byte, final bool)
	work    *workload
	// profile is nil in the site's own runner, which keeps the profiler out of its download.
	profile func(*workload, protocol.Profiling) (*protocol.Profile, error)
}

func (s *server) reply(reply protocol.Reply) { s.send(reply.Encode(), reply.Progress == nil) }

func (s *server) handle(data []byte) (reply protocol.Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v%s", cause, protocol.At(protocol.UsersLine(string(debug.Stack()))))
		}
	}()
	request, err := protocol.DecodeRequest(data)
	if err != nil {
		return protocol.Reply{}, fmt.Errorf("unreadable request: %w", err)
	}
	switch {
	case request.Survey != nil:
		var declared []byte
		declared, err = json.Marshal(s.catalog[0])
		reply.Found = &protocol.Finding{Declared: string(declared)}
	case request.Setup != nil:
		go protocol.EnforceMemoryLimit(request.MemoryLimit)
		reply.Ready, err = s.setUp(*request.Setup)
	case s.work == nil:
		err = errors.New("no variant is set up")
	case request.Turn != nil:
		reply.Timing = new(s.work.take(*request.Turn))
	case request.Profile != nil && s.profile != nil:
		reply.Profile, err = s.profile(s.work, *request.Profile)
	default:
		err = errors.New("this runner cannot do that")
	}
	return reply, err
}

func (s *server) setUp(setup protocol.Setup) (*protocol.Ready, error) {
	scenario, err := s.catalog.Find(setup.Scenario)
	if err != nil {
		return nil, err
	}
	variant, err := scenario.Variant(setup.Variant)
	if err != nil {
		return nil, err
	}
	values, err := scenario.Resolve(setup.Settings)
	if err != nil {
		return nil, err
	}
	protocol.SetProcs(setup.Procs)
	if setup.LocksThread {
		runtime.LockOSThread()
	}
	progress := func(done float64) { s.reply(protocol.Reply{Progress: &done}) }
	work, err := variant.Setup(scenarios.Input{Values: values, Progress: progress})
	if err != nil {
		return nil, fmt.Errorf("set-up failed: %w", err)
	}
	if work.Ops < 1 || work.Pass == nil || work.Checksum == nil {
		return nil, errors.New("set-up must return a workload with Ops, Pass and Checksum")
	}
	if work.IsConcurrent {
		runtime.UnlockOSThread()
	}

	s.work = &workload{pass: work.Pass, setUp: variant.Setup}
	first := s.work.take(protocol.Turn{Passes: 1})
	ready := &protocol.Ready{OpsPerPass: work.Ops, Checksum: work.Checksum(), TimerStepNs: clock.TimerStepNs(), IsConcurrent: work.IsConcurrent, First: first}
	if work.Measure != nil {
		ready.First.Metrics = work.Measure()
	}
	meter.CollectSetUp()
	return ready, nil
}
