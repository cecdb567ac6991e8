package result

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Against describes the old side of a result whose runs are paired.
type Against struct {
	// Before and After name the two sides, such as by their revisions.
	Before string `json:"before" share:"printed"`
	After  string `json:"after" share:"printed"`
	// The rest are the old side's. They are like the fields of the same names in a document, a run and a machine.
	Source      *Source           `json:"source,omitempty"`
	Suite       *Suite            `json:"suite,omitempty"`
	Environment map[string]string `json:"environment,omitempty" share:"printed"`
	GoVersion   string            `json:"goVersion,omitempty"`
	// Gate is of both sides.
	Gate *Gate `json:"gate,omitempty"`
}

// Versions relates a row of a paired run to its old version.
type Versions struct {
	Before *Variant `json:"before,omitempty"`
	// Change is absent unless both versions were measured.
	Change  *Change `json:"change,omitempty"`
	Status  Status  `json:"status,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	// CodeChanged marks a benchmark whose own code differs, so that its two versions may not do the same work.
	CodeChanged bool `json:"codeChanged,omitempty"`
	// RenamedFrom is its old id, if only its function's name has changed.
	RenamedFrom string `json:"renamedFrom,omitempty"`
	Gate        Ruling `json:"gate,omitempty"`
}

// A Status says why a benchmark's versions were not measured together.
type Status string

// A removed benchmark has its figures in Before.
const (
	Added      Status = "added"
	Removed    Status = "removed"
	SameCode   Status = "same code"
	NotReached Status = "not reached"
)

// Statuses lists every status.
var Statuses = []Status{Added, Removed, SameCode, NotReached}

// An Outcome sums up a row of a paired run. It is the first of the [Outcomes] that applies.
type Outcome string

// The outcomes.
const (
	Fails         Outcome = "fails"
	GotSlower     Outcome = "slower"
	AllocatesMore Outcome = "allocates more"
	GotFaster     Outcome = "faster"
	AllocatesLess Outcome = "allocates less"
	OtherMetrics  Outcome = "other metrics"
	Undecided     Outcome = "unsure"
	FailedBefore  Outcome = "failed before"
	WasAdded      Outcome = "added"
	WasRemoved    Outcome = "removed"
	NotCompared   Outcome = "not compared"
	Unchanged     Outcome = "same"
	WasNotReached Outcome = "not reached"
	HasSameCode   Outcome = "same code"
)

// Outcomes lists every outcome, from the worst.
var Outcomes = []Outcome{
	Fails, GotSlower, AllocatesMore, GotFaster, AllocatesLess, OtherMetrics, Undecided,
	FailedBefore, WasNotReached, WasAdded, WasRemoved, NotCompared, Unchanged, HasSameCode,
}

// A Count is what one operation allocated in a stretch of so many iterations, with the metrics that followed.
type Count struct {
	Iterations int                `json:"iterations,omitempty"`
	Metrics    map[string]float64 `json:"metrics,omitempty"`
	Allocs     float64            `json:"allocs"`
	Bytes      float64            `json:"bytes"`
}

// A Change is the new version's time over the old one's.
type Change struct {
	Ratio     float64  `json:"ratio"`
	RatioLow  *float64 `json:"ratioLow,omitempty"`
	RatioHigh *float64 `json:"ratioHigh,omitempty"`
	Verdict   Verdict  `json:"verdict"`
	Bytes     *Shift   `json:"bytes,omitempty"`
	Allocs    *Shift   `json:"allocs,omitempty"`
	// Metrics has the reported units whose figures differ.
	Metrics map[string]Shift `json:"metrics,omitempty"`
}

// HasMetric reports whether any reported unit has this verdict.
func (c Change) HasMetric(verdict Direction) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.Metrics)), func(s Shift) bool { return s.Is(verdict) })
}

// OfTime is the change as a comparison with the old version.
func (c Change) OfTime() Comparison {
	return Comparison{Ratio: &c.Ratio, RatioLow: c.RatioLow, RatioHigh: c.RatioHigh, Verdict: c.Verdict}
}

// A Shift is the new count per operation minus the old one, with its interval.
type Shift struct {
	By      float64   `json:"by"`
	Low     *float64  `json:"low,omitempty"`
	High    *float64  `json:"high,omitempty"`
	Verdict Direction `json:"verdict"`
}

// A Direction is the verdict on a count.
type Direction string

// The directions.
const (
	More    Direction = "more"
	Less    Direction = "less"
	Equal   Direction = "same"
	Unclear Direction = "unsure"
)

// Directions lists every direction.
var Directions = []Direction{More, Less, Equal, Unclear}

// Is may be called on nil.
func (s *Shift) Is(direction Direction) bool { return s != nil && s.Verdict == direction }

// IsPaired reports whether each row is set against its own old version.
func (d Document) IsPaired() bool { return d.Against != nil }

// HasOtherSettings reports whether the old version was built or run in another way, as with --against-env.
func (d Document) HasOtherSettings() bool {
	old := d.Against
	return old.GoVersion != "" && slices.ContainsFunc(d.Runs, func(run Run) bool {
		return old.GoVersion != run.Machine.GoVersion || !maps.Equal(old.Environment, run.Environment)
	})
}

// Label is a row's id, with the number of threads if the result has several.
func (r *Run) Label(id string) string {
	if procs, varies := r.Params[ProcsParam]; varies {
		return fmt.Sprint(id, "-", procs)
	}
	return id
}

// Sides returns a variant and, if it has one, its old version.
func (v *Variant) Sides() []*Variant {
	if v.Before == nil {
		return []*Variant{v}
	}
	return []*Variant{v, v.Before}
}

// Sides returns all the run's variants, with their old versions.
func (r *Run) Sides() (sides []*Variant) {
	for i := range r.Variants {
		sides = append(sides, r.Variants[i].Sides()...)
	}
	return sides
}

// Unpair returns the two sides of a paired result as results of their own, without a side that has no rows.
func (d Document) Unpair() []Document {
	before, after := NewDocument(), NewDocument()
	before.Extras = Extras{Name: d.Against.Before, Suite: d.Against.Suite, Source: d.Against.Source, Job: d.Job}
	after.Extras = Extras{Name: d.Against.After, Suite: d.Suite, Source: d.Source, Job: d.Job}
	for _, run := range d.Runs {
		after.addSide(run, func(v Variant) *Variant {
			if v.Status != "" && v.Status != Added {
				return nil
			}
			return &v
		})
		run.Environment, run.Machine.GoVersion = d.Against.Environment, cmp.Or(d.Against.GoVersion, run.Machine.GoVersion)
		before.addSide(run, func(v Variant) *Variant { return v.Before })
	}
	return slices.DeleteFunc([]Document{before, after}, func(side Document) bool { return len(side.Runs) == 0 })
}

func (d *Document) addSide(run Run, pick func(Variant) *Variant) {
	rows := run.Variants
	run.Variants, run.Paired, run.Answer = nil, false, ""
	for _, row := range rows {
		if side := pick(row); side != nil {
			run.Variants = append(run.Variants, *side)
			run.Variants[len(run.Variants)-1].Versions = Versions{}
		}
	}
	side := run
	run.Keep(func(id string) bool { return side.Variant(id) != nil })
	if len(run.Variants) > 0 {
		d.Runs = append(d.Runs, run)
	}
}

// LeaveOutFiles keeps only what tells a result's sources from others. It changes nothing that a copy shares.
func (d *Document) LeaveOutFiles() {
	*d = d.Clone()
	for _, run := range d.Runs {
		for _, side := range run.Sides() {
			side.Profile = side.Profile.withoutText()
		}
	}
	if d.Suite != nil {
		d.Suite = new(*d.Suite)
		d.Suite.Docs = nil
	}
	d.Source = d.Source.withoutFiles()
	if d.Against != nil {
		d.Against = new(*d.Against)
		d.Against.Source = d.Against.Source.withoutFiles()
	}
}
