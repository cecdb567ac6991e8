package gotest

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/analysis/arrange"
	"benchpad/internal/analysis/stats"
	"benchpad/internal/format/plaintext"
	"benchpad/internal/result"
)

// A section holds the benchmarks that stand under the same settings.
type section struct {
	settings   map[string]string
	exported   string
	benchmarks []*benchmark
	byName     map[string]*benchmark
}

type benchmark struct {
	name    string
	byUnit  map[string][]float64
	failure string
}

func (s *section) benchmark(name string) *benchmark {
	b := s.byName[name]
	if b == nil {
		b = &benchmark{name: strings.ToValidUTF8(name, "\ufffd"), byUnit: map[string][]float64{}}
		if s.byName[b.name] != nil {
			return s.byName[b.name]
		}
		s.byName[b.name], s.benchmarks = b, append(s.benchmarks, b)
	}
	return b
}

// fail passes over a parent, which Go reports as failed right after its child.
func (s *section) fail(name, reason string) {
	if last := len(s.benchmarks) - 1; last < 0 || !strings.HasPrefix(s.benchmarks[last].name, name+"/") {
		b := s.benchmark(name)
		b.failure = cmp.Or(b.failure, reason)
	}
}

func (b *benchmark) add(figures []figure) {
	for _, f := range figures {
		b.byUnit[f.unit] = append(b.byUnit[f.unit], f.value)
	}
}

func (s *section) failures() (sentences []string) {
	for _, b := range s.benchmarks {
		if b.failure != "" {
			id, _ := cutProcs(b.name[len(prefix):])
			sentences = append(sentences, plaintext.Excerpt(id)+" has no result: "+b.failure+".")
		}
	}
	return sentences
}

func cutProcs(name string) (id string, procs int) {
	if at := strings.LastIndexByte(name, '-'); at > 0 && at+1 < len(name) && isDigit(name[at+1]) {
		if procs, err := strconv.Atoi(name[at+1:]); err == nil && procs > 0 {
			return name[:at], procs
		}
	}
	return name, 0
}

// stems holds each name that also stands with a -N after it.
func (s *section) stems() map[string]bool {
	stems := map[string]bool{}
	for _, b := range s.benchmarks {
		if id, procs := cutProcs(b.name); procs > 0 {
			stems[id] = true
		}
	}
	return stems
}

// hasProcs tells Go's -N from a name's own, as in Sort/size-10. Go prints none when it has
// one thread, which shows as a name that never has one.
func (s *section) hasProcs(stems map[string]bool) bool {
	return s.exported != "" || s.settings["goarch"] != "wasm" && !slices.ContainsFunc(s.benchmarks, func(b *benchmark) bool {
		_, procs := cutProcs(b.name)
		return procs == 0 && b.failure == "" && !stems[b.name]
	})
}

func (s *section) documents() (documents []result.Document) {
	var order []int
	byProcs, stems := map[int][]result.Variant{}, s.stems()
	hasProcs := s.hasProcs(stems)
	for _, b := range s.benchmarks {
		id, procs := b.name[len(prefix):], 0
		if hasProcs && (s.exported != "" || !stems[b.name]) {
			id, procs = cutProcs(id)
		}
		if s.exported != "" {
			// Its comment has the one machine that all are from.
			procs = 0
		}
		if byProcs[procs] == nil {
			order = append(order, procs)
		}
		byProcs[procs] = append(byProcs[procs], b.variant(cmp.Or(id, prefix)))
	}
	var unmeasured []result.Variant
	for _, procs := range order {
		if variants := byProcs[procs]; slices.ContainsFunc(variants, result.Variant.IsMeasured) {
			documents = append(documents, s.document(variants, procs))
		} else {
			unmeasured = append(unmeasured, variants...)
		}
	}
	if len(documents) > 0 {
		warnOfFailures(&documents[0].Runs[0], unmeasured)
	}
	if isCPUList(documents) {
		return []result.Document{arrange.OverProcs(documents)}
	}
	return documents
}

func (b *benchmark) variant(id string) result.Variant {
	variant := result.Variant{ID: id, Warnings: []result.Warning{}, Error: b.failure}
	for unit, values := range b.byUnit {
		switch unit {
		case timeUnit:
			variant.SamplesNs = values
		case bytesUnit:
			variant.BytesPerOp = middle(values)
		case allocsUnit:
			variant.AllocsPerOp = middle(values)
		default:
			if variant.Metrics == nil {
				variant.Metrics = map[string]float64{}
			}
			variant.Metrics[unit] = *middle(values)
		}
	}
	return variant
}

func middle(values []float64) *float64 {
	if slices.Min(values) == slices.Max(values) {
		return &values[0]
	}
	return new(stats.Median(values).Value)
}

func warnOfFailures(run *result.Run, variants []result.Variant) {
	for _, variant := range variants {
		if variant.Error != "" {
			message := plaintext.Excerpt(variant.ID) + " has no result: " + variant.Error + "."
			run.Warnings = append(run.Warnings, result.Warning{Code: result.UnreadLine, Message: message})
		}
	}
}

func (s *section) document(variants []result.Variant, procs int) result.Document {
	described := s.run(procs)
	run := described.Run
	warnOfFailures(&run, variants)
	seen := make(map[string]bool, len(variants))
	for _, variant := range variants {
		if s.exported != "" && run.ScenarioVersion > 0 {
			variant.ID = variant.ID[strings.IndexByte(variant.ID, '/')+1:]
		}
		if variant.Error = ""; variant.IsMeasured() && variant.ID != "" && !seen[variant.ID] {
			run.Variants, seen[variant.ID] = append(run.Variants, variant), true
		}
	}
	if s.exported != "" {
		document := result.NewDocument(run)
		document.Source = described.Source
		return document
	}
	return arranged(run)
}

func (s *section) run(procs int) ExportedRun {
	run := ExportedRun{Run: result.Run{Params: map[string]any{}, Warnings: []result.Warning{}}}
	if json.Unmarshal([]byte(s.exported), &run) == nil {
		run.Variants = nil
		return run
	}
	run.Imported, run.Scenario = true, cmp.Or(s.settings["pkg"], "benchmarks")
	// Outside a module, Go names a package by its folder.
	if strings.HasPrefix(run.Scenario, "_/") {
		run.Scenario = path.Base(run.Scenario)
	}
	run.Machine = result.Machine{GOOS: s.settings["goos"], GOARCH: s.settings["goarch"], CPU: s.settings["cpu"], Procs: procs}
	if !run.Machine.IsWasm() {
		run.Machine.Runtime = result.Native
	}
	run.Tags = maps.Clone(s.settings)
	maps.DeleteFunc(run.Tags, func(key, value string) bool {
		return isOfMachine(key) || key == "pkg" || value == "" || strings.HasPrefix(key, "host") || strings.HasPrefix(key, "user")
	})
	return run
}

// arranged does as a run of the code itself would, with only names to go by. Too many for any chart are one suite.
func arranged(run result.Run) result.Document {
	const mostArranged = 1000
	if len(run.Variants) <= mostArranged {
		if document := arrange.Rows(run, arrange.Evidence{}); len(document.Runs) <= mostRuns {
			return document
		}
	}
	run.Arrangement = result.AsSuite
	return result.NewDocument(run)
}

// mostRuns is as many as a page draws of one result.
const mostRuns = 256

// isCPUList reports whether results with different -N are of the same benchmarks, as go test -cpu prints them.
func isCPUList(documents []result.Document) bool {
	runs := 0
	for _, document := range documents {
		runs += len(document.Runs)
	}
	if len(documents) < 2 || runs > mostRuns {
		return false
	}
	first := documents[0].Runs[0].Variants[0].ID
	return !slices.ContainsFunc(documents, func(document result.Document) bool {
		return !slices.ContainsFunc(document.Runs, func(run result.Run) bool { return run.Variant(first) != nil })
	})
}
