// Package slicer does the measuring that both kinds of runner share.
//
// A [Slicer] cuts a variant's work into short timed slices, and keeps garbage collections apart from them. A
// [Count] finds what one pass allocates. It is compiled into users' programs, so it uses nothing newer than Go
// 1.24.
package slicer

import (
	"time"

	"benchpad/internal/runner/clock"
	"benchpad/internal/runner/protocol"
)

// cyclePatience ends a batch whose collections fail to come or to end, as when a pool has filled.
const cyclePatience = 4

// A Slicer says how many passes to run next. The caller runs and times them, since a b.Loop
// cannot be called: it calls.
type Slicer struct {
	collections clock.Collections
	cycles      int
	// period counts the passes since a collection ended, once one has been seen to.
	period      int
	knowsPeriod bool

	batch  protocol.Batch
	timing protocol.Timing
	// running counts the passes that were last asked for, and ran all those of the batch.
	running, ran int
	isLeadIn     bool
	collection   protocol.Collection
}

// Begin starts a batch, and returns the number of passes to run first.
func (s *Slicer) Begin(batch protocol.Batch) int {
	if cycles := s.collections.Done(); cycles != s.cycles {
		s.cycles, s.period = cycles, 0
	}
	s.batch, s.timing = batch, protocol.Timing{SlicesNs: make([]float64, 0, batch.Slices)}
	s.ran, s.collection = 0, protocol.Collection{}
	if s.running, s.isLeadIn = batch.LeadIn, batch.LeadIn > 0; !s.isLeadIn {
		s.running = batch.Passes
	}
	return s.running
}

// Next takes the time of those passes, and returns the number to run next: none once the batch is over.
func (s *Slicer) Next(elapsed time.Duration) int {
	isCollecting, cycles := clock.IsCollecting(), s.collections.Done()
	ended := cycles - s.cycles
	s.cycles, s.ran, s.period = cycles, s.ran+s.running, s.period+s.running
	switch {
	case s.batch.CyclePasses > 0 && (isCollecting || ended > 0):
		s.addToCollection(elapsed, ended)
	case !s.isLeadIn && len(s.timing.SlicesNs) < s.batch.Slices:
		s.timing.SlicesNs = append(s.timing.SlicesNs, float64(elapsed))
		s.timing.Cycles += ended
	}
	if ended > 0 {
		s.period, s.knowsPeriod = 0, true
	}
	if s.running, s.isLeadIn = s.batch.Passes, false; s.isOver() {
		// A collection that went on would run into the next runner's turn.
		clock.AwaitCollector()
		return 0
	}
	return s.running
}

func (s *Slicer) addToCollection(elapsed time.Duration, ended int) {
	s.collection.Passes += s.running
	s.collection.ElapsedNs += float64(elapsed)
	if ended > 0 {
		if s.knowsPeriod {
			s.collection.Period = s.period
		}
		s.timing.Collections, s.collection = append(s.timing.Collections, s.collection), protocol.Collection{}
	}
}

func (s *Slicer) isOver() bool {
	batch, timing := s.batch, s.timing
	isOwed := s.collection.Passes > 0 || batch.UntilCollected && len(timing.Collections) == 0
	isHopeless := len(timing.Collections) > batch.Slices+cyclePatience ||
		s.ran > batch.LeadIn+batch.Slices*batch.Passes+cyclePatience*batch.CyclePasses
	return len(timing.SlicesNs) == batch.Slices && !isOwed || isHopeless
}

// Timing answers the batch that is over.
func (s *Slicer) Timing() protocol.Timing { return s.timing }
