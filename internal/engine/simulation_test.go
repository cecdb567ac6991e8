package engine

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"benchpad/internal/gauge"
	"benchpad/internal/protocol"
	"benchpad/internal/result"
	"benchpad/scenarios"
)

const simulatedOps = 1000

// A model is a variant in a simulation.
type model struct {
	opNs float64
	// coldCalls take twenty times as long, as before a browser has optimised.
	coldCalls int
	heap      protocol.Heap
	checksum  uint64
	// misbehave, if set, may answer a call in the runner's place. A zero message is silence.
	misbehave func(call int) *Message
}

// A simulation is a host whose clock moves only when its runners work.
type simulation struct {
	models      map[string]model
	timerStepNs float64
	noise       float64
	startNs     float64
	memory      int64
	host        Host
	// speed scales every time, and onBatch sees each batch; both may be nil.
	speed   func(clock time.Duration) float64
	onBatch func(id string, batch protocol.Batch)

	mu                  sync.Mutex
	generations         map[string]uint64
	clock               time.Duration
	started, open, peak int
}

func simulate(models map[string]model) *simulation {
	s := &simulation{models: models, timerStepNs: 5000, noise: 0.02, startNs: 5e8, generations: map[string]uint64{}}
	s.host = Host{
		Start: s.start, Machine: result.Machine{GOARCH: "wasm", Cores: 2}, MemoryBudget: 1 << 40, Gate: new(Gate),
		now: func() time.Time {
			s.mu.Lock()
			defer s.mu.Unlock()
			return time.Unix(0, 0).Add(s.clock)
		},
		turnNs: func(loop gauge.Loop, _ time.Duration) float64 {
			return s.scaled(map[gauge.Loop]float64{gauge.Empty: 1, gauge.Reference: 3, gauge.Calls: 2}[loop])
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
	job.Scenario = scenario.ID
	series, err := NewSeries(scenarios.List{scenario}, job)
	if err != nil {
		t.Fatal(err)
	}
	document, err := series.Measure(ctx, s.host)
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

func (s *simulation) start() (Conn, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started++
	s.open++
	s.peak = max(s.peak, s.open)
	s.clock += time.Duration(s.startNs)
	return &simulatedRunner{simulation: s, messages: make(chan Message, 2)}, nil
}

type simulatedRunner struct {
	*simulation
	id    string
	calls int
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
	if request.Setup != nil {
		r.id = request.Setup.Variant
		r.generations[r.id]++
		r.random = rand.New(rand.NewPCG(uint64(r.id[0]), r.generations[r.id]))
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
	r.messages <- replyMessage(r.answer(request))
}

func replyMessage(reply protocol.Reply) Message { return Message{Reply: reply.Encode()} }

func (r *simulatedRunner) answer(request protocol.Request) protocol.Reply {
	m := r.models[r.id]
	switch {
	case request.Setup != nil:
		return protocol.Reply{Ready: &protocol.Ready{
			OpsPerPass: simulatedOps, Checksum: m.checksum, FirstPassNs: r.spend(1, 0), TimerStepNs: r.timerStepNs,
		}}
	case request.Time == nil:
		m.heap.PassNs = r.spend(request.Count, 0) / float64(request.Count)
		return protocol.Reply{Heap: &m.heap}
	}
	batch := *request.Time
	if r.onBatch != nil {
		r.onBatch(r.id, batch)
	}
	// Only a batch that waits for collections sees any, which is the trap.
	passes := batch.Passes * max(1, batch.Cycles)
	elapsedNs := r.spend(passes, float64(batch.Cycles)*m.heap.CollectNs)
	return protocol.Reply{Timing: &protocol.Timing{Passes: passes, ElapsedNs: elapsedNs, Cycles: batch.Cycles}}
}

// spend moves the clock on, and returns the time as the runner's timer shows it.
func (r *simulatedRunner) spend(passes int, extraNs float64) float64 {
	m := r.models[r.id]
	ns := r.scaled(m.opNs*simulatedOps*float64(passes)+extraNs) * math.Exp(r.noise*r.random.NormFloat64())
	if r.calls <= m.coldCalls {
		ns *= 20
	}
	reading := func() float64 { return math.Floor(float64(r.clock)/r.timerStepNs) * r.timerStepNs }
	before := reading()
	r.clock += time.Duration(ns)
	return reading() - before
}
