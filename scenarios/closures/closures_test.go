package closures

import (
	"math"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"benchpad/scenarios"
	"benchpad/scenarios/scenariotest"
)

func TestEveryVariantRunsEveryJobOnce(t *testing.T) {
	t.Run("32", runsEveryJobOnce[args32])
	t.Run("64", runsEveryJobOnce[args64])
	t.Run("128", runsEveryJobOnce[args128])
	t.Run("256", runsEveryJobOnce[args256])
}

func runsEveryJobOnce[A Args](t *testing.T) {
	const passes = 3 // The later ones reuse closures.
	jobs := newJobs[A](100, 5)
	for range passes {
		for _, job := range jobs {
			job.Run()
		}
	}
	_, size, _ := strings.Cut(t.Name(), "/")
	for _, executor := range executorKind.Options {
		for _, clear := range clearing.Declaration().Options {
			settings := map[string]string{"objects": "100", "handlers": "5", "captured": size, "executor": executor, "clear": clear}
			scenariotest.Each(t, Scenario, settings, func(id string, work scenarios.Workload) {
				for range passes {
					work.Pass()
				}
				if work.Checksum() != checksum(jobs) {
					t.Errorf("%v: %s differs from a plain loop", settings, id)
				}
			})
		}
	}
}

func TestJobsHaveTheStatedSizes(t *testing.T) {
	if unsafe.Sizeof(uintptr(0)) != 8 {
		t.Skip("the sizes are those with 8-byte pointers")
	}
	for i, size := range []uintptr{
		unsafe.Sizeof(Job[args32]{}), unsafe.Sizeof(Job[args64]{}), unsafe.Sizeof(Job[args128]{}), unsafe.Sizeof(Job[args256]{}),
	} {
		if want := captured.Options[i]; int(size) != want {
			t.Errorf("a job takes %d bytes, want %d", size, want)
		}
	}
}

// Results are only comparable across machines if this holds natively and in wasm.
func TestDefaultWorkIsTheSameEverywhere(t *testing.T) {
	const version1 = 0x386e029b5ef115fa
	if got := scenariotest.Checksum(t, Scenario, nil); got != version1 {
		t.Errorf("checksum is %#x: the work changed, so the scenario needs a new Version", got)
	}
}

func TestAllocationsPerTask(t *testing.T) {
	for _, test := range []struct {
		settings       map[string]string
		fresh, reusing float64
	}{
		{nil, 1, 0},
		{map[string]string{"captured": "128"}, 1, 0},
		{map[string]string{"captured": "256"}, 2, 0},
		{map[string]string{"executor": "workers"}, 1, 0},
		{map[string]string{"executor": "goroutines"}, 2, 1},
	} {
		counts := scenariotest.Allocations(t, Scenario, test.settings)
		for id, want := range map[string]float64{
			"capture": test.fresh, "method-value": test.fresh,
			"preallocated": test.reusing, "pooled": test.reusing, "state-arg": test.reusing,
		} {
			// A pool and the scheduler grow when more tasks are in flight than ever before.
			slack := 0.2
			if test.settings["executor"] == "" && id != "pooled" {
				slack = 0
			}
			if math.Abs(counts[id]-want) > slack {
				t.Errorf("%v: %s allocates %v times per task, want %v", test.settings, id, counts[id], want)
			}
		}
	}
}

func TestOnlyUnclearedClosuresRetainTheObjects(t *testing.T) {
	bodies := float64(objectCount.Default * bodyBytes)
	for _, executor := range executorKind.Options {
		for _, clear := range clearing.Declaration().Options {
			settings := map[string]string{"executor": executor, "clear": clear}
			for id, got := range scenariotest.Metric(t, Scenario, settings, retainedBytes) {
				low, high := 0.0, 0.02*bodies
				if id == "preallocated" && clear == "false" {
					low, high = bodies, 1.1*bodies
				}
				if got < low || got > high {
					t.Errorf("%v: %s retains %v bytes, want %v to %v", settings, id, got, low, high)
				}
			}
		}
	}
}

func TestMeasuringLeavesThePassWorking(t *testing.T) {
	jobs := newJobs[args32](10, handlerCount.Default)
	for _, job := range jobs {
		job.Run()
	}
	scenariotest.Each(t, Scenario, map[string]string{"objects": "10"}, func(id string, work scenarios.Workload) {
		work.Measure()
		if work.Pass(); work.Checksum() != checksum(jobs) {
			t.Errorf("%s differs from a plain loop", id)
		}
	})
}

func TestCloseEndsTheWorkers(t *testing.T) {
	stacks := make([]byte, 1<<20)
	running := func() int {
		return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "closures.startWorkers")
	}
	scenariotest.Each(t, Scenario, map[string]string{"executor": "workers"}, func(id string, work scenarios.Workload) {
		work.Pass()
		if running() == 0 {
			t.Errorf("%s has no workers", id)
		}
		if work.Close(); running() != 0 {
			t.Errorf("%s left workers running", id)
		}
	})
}

func BenchmarkClosures(b *testing.B) { scenariotest.Benchmark(b, Scenario) }
