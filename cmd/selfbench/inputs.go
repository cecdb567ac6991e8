package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"benchpad/internal/result"
)

// calls are benchmarks of the standard library, which no other section uses.
var calls = [][2]string{
	{"Hash", "sum := sha256.Sum256(data[:hashed]); sink += int(sum[0])"},
	{"Fields", "sink += len(strings.Fields(text))"},
	{"Upper", "sink += len(strings.ToUpper(text))"},
	{"Count", `sink += strings.Count(text, "ow")`},
	{"Replace", `sink += len(strings.ReplaceAll(text, "ow", "OW"))`},
	{"Fold", "if strings.EqualFold(text, text[:len(text)-1]) { sink++ }"},
	{"Quote", "sink += len(strconv.Quote(text))"},
	{"Float", "sink += len(strconv.FormatFloat(1234.5678, 'g', -1, 64))"},
	{"ParseFloat", `f, _ := strconv.ParseFloat("1234.5678", 64); sink += int(f)`},
	{"Base64", "sink += len(base64.StdEncoding.EncodeToString(data))"},
	{"Hex", "sink += len(hex.EncodeToString(data))"},
	{"Adler", "sink += int(adler32.Checksum(data))"},
	{"Runes", "sink += utf8.RuneCount(data)"},
	{"URL", `u, _ := url.Parse("https://example.com/a/b?c=d#e"); sink += len(u.Path)`},
	{"Escape", "sink += len(url.QueryEscape(text))"},
	{"Clean", `sink += len(path.Clean("/a/./b/../c//d"))`},
	{"Address", `sink += netip.MustParseAddr("2001:db8::1").BitLen()`},
	{"HTML", "sink += len(html.EscapeString(text))"},
	{"Split", `sink += len(strings.Split(text, " "))`},
	{"Print", `sink += len(fmt.Sprintf("%s=%d", "key", 4711))`},
}

var importsOfCalls = []string{
	"crypto/sha256", "encoding/base64", "encoding/hex", "fmt", "hash/adler32", "html", "net/netip", "net/url", "path", "strconv", "strings", "testing", "unicode/utf8",
}

// benchmarksOf writes a test file, whose Hash takes so many bytes. Each edit of it is one that no build cache has seen.
func benchmarksOf(calls [][2]string, hashed, edit int) string {
	var head, body strings.Builder
	for _, call := range calls {
		fmt.Fprintf(&body, "\nfunc Benchmark%s(b *testing.B) {\n\tfor b.Loop() {\n\t\t%s\n\t}\n}\n", call[0], call[1])
	}
	for _, path := range importsOfCalls {
		if strings.Contains(body.String(), filepath.Base(path)+".") || path == "strings" {
			fmt.Fprintf(&head, "import %q\n", path)
		}
	}
	return fmt.Sprintf("package code\n\n%s\nconst hashed = %d\n\nvar (\n\tsink = %d\n\ttext = strings.Repeat(\"how now <brown> cow \", 100)\n\tdata = []byte(text)\n)\n%s",
		&head, hashed, edit, &body)
}

const swept = `package swept

import (
	"bytes"
	"flag"
	"testing"
)

var size, sink = flag.Int("size", 100, "bytes to search"), 0

func BenchmarkIndexByte(b *testing.B) {
	data := make([]byte, *size)
	for b.Loop() {
		sink += bytes.IndexByte(data, 1)
	}
}

func BenchmarkIndexFunc(b *testing.B) {
	data := make([]byte, *size)
	for b.Loop() {
		sink += bytes.IndexFunc(data, func(r rune) bool { return r == 1 })
	}
}
`

// inputs is a repository with what the features work on. At the scale 1, that is two benchmarks, a sweep of two values,
// four commits, five results and 1 MB of go test's output.
type inputs struct {
	folder, good, sizes string
	scale               int
}

func newInputs(scale int) inputs {
	in := inputs{scale: scale}
	code := func(hashed int) { in.write("code/code_test.go", benchmarksOf(calls[:2*scale], hashed, newEdit())) }
	r := newRepository(func(folder string) {
		in.folder = folder
		in.write("go.mod", "module inputs\n\ngo 1.26\n")
		code(100)
	})
	in.good = r.git("rev-parse", "HEAD")
	for at := range 4 * scale {
		code(100 + 100*min(1, at/(2*scale)))
		r.commit(fmt.Sprint("edit ", at))
	}
	var sizes []string
	for at := range 2 * scale {
		sizes = append(sizes, strconv.Itoa(110*(at+1)+1))
	}
	in.sizes = strings.Join(sizes, ",")
	in.write("sizes.txt", in.sizes)
	in.write("swept/swept_test.go", swept)
	in.write("bench.txt", string(goTestOutput(scale*1e6, 10)))
	return in
}

func (in inputs) write(name, text string) {
	path := filepath.Join(in.folder, name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

// copiesOf gives a result's first two rows to several machines.
func (in inputs) copiesOf(printed []byte) []byte {
	var copies []result.Document
	for at := range 5 * in.scale {
		one := must(result.Parse(printed))
		one.Runs[0].Machine.Label = fmt.Sprint("Machine ", at)
		one.Runs[0].Keep(func(id string) bool { return id == calls[0][0] || id == calls[1][0] })
		copies = append(copies, one)
	}
	return must(json.Marshal(result.Join(copies)))
}
