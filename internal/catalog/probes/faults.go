package probes

import (
	"errors"
	"fmt"
	"os"
	"time"

	"benchpad/scenarios"
)

var fault = scenarios.Choice[string]{
	Name: "fault", Label: "Fault", Default: "none", Help: "What the middle variant does wrong.",
	Options: []string{"none", "panic", "crash", "exit", "spin", "hoard", "recurse", "print", "setup", "checksum"},
}

// Faults has one variant that goes wrong between two that do not.
var Faults = &scenarios.Scenario{
	ID: "faults", Version: 1, Title: "Faults", Operation: "step",
	Question: "Does a broken variant fail alone?",
	Params:   []scenarios.Param{fault},
	Variants: []scenarios.Variant{
		{ID: "before", Summary: "sound", Setup: sound},
		{ID: "faulty", Summary: "goes wrong on its tenth pass", Setup: faulty},
		{ID: "after", Summary: "sound", Setup: sound},
	},
}

var hoard [][]byte

var misdeeds = map[string]func(){
	"panic": func() { panic("<b>broken</b> on purpose") },
	"crash": func() {
		go panic("broken in another goroutine")
		time.Sleep(time.Hour)
	},
	"exit": func() { os.Exit(3) },
	"spin": func() {
		for { //nolint:revive,staticcheck // Spinning is the fault.
		}
	},
	"hoard": func() {
		for {
			hoard = append(hoard, make([]byte, 256<<20))
			time.Sleep(time.Millisecond)
		}
	},
	"recurse": recurse,
	"print":   func() { fmt.Println(`{"error":"only a print"}`) },
}

var depth int

func recurse() {
	if depth++; depth > 0 {
		recurse()
	}
}

func sound(scenarios.Input) (scenarios.Workload, error) { return steady(func() {}), nil }

func faulty(in scenarios.Input) (scenarios.Workload, error) {
	chosen, passes := fault.In(in.Values), 0
	work := steady(func() {
		if passes++; passes == 10 && misdeeds[chosen] != nil {
			misdeeds[chosen]()
		}
	})
	switch chosen {
	case "setup":
		return scenarios.Workload{}, errors.New("no input")
	case "checksum":
		work.Checksum = func() uint64 { return 0xbad }
	}
	return work, nil
}
