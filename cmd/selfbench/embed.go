package main

import (
	"encoding/json"
	"fmt"

	"benchpad/internal/format/link"
)

// embedding weighs the example article's first demo, and the heaviest kind: a sweep of events with its code.
func embedding() []finding {
	sweep := must(link.Payload(document("events --mode quick --sweep types")))
	var visits struct {
		Usual, Heaviest struct{ FarRequests, WasmRequests, LoaderBytes, Bytes, ShiftPx float64 }
	}
	check(json.Unmarshal(playwright("tools/embed", "BENCH_SWEEP="+sweep), &visits))
	usual, heaviest := visits.Usual, visits.Heaviest
	none := func(measure string, count float64) finding {
		return finding{measure, fmt.Sprint(count), "0", count == 0}
	}
	return []finding{
		{"embed: the loader, gzipped", fmt.Sprintf("%.1f kB", usual.LoaderBytes/1e3), "3 kB", usual.LoaderBytes <= 3e3},
		{
			"embed: a demo before Run, gzipped", fmt.Sprintf("%.0f kB; a sweep with code %.0f kB", usual.Bytes/1e3, heaviest.Bytes/1e3),
			"180 kB", max(usual.Bytes, heaviest.Bytes) <= 180e3,
		},
		none("embed: requests while far from the viewport", usual.FarRequests+heaviest.FarRequests),
		none("embed: wasm requests before Run", usual.WasmRequests+heaviest.WasmRequests),
		none("embed: pixels that the text moves", usual.ShiftPx+heaviest.ShiftPx),
	}
}
