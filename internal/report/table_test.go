package report

import (
	"flag"
	"os"
	"strings"
	"testing"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
	"benchpad/scenarios"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestTable(t *testing.T) {
	run := result.Run{
		Scenario: "sample", Operation: "event", Mode: result.Quick, Partial: true, ElapsedNs: 1.5e9, EmptyLoopNs: 2,
		Params:   map[string]any{"events": 33554432.0, "order": "sorted"},
		Warnings: result.Warn(nil, result.TabHidden),
		Machine:  result.Machine{Runtime: "Chromium 1", GOOS: "js", GOARCH: "wasm", GoVersion: "go1.26", TimerStepNs: 5000},
		Groups:   []result.Group{{Variants: []string{"first", "slow", "vanishes"}, Rounds: 6}},
		Variants: []result.Variant{
			{ID: "first", SamplesNs: []float64{10, 11, 10, 10.5, 10, 10}, AllocsPerOp: new(0.0), BytesPerOp: new(0.0)},
			{
				ID: "slow", SamplesNs: []float64{2000, 2100, 2050, 2000, 2020, 2000},
				AllocsPerOp: new(0.5), BytesPerOp: new(1536.0), Metrics: map[string]float64{"rate": 7960.2},
			},
			{ID: "vanishes", SamplesNs: []float64{2, 2, 2, 2, 2, 2}},
			{ID: "broken", Error: "panic: \x1b[2Jcleared\r\nnext\u202e"},
		},
	}
	analysis.Describe(&run)
	analysis.Diagnose(&run)
	if err := analysis.Compare(&run, "first"); err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := Table(&got, run, []scenarios.Metric{{Name: "rate", Label: "Per frame"}}); err != nil {
		t.Fatal(err)
	}
	const golden = "testdata/table.txt"
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(golden); err != nil || got.String() != string(want) {
		t.Errorf("differs from %s (%v); if it should, run make generate:\n%s", golden, err, &got)
	}
}
