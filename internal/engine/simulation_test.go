package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
	"benchpad/scenarios"
)

const simulatedOps = 1000

// A model is a variant in a simulation.
type model struct {
	opNs float64
	// coldCalls take twenty times as long, as before a browser has optimised.
	coldCalls int
	// allocs, if set, counts those of a stretch of passes, which follows so many in its call. Each is 16 bytes.
	allocs   func(passes, before int) float64
	checksum uint64
	// bias, if set, gives the factor that each runner keeps for life, from the first runner's 0.
	bias func(runner int) float64
	// extraNs, if set, is added to such a stretch.
	extraNs func(passes, before int) float64
	// benchmark describes it as a testing.B, and loopsToN gives it a b.N loop that cannot pause.
	benchmark protocol.Benchmark
	loopsToN  bool
	// opNsAfterOthers, if set, stands for opNs once the earlier benchmarks have made more than one pass.
	opNsAfterOthers float64
	// liveBytes is the size of its heap, and collections their number in each turn.
	liveBytes   float64
	collections int
	// holdsLock fails it while another runner is alive.
	holdsLock bool
	// misbehave, if set, may answer a call in the runner's place. A zero message is silence.
	misbehave func(call int) *Message
}

// A simulation is a host whose clock moves only when its runners work.
type simulation struct {
	models, oldModels map[string]model
	timerStepNs       float64
	// noise is the standard deviation of a turn, and runnerNoise that of a runner's bias.
	noise, runnerNoise float64
	seed               uint64
	startNs            float64
	memory             int64
	host               Host
	// speed scales every time, and onTurn sees each turn; both may be nil.
	speed  func(clock time.Duration) float64
	onTurn func(id string, turn protocol.Turn)

	mu                  sync.Mutex
	generations         map[string]uint64
	setups              []protocol.Setup
	layouts             []int
	clock               time.Duration
	started, open, peak int
}

func simulate(models map[string]model) *simulation {
	s := &simulation{models: models, timerStepNs: 5000, noise: 0.01, startNs: 1e8, generations: map[string]uint64{}}
	s.host = Host{
		random: rand.New(rand.NewPCG(1, 2)),
		// With one core, runners are set up one after another, and so every run is the same.
		Start: s.start, Machine: result.Machine{GOARCH: "wasm", Cores: 1}, MemoryBudget: 1 << 40, Pauser: new(Pauser),
		now: func() time.Time {
			s.mu.Lock()
			defer s.mu.Unlock()
			return time.Unix(0, 0).Add(s.clock)
		},
		turnNs: func(loop clock.Loop, _ time.Duration) float64 {
			return s.scaled(map[clock.Loop]float64{clock.Empty: 1, clock.EmptyCounted: 4, clock.Reference: 3, clock.Calls: 2}[loop])
		},
	}
	return s
}

func (s *simulation) scaled(ns float64) float64 {
	if s.speed == nil {
		return ns
	}
	return ns * s.speed(s.clock)
}

func (s *simulation) run(ctx context.Context, t *testing.T, job Job) (result.Run, error) {
	t.Helper()
	document, err := s.measure(ctx, t, job)
	if err != nil {
		return result.Run{}, err
	}
	return document.Runs[0], nil
}

func (s *simulation) measure(ctx context.Context, t *testing.T, job Job) (result.Document, error) {
	t.Helper()
	scenario := &scenarios.Scenario{
		ID: "simulated", Costs: []scenarios.Cost{{Per: []string{"size"}, Bytes: float64(s.memory)}},
		Params:  []scenarios.Param{scenarios.Count{Name: "size", Default: 1, Min: 1, Max: 1000}},
		Metrics: []scenarios.Metric{{Name: "per-second", FromTime: func(ns float64) float64 { return 1e9 / ns }}},
	}
	for _, id := range slices.Sorted(maps.Keys(s.models)) {
		scenario.Variants = append(scenario.Variants, scenarios.Variant{ID: id})
	}
	job.Scenario, s.host.Scenarios = scenario.ID, scenarios.List{scenario}
	document, err := Measure(ctx, s.host, job)
	if s.open != 0 {
		t.Errorf("%d runners outlived the run", s.open)
	}
	if _, err := json.Marshal(document); err != nil {
		t.Error(err)
	}
	return document, err
}

func (s *simulation) mustRun(t *testing.T, job Job) *result.Run {
	t.Helper()
	run, err := s.run(t.Context(), t, job)
	if err != nil {
		t.Fatal(err)
	}
	return &run
}

// mustRunCode measures the models as the rival benchmarks of a test binary.
func (s *simulation) mustRunCode(t *testing.T, job Job) *result.Run {
	t.Helper()
	job.Code, job.Arrangement = Benchmarks, cmp.Or(job.Arrangement, result.AsRivals)
	document, err := Measure(t.Context(), s.host, job)
	if err == nil {
		err = document.Validate()
	}
	if err != nil || s.open != 0 {
		t.Fatalf("got %v, with %d runners left", err, s.open)
	}
	return &document.Runs[0]
}

func (s *simulation) start(build, layout int) (Conn, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started, s.layouts = s.started+1, append(s.layouts, layout)
	s.open++
	s.peak = max(s.peak, s.open)
	s.clock += time.Duration(s.startNs)
	models := s.models
	if build == Old {
		models = s.oldModels
	}
	return &simulatedRunner{simulation: s, build: build, models: models, messages: make(chan Message, 4+2*len(models))}, nil
}

type simulatedRunner struct {
	*simulation
	build  int
	models map[string]model
	id     string
	calls  int
	bias   float64
	// passes counts those of its call.
	passes                int
	isCode, followsOthers bool
	// Each runner has its own noise, so that the shuffle does not change it.
	random   *rand.Rand
	messages chan Message
}

func (r *simulatedRunner) Messages() <-chan Message { return r.messages }

func (r *simulatedRunner) Output() string { return "" }

func (r *simulatedRunner) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open--
}

func (r *simulatedRunner) Send(data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	request, err := protocol.DecodeRequest(data)
	if err != nil {
		panic(err)
	}
	if request.Survey != nil {
		r.survey()
		return
	}
	if setup := request.Setup; setup != nil {
		r.id, r.setups = strings.TrimPrefix(setup.Variant, "Benchmark"), append(r.setups, *setup)
		r.random = rand.New(rand.NewPCG(r.seed<<8+uint64(r.id[0]), r.generations[r.id]+uint64(r.build)<<32))
		if r.bias = math.Exp(r.runnerNoise * r.random.NormFloat64()); r.models[r.id].bias != nil {
			r.bias = r.models[r.id].bias(int(r.generations[r.id]))
		}
		r.generations[r.id]++
		r.isCode, r.followsOthers = r.id != setup.Variant, slices.ContainsFunc(slices.Collect(maps.Values(setup.Predecessors)), func(n int) bool { return n > 1 })
		r.messages <- replyMessage(protocol.Reply{Progress: new(0.5)})
	}
	r.calls++
	if misbehave := r.models[r.id].misbehave; misbehave != nil {
		if message := misbehave(r.calls); message != nil {
			if message.Reply != nil || message.Ended != nil {
				r.messages <- *message
			}
			return
		}
	}
	if r.models[r.id].holdsLock && r.open > 1 {
		r.messages <- replyMessage(protocol.Reply{Error: "locked"})
		return
	}
	r.messages <- replyMessage(r.answer(request))
}

func replyMessage(reply protocol.Reply) Message { return Message{Reply: reply.Encode()} }

func (r *simulatedRunner) survey() {
	found := func(finding protocol.Finding) { r.messages <- replyMessage(protocol.Reply{Found: &finding}) }
	found(protocol.Finding{Began: &protocol.Contents{}})
	for _, id := range slices.Sorted(maps.Keys(r.models)) {
		m, b := r.models[id], r.models[id].benchmark
		passNs := cmp.Or(m.opNsAfterOthers, m.opNs) * simulatedOps
		b.Name, b.Trial.Passes = "Benchmark"+id, passesIn(2e7, passNs)
		b.Trial.TimedNs = passNs * float64(b.Trial.Passes)
		if m.allocs != nil {
			b.Trial.Allocs = m.allocs(b.Trial.Passes, 0)
			b.Trial.Bytes = 16 * b.Trial.Allocs
		}
		r.clock += time.Duration(b.Trial.TimedNs)
		found(protocol.Finding{Entered: &b})
		found(protocol.Finding{Left: &b})
	}
	found(protocol.Finding{Ended: true})
	r.messages <- Message{Ended: protocol.ErrExited}
}

func (r *simulatedRunner) answer(request protocol.Request) protocol.Reply {
	if request.Setup != nil {
		ready := &protocol.Ready{OpsPerPass: simulatedOps, Checksum: r.models[r.id].checksum, TimerStepNs: r.timerStepNs, First: r.spend(protocol.Turn{Passes: 1})}
		if r.isCode {
			ready.OpsPerPass = 1
		}
		return protocol.Reply{Ready: ready}
	}
	if r.onTurn != nil {
		r.onTurn(r.id, *request.Turn)
	}
	return protocol.Reply{Timing: new(r.spend(*request.Turn))}
}

// spend moves the clock on, and returns the time as the runner's timer shows it.
func (r *simulatedRunner) spend(turn protocol.Turn) protocol.Timing {
	m, timing := r.models[r.id], protocol.Timing{Passes: turn.Passes}
	timing.LiveBytes, timing.Collections = m.liveBytes, m.collections
	if r.followsOthers {
		m.opNs = cmp.Or(m.opNsAfterOthers, m.opNs)
	}
	ns := m.opNs * simulatedOps * float64(turn.Passes)
	if m.extraNs != nil {
		ns += m.extraNs(turn.Passes, r.passes)
	}
	if m.allocs != nil {
		timing.Allocs = m.allocs(turn.Passes, r.passes)
		timing.Bytes = 16 * timing.Allocs
	}
	r.passes += turn.Passes
	timing.IsPaused = !r.isCode || !m.loopsToN && !turn.Ends
	if !timing.IsPaused {
		timing.Processed, timing.Metrics, timing.Log = 100, map[string]float64{"hits": 7}, fmt.Sprint("N=", r.passes)
		r.passes = 0
	}
	ns = r.scaled(ns*r.bias) * math.Exp(r.noise*r.random.NormFloat64())
	if r.calls <= m.coldCalls {
		ns *= 20
	}
	reading := func() float64 { return math.Floor(float64(r.clock)/r.timerStepNs) * r.timerStepNs }
	before := reading()
	r.clock += time.Duration(ns)
	timing.TimedNs = reading() - before
	return timing
}
