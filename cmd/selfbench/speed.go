package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
)

// A visit is a first run of events on the real page. web/tools/page.spec.ts measures it.
type visit struct {
	Run result.Run
	// The times count from the press of Run.
	AnswerMs, FirstAnswerMs, FirstBarsMs, FirstRoundMs float64
	LongestTaskMs                                      float64
	ScriptBytes, TotalBytes                            float64
}

func speed() []finding {
	_, peerTime := timePeer("events")
	var visits []visit
	check(json.Unmarshal(playwright("page", fmt.Sprint("BENCH_VISITS=", trials(10, 3))), &visits))
	all := func(pick func(visit) float64) []float64 {
		values := make([]float64, len(visits))
		for i, v := range visits {
			values[i] = pick(v)
		}
		return values
	}
	outcomes := outcomesOf(visits, benchpad("events --mode thorough", inChromium...))
	firstAnswer := all(func(v visit) float64 { return v.FirstAnswerMs / 1e3 })
	firstBars := all(func(v visit) float64 { return v.FirstBarsMs / v.AnswerMs })
	firstRound := all(func(v visit) float64 { return v.FirstRoundMs / v.AnswerMs })
	longestTask := slices.Max(all(func(v visit) float64 { return v.LongestTaskMs }))

	return []finding{
		sooner("events on the page", outcomes, peerTime, 25),
		{measure: "its first answer", figure: fmt.Sprintf("%.1f s, at worst %.1f s", median(firstAnswer), slices.Max(firstAnswer))},
		{
			"first bars, from warm-up", fmt.Sprintf("%.0f%% into the run, at worst %.0f%%", 100*median(firstBars), 100*slices.Max(firstBars)),
			"20%", slices.Max(firstBars) <= 0.2,
		},
		{measure: "first bars from a round", figure: fmt.Sprintf("%.0f%% into the run", 100*median(firstRound))},
		{"longest task on the page's thread", fmt.Sprintf("%.0f ms", longestTask), "200 ms", longestTask <= 200},
	}
}

func downloads() []finding {
	var visits []visit
	check(json.Unmarshal(playwright("page", "BENCH_VISITS=1"), &visits))
	scriptKB, totalMB := visits[0].ScriptBytes/1e3, visits[0].TotalBytes/1e6
	return []finding{
		{"script before the page is usable", fmt.Sprintf("%.1f kB", scriptKB), "60 kB", scriptKB <= 60},
		{"download for a first run", fmt.Sprintf("%.2f MB", totalMB), "0.9 MB", totalMB <= 0.9},
	}
}

// An outcome is the time to a run's final answer, and whether that resolved every true difference.
type outcome struct {
	seconds  float64
	resolves bool
}

func outcomesOf(visits []visit, truth *result.Run) (outcomes []outcome) {
	for _, v := range visits {
		outcomes = append(outcomes, outcome{v.AnswerMs / 1e3, resolves(&v.Run, truth)})
	}
	return outcomes
}

// sooner is met only by an answer that is both quick, as the mean of all runs, and right in nine of ten.
func sooner(subject string, outcomes []outcome, peer time.Duration, target float64) finding {
	seconds, resolved := 0.0, 0
	for _, o := range outcomes {
		seconds += o.seconds / float64(len(outcomes))
		if o.resolves {
			resolved++
		}
	}
	speedUp := peer.Seconds() / seconds
	return finding{
		subject + ": sooner than go test -count=10",
		fmt.Sprintf("%.1f× (%.1f s; peer %.0f s); %d runs of %d resolve", speedUp, seconds, peer.Seconds(), resolved, len(outcomes)),
		fmt.Sprintf("%.0f×, 9 of 10", target), speedUp >= target && 10*resolved >= 9*len(outcomes),
	}
}

// resolves checks every pair of variants that is over 10% apart in a thorough run, which stands for the truth.
func resolves(run, truth *result.Run) bool {
	for i := range truth.Variants {
		for j := range truth.Variants {
			slower, faster := &truth.Variants[i], &truth.Variants[j]
			if *analysis.Between(truth, slower, faster).Ratio > 1.1 &&
				analysis.Between(run, run.Variant(slower.ID), run.Variant(faster.ID)).Verdict != result.Slower {
				return false
			}
		}
	}
	return true
}
