// Package pprofile writes a result's profiles as files for go tool pprof.
package pprofile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"benchpad/internal/result"
)

// A Folder remembers the names that it has used. A nil one writes nothing.
type Folder struct {
	path  string
	taken map[string]bool
}

// Open makes the folder. With no path, it returns nil.
func Open(path string) (*Folder, error) {
	if path == "" {
		return nil, nil
	}
	return &Folder{path, map[string]bool{}}, os.MkdirAll(path, 0o755)
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN=.-]+`)

// Write saves a result's profiles. sources is the folder of the user's files, if it will outlast the run.
func (f *Folder) Write(document result.Document, sources string) (err error) {
	if f == nil {
		return nil
	}
	for i, run := range document.Runs {
		for _, row := range run.Variants {
			name := strings.TrimSuffix(run.Scenario, ".go") + "." + document.LabelAt(i, row.ID, ".")
			err = errors.Join(err, f.writeRow(name, row.Profile, sources))
			if row.Before != nil {
				err = errors.Join(err, f.writeRow(name+".before", row.Before.Profile, ""))
			}
		}
	}
	return err
}

func (f *Folder) writeRow(name string, p *result.Profile, sources string) (err error) {
	if p == nil {
		return nil
	}
	// Some file systems ignore case, and a name loses its slashes.
	name = fmt.Sprintf("%.180s", strings.TrimLeft(unsafeInName.ReplaceAllString(name, "_"), ".-"))
	for stem, copies := name, 2; f.taken[strings.ToLower(name)]; copies++ {
		name = fmt.Sprint(stem, "_", copies)
	}
	f.taken[strings.ToLower(name)] = true
	const period = int64(time.Second / result.SamplesPerSecond)
	operations := float64(p.Operations)
	allocs := asPprof(p, sources, func(s result.Stack) []int64 {
		return []int64{int64(math.Round(s.AllocsPerOp * operations)), int64(math.Round(s.BytesPerOp * operations))}
	})
	allocs.SampleType = []*profile.ValueType{{Type: "alloc_objects", Unit: "count"}, {Type: "alloc_space", Unit: "bytes"}}
	allocs.Comments = []string{fmt.Sprintf("Totals for %d operations", p.Operations)}
	err = f.save(name+".allocs.pprof", allocs)
	if p.Samples == 0 {
		return err
	}
	cpu := asPprof(p, sources, func(s result.Stack) []int64 {
		samples := int64(math.Round(s.Share * float64(p.Samples)))
		return []int64{samples, samples * period}
	})
	cpu.SampleType = []*profile.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}}
	cpu.PeriodType, cpu.Period = cpu.SampleType[1], period
	return errors.Join(err, f.save(name+".cpu.pprof", cpu))
}

func (f *Folder) save(name string, p *profile.Profile) error {
	var content bytes.Buffer
	return cmp.Or(p.Compact().Write(&content), os.WriteFile(filepath.Join(f.path, name), content.Bytes(), 0o644))
}

func asPprof(p *result.Profile, sources string, weigh func(result.Stack) []int64) *profile.Profile {
	// With these marks, pprof does not look for the binary.
	mapping := &profile.Mapping{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	converted := &profile.Profile{Mapping: []*profile.Mapping{mapping}}
	for i, frame := range p.Frames {
		if frame.IsOwn {
			frame.File = filepath.Join(sources, frame.File)
		}
		function := &profile.Function{ID: uint64(i + 1), Name: frame.Function, Filename: frame.File}
		location := &profile.Location{ID: function.ID, Mapping: mapping, Line: []profile.Line{{Function: function, Line: int64(frame.Line)}}}
		converted.Function, converted.Location = append(converted.Function, function), append(converted.Location, location)
	}
	for _, stack := range p.Stacks {
		sample := &profile.Sample{Value: weigh(stack)}
		for _, index := range stack.Frames {
			sample.Location = append(sample.Location, converted.Location[index])
		}
		converted.Sample = append(converted.Sample, sample)
	}
	return converted
}
