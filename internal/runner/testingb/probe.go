package testingb

import (
	"time"

	"benchpad/internal/runner/protocol"
)

const (
	shortestProbe = time.Millisecond
	longestProbe  = 500 * time.Millisecond
	// A call longer than slowCall is not made again for a better reading.
	slowCall = 50 * time.Millisecond
)

// A probe calls a b.N benchmark with a growing N, to tell what grows with it from what does not.
type probe struct {
	*leaf
	ready *protocol.Ready
	calls int
	// once is the quickest call of one iteration, and longest the call that was long enough.
	once, longest stretch
}

func (p *probe) take(s stretch) int {
	// Each call has the whole time limit to itself.
	p.send(protocol.Reply{Progress: new(float64)})
	p.guard.arm(p.request.LimitNs)
	if p.calls++; s.n == 1 && (p.calls == 1 || s.wall < p.once.wall) {
		p.once = s
	}
	isQuick := p.once.wall < slowCall
	switch {
	case p.calls == 1 && isQuick:
		// The first call pays for what is done only once.
		return 1
	case p.longest.n == 0:
		if n := p.grow(s); n > 0 {
			return n
		}
		if p.longest = s; isQuick {
			// A browser compiles as it goes, so the first calls overstate the fixed cost.
			return 1
		}
	}
	n := float64(p.longest.n)
	stoppedNs := p.stoppedNs(p.longest)
	p.ready.FirstPassNs = float64(p.longest.Timed)/n + stoppedNs
	p.ready.Calls = &protocol.Calls{
		FixedNs: max(0, float64(p.once.Timed)-float64(p.longest.Timed)/n-p.ready.TimerStepNs),
		SetupNs: max(0, float64(p.leastUntimed)-stoppedNs), StoppedNs: stoppedNs,
	}
	return 0
}

// grow returns the next N, or none once a call is long enough to dwarf its fixed cost.
func (p *probe) grow(s stretch) int {
	goal := max(shortestProbe, 10*time.Duration(p.ready.TimerStepNs), min(10*p.once.Timed, longestProbe))
	span := s.Timed + time.Duration(p.stoppedNs(s)*float64(s.n))
	if span >= goal {
		return 0
	}
	if s.n >= protocol.MostPasses {
		if s.Extra["ns/op"] > 0 {
			// It keeps its own time.
			return 0
		}
		p.quit("takes the same time for any number of iterations: it needs a loop, such as for b.Loop() { … }" + protocol.At(p.benchmark.place()))
	}
	if s.n == 1 && s.Stops > 0 {
		// Three iterations tell whether that is a stop in each.
		return 3
	}
	growth, most := 1.3*float64(goal)/float64(max(1, span)), 30.0
	if p.once.wall >= slowCall {
		// Every call is dear, so there are fewer.
		most *= most
	}
	return int(float64(s.n) * max(2, min(growth, most)))
}
