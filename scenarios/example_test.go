package scenarios_test

import (
	"fmt"
	"log"
	"strings"

	"benchpad/scenarios"
)

var (
	words     = scenarios.Count{Name: "words", Label: "Words", Default: 100, Min: 1, Max: 1_000_000}
	separator = scenarios.Choice[string]{Name: "separator", Label: "Separator", Default: "space", Options: []string{"space", "none"}}
)

var join = &scenarios.Scenario{
	ID: "join", Version: 1, Operation: "word",
	Question: "Is strings.Join faster than +=?",
	Params:   []scenarios.Param{words, separator},
	Variants: []scenarios.Variant{
		{ID: "plus", Setup: setUp(plus)},
		{ID: "join", Setup: setUp(strings.Join)},
	},
}

func plus(parts []string, between string) string {
	joined := parts[0]
	for _, part := range parts[1:] {
		joined += between + part
	}
	return joined
}

func setUp(join func([]string, string) string) func(scenarios.Input) (scenarios.Workload, error) {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		parts := strings.Fields(strings.Repeat("go ", words.In(in.Values)))
		between := map[string]string{"space": " "}[separator.In(in.Values)]
		var joined string
		return scenarios.Workload{
			Ops:      len(parts),
			Pass:     func() { joined = join(parts, between) },
			Checksum: func() uint64 { return uint64(len(joined)) },
		}, nil
	}
}

// A runner sets up one variant and calls Pass many times. Every variant must give the same checksum.
func Example() {
	values, err := join.Resolve(map[string]string{"words": "1k"})
	if err != nil {
		log.Fatal(err)
	}
	for _, variant := range join.Selected(values) {
		work, err := variant.Setup(scenarios.Input{Values: values, Progress: func(float64) {}})
		if err != nil {
			log.Fatal(err)
		}
		work.Pass()
		fmt.Println(variant.ID, work.Ops, work.Checksum())
	}
	// Output:
	// plus 1000 2999
	// join 1000 2999
}

func ExampleScenario_Resolve() {
	values, _ := join.Resolve(map[string]string{"words": "2.5k"})
	fmt.Println(words.In(values), separator.In(values))

	_, err := join.Resolve(map[string]string{"separator": "comma"})
	fmt.Println(err)
	// Output:
	// 2500 space
	// separator: "comma" is not an option; use one of space, none
}

func ExampleScenario_Points() {
	points, _ := join.Points(map[string]string{"separator": "none"}, scenarios.Sweep{Param: "words", Values: []string{"1k", "10"}})
	for _, settings := range points {
		fmt.Println(settings)
	}
	// Output:
	// map[separator:none words:10]
	// map[separator:none words:1000]
}

func ExampleChoice_Is() {
	scenario := &scenarios.Scenario{
		Params: []scenarios.Param{separator},
		Variants: []scenarios.Variant{
			{ID: "join"},
			{ID: "concat", Only: separator.Is("none")},
		},
	}
	for _, option := range separator.Options {
		values, _ := scenario.Resolve(map[string]string{"separator": option})
		fmt.Println(option, len(scenario.Selected(values)))
	}
	// Output:
	// space 1
	// none 2
}
