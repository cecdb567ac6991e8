package engine

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"benchpad/internal/result"
	"benchpad/internal/runner/protocol"
)

const (
	// shortestPassNs is less than any loop takes.
	shortestPassNs = 0.1
	// Rows whose passes are within this factor of each other get the same N.
	likeSpeed = 3
)

// A row is what a run has found out about one variant, with its runner in the current round.
type row struct {
	id string
	subject
	// passNs is about how long a pass takes, and setUpNs what a call takes beside its passes.
	passNs, setUpNs float64
	// passes is the N of the stretch that is wanted, and usualPasses that of those after the first round.
	passes, usualPasses int
	// hasLength is set once usualPasses is known.
	hasLength bool
	// turnLength is for a runner that is frozen, and partPasses for one that pauses. Both go by liveBytes.
	turnLength time.Duration
	partPasses int
	liveBytes  float64

	// inWholeCalls rules out freezing and pausing. waits or hasThreads is set if that is for the row's own sake.
	inWholeCalls, waits, hasThreads bool
	// isUnlocked leaves its goroutine free to change threads, and isUnpinned CPUs too. isLocked is set if its last runner's was not free.
	isUnlocked, isUnpinned, isLocked bool
	// mayMove is set if its time may move with N. Then a runner begins its stretch as go test would.
	mayMove bool
	// isAlone rules out other processes. hasClashed is set if that is because it failed beside one.
	isAlone, hadCompany, hasClashed bool
	before                          predecessors
	hasAllPredecessors              bool
	arePredecessorsSure             bool
	hasFailed                       bool
	// isCopy marks a row that is only there to be compared with another copy.
	isCopy bool

	// remote is nil unless its runner is alive, and isPaused set while that is inside its loop.
	remote   *remote
	ready    protocol.Ready
	isPaused bool
	// warmedPasses counts those that it made before its stretch. In a browser, later runners of close rivals all make warmUpPasses.
	warmedPasses, warmUpPasses int
	warming                    time.Duration
	// stretch is the latest, and long that of the first round. shorts has those to compare it with, until that is settled.
	stretch, long stretch
	shorts        []stretch
	// rivals has the rows that share its N, itself included.
	rivals []*row
	// echo, if set, has made a pilot again during its long stretch.
	echo *row
	// output is what its last runner printed.
	output string
}

// A stretch is some passes in the life of one runner.
type stretch struct {
	protocol.Timing
	// ownNs sums the ns/op that the benchmark has reported.
	ownNs float64
	// callNs is how long it ran without starting afresh.
	callNs float64
	// isInSequence is set if it did not take short turns with the other rows.
	isInSequence bool
}

func (s *stretch) add(turn protocol.Timing) {
	s.Add(turn)
	s.ownNs += max(0, turn.Metrics[result.TimeUnit]) * float64(turn.Passes)
	s.callNs = max(s.callNs, turn.TimedNs)
	if turn.IsPaused {
		s.callNs = s.TimedNs
	}
}

// eachNs is its total time over its total passes. As in go test, a benchmark's own ns/op comes first.
func (s stretch) eachNs() float64 {
	// A timer that is stopped and started may sum to nothing on a coarse clock.
	return min(max(cmp.Or(s.ownNs, s.TimedNs, 1)/float64(max(1, s.Passes)), result.SmallestSample), result.LargestSample)
}

func (m *measurement) newRow(id string) *row {
	r := &row{id: id, subject: m.plan.subjects[id]}
	r.before = r.usual
	r.waits = r.UsesClock || r.clue.UsesClock || r.Trial.Metrics[result.TimeUnit] > 0
	if r.IsConcurrent {
		m.letThreadsMeet(r)
	}
	if r.clue.ReadsFiles {
		r.isAlone = !m.host.Machine.IsWasm()
		r.runAllPredecessors()
	}
	r.learnPassTime(r.Trial)
	// The heap of its trial was shared with the benchmarks before it.
	r.liveBytes = 0
	return r
}

// letThreadsMeet times a row whose goroutines share its work as go test would. After each thaw its threads
// would be on other CPUs than those that they settle on, which made such code seem 30% faster or 40% slower.
func (m *measurement) letThreadsMeet(r *row) {
	if machine := m.host.Machine; !machine.IsWasm() && cmp.Or(m.plan.procs, machine.Procs, machine.Cores) > 1 {
		r.hasThreads, r.inWholeCalls, r.isUnlocked, r.isLocked = true, true, true, false
	}
}

func (r *row) copy() *row {
	c := *r
	c.remote, c.isPaused, c.isCopy, c.stretch = nil, false, true, stretch{}
	return &c
}

func (r *row) learnPassTime(timing protocol.Timing) {
	if timing.Passes > 0 {
		r.passNs = max(timing.SpanNs()/float64(timing.Passes), shortestPassNs)
	}
	r.liveBytes = max(r.liveBytes, timing.LiveBytes)
}

// expectedNs is about how long a turn of so many passes takes.
func (r *row) expectedNs(passes int) float64 {
	if r.isPaused {
		return float64(passes) * r.passNs
	}
	return float64(passes)*r.passNs + r.setUpNs
}

// stopsBriefly reports whether the timer runs only for moments, in which reading the CPU clock would count.
func (r *row) stopsBriefly() bool {
	const shortestSpan = 50 * time.Microsecond
	return r.Trial.TimedNs < float64(shortestSpan)*float64(r.Trial.Stops)
}

// isErratic reports whether one stretch says little: its time moves with N, or it collects a large heap in a few long turns.
func (r *row) isErratic() bool {
	return r.mayMove || r.long.Collections > 0 && r.turnLength > longestTurn/4
}

func (r *row) canFreeze() bool {
	return r.remote.freezer != nil && !r.inWholeCalls && !r.stopsBriefly()
}

func passesIn(ns, passNs float64) int {
	return int(max(1, min(math.Round(ns/max(passNs, shortestPassNs)), protocol.MostPasses)))
}

func sound(rows []*row) []*row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.hasFailed })
}

func bySpeed(rows []*row) []*row {
	return slices.SortedStableFunc(slices.Values(sound(rows)), func(a, b *row) int { return cmp.Compare(a.passNs, b.passNs) })
}

// byLikeSpeed sorts rows into classes of close rivals. A class ends at its widest gap.
func byLikeSpeed(rows []*row) [][]*row {
	if rows = bySpeed(rows); len(rows) == 0 {
		return nil
	} else if rows[len(rows)-1].passNs <= likeSpeed*rows[0].passNs {
		return [][]*row{rows}
	}
	widest := 1
	for at := range rows[1:] {
		if rows[at+1].passNs*rows[widest-1].passNs > rows[widest].passNs*rows[at].passNs {
			widest = at + 1
		}
	}
	return append(byLikeSpeed(rows[:widest]), byLikeSpeed(rows[widest:])...)
}

// shareMethods times close rivals in one way, since each way has small costs of its own.
func shareMethods(rows []*row) {
	for _, class := range byLikeSpeed(rows) {
		anyNeeds := anyOf(class, func(r *row) bool { return r.waits || r.hasThreads })
		for _, r := range class {
			r.inWholeCalls = r.inWholeCalls || anyNeeds
		}
	}
}

// unlock frees the threads of a class if locking them costs much, or more for one row than for another. Each time that
// a locked goroutine gives way, another thread has to be woken. It reports whether it freed any.
func unlock(rows, all []*row) (hasFreed bool) {
	const mostPerMs, mostApart, shortestJudged = 2, 0.5, 30 * time.Millisecond
	for _, class := range byLikeSpeed(rows) {
		least, most := math.Inf(1), 0.0
		for _, r := range class {
			if perMs := 1e6 * r.stretch.Switches / max(1, r.stretch.TimedNs, float64(shortestJudged)); r.isLocked {
				least, most = min(least, perMs), max(most, perMs)
			}
		}
		unpins := anyOf(class, func(r *row) bool { return r.isLocked }) && collectUnlike(class, all)
		if most > mostPerMs || most-least > mostApart || unpins {
			for _, r := range class {
				r.isUnlocked, r.isUnpinned, hasFreed = true, r.isUnpinned || unpins, true
			}
		}
	}
	return hasFreed
}

// collectUnlike reports whether the collector has much more to do for one row than for another, however far apart they are.
// A fixed thread and CPU for a class that collects would then bend their ratio. Between like rows they cost alike, and keep the noise down.
func collectUnlike(class, all []*row) bool {
	const mostApart, fewestJudged = 0.2, 5
	var shares []float64
	for _, r := range all {
		shares = append(shares, r.stretch.CollectorNs/max(1, r.stretch.TimedNs))
	}
	return slices.Max(shares)-slices.Min(shares) > mostApart &&
		anyOf(all, func(r *row) bool { return r.stretch.Collections >= fewestJudged }) &&
		anyOf(class, func(r *row) bool { return r.stretch.Collections > 0 })
}

func (r *row) close() {
	if r.remote != nil {
		r.remote.conn.Close()
		r.output, r.remote, r.isPaused = r.remote.conn.Output(), nil, false
	}
}

// closeAll does not wait for one runner's clean-up before it ends the next.
func closeAll(rows []*row) {
	var closing sync.WaitGroup
	for _, r := range rows {
		closing.Go(r.close)
	}
	closing.Wait()
}
