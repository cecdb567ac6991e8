package events

import (
	"math"
	"slices"
	"strings"
	"testing"

	"benchpad/scenarios"
	"benchpad/scenarios/scenariotest"
)

func queueOf(t *testing.T, settings map[string]string) []Union {
	t.Helper()
	values, err := Scenario.Resolve(settings)
	if err != nil {
		t.Fatal(err)
	}
	return generate(scenarios.Input{Values: values, Progress: func(float64) {}}, inline)
}

func TestEveryVariantSumsEveryEvent(t *testing.T) {
	for _, types := range typeCount.Declaration().Options {
		for _, order := range order.Options {
			for _, delivery := range delivery.Options {
				for _, count := range []string{"1", "5000"} {
					settings := map[string]string{"types": types, "order": order, "delivery": delivery, "events": count}
					var want float64
					for _, event := range queueOf(t, settings) {
						want += float64(event.Payload)
					}
					if got := math.Float64frombits(scenariotest.Checksum(t, Scenario, settings)); got != want {
						t.Errorf("%v: sum is %v, want %v", settings, got, want)
					}
				}
			}
		}
	}
}

// Results are only comparable across machines if this holds natively and in wasm.
func TestDefaultWorkIsTheSameEverywhere(t *testing.T) {
	const version1 = 0x40e87386c947e000
	if got := scenariotest.Checksum(t, Scenario, nil); got != version1 {
		t.Errorf("checksum is %#x: the work changed, so the scenario needs a new Version", got)
	}
	if scenariotest.Checksum(t, Scenario, map[string]string{"seed": "2"}) == version1 {
		t.Error("the seed has no effect")
	}
}

func TestOrders(t *testing.T) {
	byKind := func(a, b Union) int { return int(a.Kind) - int(b.Kind) }
	for name, want := range map[string]struct {
		firstKindShare float64
		sorted         bool
	}{"random": {1.0 / 16, false}, "skewed": {0.9, false}, "sorted": {1.0 / 16, true}} {
		queue := queueOf(t, map[string]string{"order": name})
		counts := map[Kind]float64{}
		for _, event := range queue {
			counts[event.Kind]++
		}
		share := counts[KindMouseMove] / float64(len(queue))
		if len(counts) != 16 || math.Abs(share-want.firstKindShare) > 0.01 || slices.IsSortedFunc(queue, byKind) != want.sorted {
			t.Errorf("%s: %d kinds, the first with share %.3f; want 16 and %+v", name, len(counts), share, want)
		}
	}
}

type x11KeyDown struct {
	KeyDown
	serial int
}

func TestOnlyOpenVariantsAcceptAPlatformsOwnEvent(t *testing.T) {
	accepts := func(variant handlers[Tagged]) (accepted bool) {
		defer func() { _ = recover() }() // A failed assertion is one way of refusing.
		var total Total
		variant[16].handle(&total, Tagged{KindKeyDown, &x11KeyDown{KeyDown{Value: 2}, 7}})
		return total.Sum == 2
	}
	isOpen := func(id string) bool {
		variant, err := Scenario.Variant(id)
		if err != nil {
			t.Fatal(err)
		}
		return slices.Contains(variant.Only["targets"], "open")
	}
	for id, variant := range map[string]handlers[Tagged]{
		"enum-sealed": enumSealed, "virtual-sealed": virtualSealed, "type-sealed": typeSealed, "table": table,
		"enum-open": enumOpen, "virtual-open": virtualOpen, "type-open": typeOpen, "method": method,
	} {
		if got := accepts(variant); got != isOpen(id) {
			t.Errorf("%s accepts an embedding type: %v", id, got)
		}
	}
}

func TestTargetsChoosesTheVariants(t *testing.T) {
	for targets, want := range map[string]string{
		"both":   "enum-sealed enum-open virtual-sealed virtual-open type-sealed type-open method table union",
		"sealed": "enum-sealed virtual-sealed type-sealed table union",
		"open":   "enum-open virtual-open type-open method",
	} {
		var ids []string
		for _, variant := range Scenario.Selected(scenarios.Values{"targets": targets}) {
			ids = append(ids, variant.ID)
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("targets=%s runs %s, want %s", targets, got, want)
		}
	}
}

func TestNoVariantAllocatesPerEvent(t *testing.T) {
	scenariotest.Each(t, Scenario, map[string]string{"events": "1000"}, func(id string, work scenarios.Workload) {
		// The runtime fills its assertion caches at random moments, so allow it a few.
		if perEvent := testing.AllocsPerRun(50, work.Pass) / float64(work.Ops); perEvent > 0.002 {
			t.Errorf("%s allocates %v times per event", id, perEvent)
		}
	})
}

// The runtime allocates each time that it adds a type to the cache.
func TestTheSwitchCacheIsFullAfterSetUp(t *testing.T) {
	scenariotest.Each(t, Scenario, map[string]string{"types": "64", "targets": "open"}, func(id string, work scenarios.Workload) {
		if id != "type-open" {
			return
		}
		if allocations := testing.AllocsPerRun(1, work.Pass); allocations > 1 {
			t.Errorf("a pass allocated %v times", allocations)
		}
	})
}

func BenchmarkEvents(b *testing.B) { scenariotest.Benchmark(b, Scenario) }
