package main

import (
	"encoding/json"
	"fmt"
	"log"
	"slices"

	"benchpad/internal/format/link"
)

// embedding weighs the example post's demo, and a scenario's: bare, and the heaviest kind.
func embedding() []finding {
	sweep := must(link.Payload(document("events --mode quick --sweep types")))
	type visit struct {
		Name, Coding                                           string
		FarRequests, WasmRequests, LoaderBytes, Bytes, ShiftPx float64
	}
	var visits []visit
	check(json.Unmarshal(playwright("tools/embed", "BENCH_SWEEP="+sweep), &visits))
	worst, weights := visit{}, map[string][]float64{}
	for _, v := range visits {
		log.Printf("    %-30s %-4s %.1f kB", v.Name, v.Coding, v.Bytes/1e3)
		weights[v.Coding], worst.LoaderBytes = append(weights[v.Coding], v.Bytes/1e3), max(worst.LoaderBytes, v.LoaderBytes)
		worst.FarRequests, worst.WasmRequests, worst.ShiftPx = worst.FarRequests+v.FarRequests, worst.WasmRequests+v.WasmRequests, worst.ShiftPx+v.ShiftPx
	}
	none := func(measure string, count float64) finding {
		return finding{measure, fmt.Sprint(count), "0", count == 0}
	}
	weight := func(measure string, kB []float64) finding {
		return finding{measure, fmt.Sprintf("%.1f to %.1f kB", slices.Min(kB), slices.Max(kB)), "45 kB", slices.Max(kB) <= 45}
	}
	return []finding{
		{"embed: the loader, gzipped", fmt.Sprintf("%.1f kB", worst.LoaderBytes/1e3), "3 kB", worst.LoaderBytes <= 3e3},
		weight("embed: a demo before Run, with Brotli", weights["br"]),
		weight("embed: a demo before Run, from a host with only gzip", weights["gzip"]),
		none("embed: requests while far from the viewport", worst.FarRequests),
		none("embed: wasm requests before Run", worst.WasmRequests),
		none("embed: pixels that the text moves", worst.ShiftPx),
	}
}
