package main

import (
	"encoding/json"
	"fmt"
	"log"

	"benchpad/internal/format/link"
)

// embedding weighs the example post's demo, and a scenario's: bare, and the heaviest kind.
func embedding() []finding {
	sweep := must(link.Payload(document("events --mode quick --sweep types")))
	type visit struct {
		Name                                                   string
		FarRequests, WasmRequests, LoaderBytes, Bytes, ShiftPx float64
	}
	var visits []visit
	check(json.Unmarshal(playwright("tools/embed", "BENCH_SWEEP="+sweep), &visits))
	worst, lightest := visit{}, visits[0].Bytes
	for _, v := range visits {
		log.Printf("    %-28s %.1f kB", v.Name, v.Bytes/1e3)
		worst.Bytes, worst.LoaderBytes, lightest = max(worst.Bytes, v.Bytes), max(worst.LoaderBytes, v.LoaderBytes), min(lightest, v.Bytes)
		worst.FarRequests, worst.WasmRequests, worst.ShiftPx = worst.FarRequests+v.FarRequests, worst.WasmRequests+v.WasmRequests, worst.ShiftPx+v.ShiftPx
	}
	none := func(measure string, count float64) finding {
		return finding{measure, fmt.Sprint(count), "0", count == 0}
	}
	return []finding{
		{"embed: the loader, gzipped", fmt.Sprintf("%.1f kB", worst.LoaderBytes/1e3), "3 kB", worst.LoaderBytes <= 3e3},
		{"embed: a demo before Run, gzipped", fmt.Sprintf("%.1f to %.1f kB", lightest/1e3, worst.Bytes/1e3), "45 kB", worst.Bytes <= 45e3},
		none("embed: requests while far from the viewport", worst.FarRequests),
		none("embed: wasm requests before Run", worst.WasmRequests),
		none("embed: pixels that the text moves", worst.ShiftPx),
	}
}
