package state

import (
	"maps"
	"sync"
	"testing"

	"benchpad/scenarios/scenariotest"
)

func TestEveryCallAddsTheStateToItsKey(t *testing.T) {
	for name, state := range map[string]int{"large": 1_000_000, "small": 42, "struct": 6347} {
		var want uint64
		for _, key := range drawKeys() {
			want += uint64(key + state)
		}
		for _, callee := range callee.Options {
			for _, site := range site.Options {
				settings := map[string]string{"callee": callee, "value": name, "site": site}
				if got := scenariotest.Checksum(t, Scenario, settings); got != want {
					t.Errorf("%v: sum is %d, want %d", settings, got, want)
				}
			}
		}
	}
}

// Results are only comparable across machines if this holds natively and in wasm.
func TestDefaultWorkIsTheSameEverywhere(t *testing.T) {
	const version1 uint64 = 0x1e84beaa0
	if got := scenariotest.Checksum(t, Scenario, nil); got != version1 {
		t.Errorf("checksum is %#x: the work changed, so the scenario needs a new Version", got)
	}
}

func TestAllocations(t *testing.T) {
	for _, c := range []struct {
		callee, value  string
		capture, boxed float64
	}{
		{"keeps", "large", 1, 1},
		{"keeps", "small", 1, 0},
		{"keeps", "struct", 1, 1},
		{"calls", "large", 0, 1},
		{"calls", "small", 0, 0},
		{"calls", "struct", 0, 1},
	} {
		want := map[string]float64{"capture": c.capture, "constant": 0, "boxed": c.boxed, "generic": 0}
		for _, site := range site.Options {
			settings := map[string]string{"callee": c.callee, "value": c.value, "site": site}
			if got := scenariotest.Allocations(t, Scenario, settings); !maps.Equal(got, want) {
				t.Errorf("%v: allocations a call are %v, want %v", settings, got, want)
			}
		}
	}
}

func TestBoxingIsFreeFrom0To255(t *testing.T) {
	s := new(Site[any])
	for n, want := range map[int]float64{-1: 1, 0: 0, 255: 0, 256: 1} {
		if got := testing.AllocsPerRun(100, func() { keepsBoxed(s, n) }); got != want {
			t.Errorf("boxing %d allocates %v times, want %v", n, got, want)
		}
	}
}

func TestTheFactoryRunsOnceForEachKeyInEveryPass(t *testing.T) {
	s := &Site[none]{cache: newCache()}
	for pass := range 2 {
		runs := 0
		callEach(s, drawKeys(), calls, func(key int) int { runs++; return key })
		if runs != keyCount || runs*100 >= callsPerPass {
			t.Errorf("in pass %d it ran %d times, want %d and under one call in a hundred", pass, runs, keyCount)
		}
	}
}

func TestRacingFactoriesAgreeOnOneValue(t *testing.T) {
	cache := newCache()
	var got [8]int
	var missed, done sync.WaitGroup
	missed.Add(len(got))
	// No factory returns until all have missed.
	factory := func(_, state int) int { missed.Done(); missed.Wait(); return state }
	for i := range got {
		done.Go(func() { got[i] = GetOrAddWith(cache, 1, i, factory) })
	}
	done.Wait()
	cached := cache.GetOrAdd(1, func(int) int { return -1 })
	for i := range got {
		if got[i] != cached {
			t.Errorf("caller %d got %d, but the cache holds %d", i, got[i], cached)
		}
	}
}

func BenchmarkState(b *testing.B) { scenariotest.Benchmark(b, Scenario) }
