package harness

import (
	"time"

	"benchpad/internal/protocol"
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
	p.ready.FirstPassNs = float64(p.span(p.longest)) / n
	p.ready.Calls = &protocol.Calls{
		FixedNs: max(0, float64(p.once.Timed)-float64(p.longest.Timed)/n-p.ready.TimerStepNs),
		SetupNs: float64(p.leastUntimed),
	}
	return 0
}

// span is the part of a call that grows with N.
func (p *probe) span(s stretch) time.Duration {
	if s.stopsInLoop() == 0 {
		return s.Timed
	}
	return s.wall - p.leastUntimed
}

// grow returns the next N, or none once a call is long enough to dwarf its fixed cost.
func (p *probe) grow(s stretch) int {
	goal := max(shortestProbe, 10*time.Duration(p.ready.TimerStepNs), min(10*p.once.Timed, longestProbe))
	if p.span(s) >= goal {
		return 0
	}
	if s.n >= mostIterations {
		p.quit("takes no longer for more iterations: it needs a loop, such as for b.Loop() { … }" + protocol.At(p.benchmark.place()))
	}
	growth := 1.3 * float64(goal) / float64(max(1, p.span(s)))
	return int(float64(s.n) * max(2, min(growth, 30)))
}
