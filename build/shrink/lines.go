package shrink

import (
	"bytes"
	"encoding/binary"
)

// The layout is that of pcHeader and _func in package runtime. Its first bytes change when it does.
var tablesMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

const (
	countWord, namesWord, tablesWord, functionsWord = 1, 4, 7, 8

	nameField, stackField, fileField, lineField, countField, firstLineField, othersField = 4, 16, 20, 24, 28, 36, 44
)

// dropLines clears the tables that give an instruction's file and line. A trace then has "?:0" after the function's name.
// With a layout that it does not know, it only leaves the download larger.
func dropLines(memory []byte, needsLines func(function string) bool) {
	at := bytes.Index(memory, tablesMagic)
	if at < 0 {
		return
	}
	header := memory[at:]
	field := func(in []byte, at int) int { return int(binary.LittleEndian.Uint32(in[at:])) }
	part := func(word int) []byte { return header[field(header, 8*word):] }
	names, tables, functions := part(namesWord), part(tablesWord), part(functionsWord)

	// Functions share equal tables, even of different kinds.
	isUsed, dropped := map[int]bool{}, map[int]bool{}
	for index := range field(header, 8*countWord) {
		function := functions[field(functions, 8*index+4):]
		if name, _, _ := bytes.Cut(names[field(function, nameField):], []byte{0}); !needsLines(string(name)) {
			dropped[field(function, fileField)], dropped[field(function, lineField)] = true, true
			clear(function[fileField:countField])
			clear(function[firstLineField:][:4])
		}
		for _, kind := range []int{stackField, fileField, lineField} {
			isUsed[field(function, kind)] = true
		}
		for other := range field(function, countField) {
			isUsed[field(function, othersField+4*other)] = true
		}
	}
	for offset := range dropped {
		if offset != 0 && !isUsed[offset] {
			clear(tableAt(tables, offset))
		}
	}
}

// A table is pairs of numbers, until one after the first starts with zero.
func tableAt(tables []byte, offset int) []byte {
	r := reader{tables, offset}
	for r.at == offset || tables[r.at] != 0 {
		r.number()
		r.number()
	}
	return tables[offset:r.at]
}
