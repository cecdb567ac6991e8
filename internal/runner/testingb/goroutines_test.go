package testingb

import "testing"

func TestWhatAWatchSees(t *testing.T) {
	const parent = "goroutine 1 [chan receive]:\ntesting.(*B).Run(0x1)\ntesting.(*B).runN(0x1)\n\n"
	own := func(state string) string {
		return "goroutine 5 [" + state + "]:\np.BenchmarkA(0x1)\ntesting.(*B).runN(0x1)\ncreated by testing.(*B).benchpadCall\n\n"
	}
	other := func(state, creator string) string {
		return "goroutine 9 [" + state + "]:\np.work()\ncreated by " + creator + "\n\n"
	}
	for name, c := range map[string]struct {
		stacks, older string
		want          sightings
	}{
		"alone":                  {stacks: own("runnable")},
		"stopping the world":     {stacks: own("semacquire")},
		"an idle goroutine":      {stacks: own("runnable") + other("chan receive", "p.New")},
		"a finalizer":            {stacks: own("runnable") + other("runnable", "runtime.createfing")},
		"one that another left":  {stacks: own("runnable") + other("runnable", "p.New"), older: other("runnable", "p.New")},
		"a sweeper":              {stacks: own("runnable") + other("select", "p.New"), want: sightings{sleeper: true}},
		"a producer":             {stacks: own("runnable") + other("runnable", "p.New"), want: sightings{helper: true}},
		"waiting for a pool":     {stacks: own("chan receive"), want: sightings{helper: true}},
		"waiting for its others": {stacks: own("sync.WaitGroup.Wait"), want: sightings{helper: true}},
	} {
		var seen sightings
		if allocs := testing.AllocsPerRun(1, func() { seen.add(c.stacks, c.older); seen.add(parent, c.older) }); seen != c.want || allocs > 0 {
			t.Errorf("%s: saw %+v with %v allocations, want %+v with none", name, seen, allocs, c.want)
		}
	}
}
