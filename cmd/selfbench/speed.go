package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"benchpad/internal/analysis"
	"benchpad/internal/result"
)

// A visit is a first run of events on the real page. web/tools/page.spec.ts measures it.
type visit struct {
	Run result.Run
	// The times count from the press of Run.
	AnswerMs, FirstBarsMs, FirstRoundMs float64
	LongestTaskMs                       float64
	ScriptBytes, TotalBytes             float64
}

func speed() []finding {
	_, peerTime := timePeer("events")
	peerMs := float64(peerTime.Milliseconds())

	var visits []visit
	check(json.Unmarshal(playwright("page", "BENCH_VISITS=10"), &visits))
	all := func(pick func(visit) float64) []float64 {
		values := make([]float64, len(visits))
		for i, v := range visits {
			values[i] = pick(v)
		}
		return values
	}
	answerMs := all(func(v visit) float64 { return v.AnswerMs })
	firstBars := all(func(v visit) float64 { return v.FirstBarsMs / v.AnswerMs })
	firstRound := all(func(v visit) float64 { return v.FirstRoundMs / v.AnswerMs })
	longestTask := slices.Max(all(func(v visit) float64 { return v.LongestTaskMs }))
	speedUp, scriptKB, totalMB := peerMs/median(answerMs), visits[0].ScriptBytes/1e3, visits[0].TotalBytes/1e6

	return []finding{
		{
			"events on the page, against go test -count=10",
			fmt.Sprintf("%.1f× sooner (%.1f s, at worst %.1f s; peer %.0f s)", speedUp, median(answerMs)/1e3, slices.Max(answerMs)/1e3, peerMs/1e3),
			"15×", speedUp >= 15,
		},
		resolved(visits),
		{
			"first bars, from warm-up", fmt.Sprintf("%.0f%% into the run, at worst %.0f%%", 100*median(firstBars), 100*slices.Max(firstBars)),
			"33%", slices.Max(firstBars) <= 1.0/3,
		},
		{measure: "first bars from a round", figure: fmt.Sprintf("%.0f%% into the run", 100*median(firstRound))},
		{"longest task on the page's thread", fmt.Sprintf("%.0f ms", longestTask), "200 ms", longestTask <= 200},
		{"script before the page is usable, gzipped", fmt.Sprintf("%.1f kB", scriptKB), "60 kB", scriptKB <= 60},
		{"download for a first run, gzipped", fmt.Sprintf("%.2f MB", totalMB), "2.0 MB", totalMB <= 2},
	}
}

// resolved checks all 36 pairs of variants, and takes a thorough run as the truth.
func resolved(visits []visit) finding {
	truth := benchpad("events --mode thorough", inChromium...)
	var pairs, found, whole int
	for _, v := range visits {
		missed := pairs - found
		for _, baseline := range truth.Variants {
			check(analysis.Compare(truth, baseline.ID))
			check(analysis.Compare(&v.Run, baseline.ID))
			for _, slower := range truth.Variants {
				if *slower.Ratio <= 1.1 {
					continue
				}
				if pairs++; v.Run.Variant(slower.ID).Verdict == result.Slower {
					found++
				}
			}
		}
		if pairs-found == missed {
			whole++
		}
	}
	return finding{
		"differences over 10% resolved",
		fmt.Sprintf("%d of %d; all of them in %d runs of %d", found, pairs, whole, len(visits)),
		"all", found == pairs,
	}
}
