package main

import "bytes"

// These take out work that is cheap natively, and a seventh of a link in WebAssembly. One that no longer matches only leaves it slower.
var shortcuts = map[string][2]string{
	// The page always links with -s, which leaves these names out.
	"link/internal/wasm/asm.go": {`nameRegexp.ReplaceAllString(ldr.SymName(fn), "_")`, `""`},
	// Natively these bytes are mapped read-only, so symbols' names need no copy.
	"internal/bio/buf.go": {"return data, false, nil", "return data, true, nil"},
	// Natively the output is mapped too, and need not grow for each byte.
	"link/internal/ld/outbuf.go": {"Write8(v uint8) {", `Write8(v uint8) {
		if len(out.buf) == 0 && out.off == int64(len(out.heap)) {
			out.heap = append(out.heap, v)
			out.off++
			return
		}`},
	// Each function has 16 buckets to itself, whose entries are all zero.
	"link/internal/ld/pcln.go": {"for j := int32(0); j < SUBBUCKETS &&", `if last := (i+1)*SUBBUCKETS - 1; last < n && indexes[last] == base {
			continue
		}
		for j := int32(0); j < SUBBUCKETS &&`},
}

func withShortcut(name string, text []byte) []byte {
	return bytes.Replace(text, []byte(shortcuts[name][0]), []byte(shortcuts[name][1]), 1)
}
