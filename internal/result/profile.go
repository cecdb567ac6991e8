package result

import (
	"cmp"
	"errors"
	"slices"

	"benchpad/internal/runner/protocol"
)

// SamplesPerSecond is the rate at which a CPU profile is taken.
const SamplesPerSecond = protocol.SamplesPerSecond

// A Profile says which of the user's lines a variant's allocations and time belong to.
// What a library does is charged to the line that called it.
type Profile struct {
	// CPU and Allocs have the largest first. A link keeps only the first few.
	CPU    []LineTime   `json:"cpu,omitempty"`
	Allocs []LineAllocs `json:"allocs,omitzero"`
	// Samples counts those of the CPU profiler, and Operations those whose allocations were recorded.
	Samples    int `json:"samples,omitempty"`
	Operations int `json:"operations,omitempty"`
	// IsOfOneFile is set if the code has no other, so that a number is enough to name a line.
	IsOfOneFile bool `json:"isOfOneFile,omitempty"`
	// Changes has the lines that allocate more or less than in the old version.
	Changes []LineChange `json:"changes,omitempty"`
	// Frames and Stacks are left out of a link.
	Frames []protocol.Frame `json:"frames,omitempty"`
	Stacks []Stack          `json:"stacks,omitempty"`
	// Note says what a reader should know of it, and Error why it is not whole.
	Note  string `json:"note,omitempty"`
	Error string `json:"error,omitempty" share:"printed"`
}

// A SourceLine with no file stands for the allocations of stacks that have no line of the user's.
type SourceLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text,omitempty"`
}

// LineTime is a line's part of the CPU samples, from 0 to 1.
type LineTime struct {
	SourceLine
	Share float64 `json:"share"`
}

// LineAllocs is what a line allocates.
type LineAllocs struct {
	SourceLine
	AllocsPerOp float64 `json:"allocsPerOp"`
	BytesPerOp  float64 `json:"bytesPerOp"`
}

// A LineChange has the new version's place unless the line is gone.
type LineChange struct {
	SourceLine
	Before Count `json:"before"`
	After  Count `json:"after"`
	IsGone bool  `json:"isGone,omitempty"`
}

// A Stack has indexes into the profile's frames, the innermost first. It has either a share or allocations.
type Stack struct {
	Frames      []int   `json:"frames,omitempty"`
	Share       float64 `json:"share,omitempty"`
	AllocsPerOp float64 `json:"allocsPerOp,omitempty"`
	BytesPerOp  float64 `json:"bytesPerOp,omitempty"`
}

// NoCPUProfile is said of every profile from a browser.
const NoCPUProfile = "Go has no CPU profiler for WebAssembly, so only a native run shows where the time goes."

// TopLines is how many lines of each kind a link keeps, and a terminal shows.
const TopLines = 5

// Top returns a copy with only the first lines. It may be called on nil.
func (p *Profile) Top() *Profile {
	if p == nil {
		return nil
	}
	top := *p
	top.CPU, top.Allocs, top.Changes, top.Frames, top.Stacks = first(p.CPU), first(p.Allocs), first(p.Changes), nil, nil
	return &top
}

func first[T any](lines []T) []T { return append([]T{}, lines[:min(len(lines), TopLines)]...) }

// Lines returns every line that it names.
func (p *Profile) Lines() (lines []*SourceLine) {
	for i := range p.CPU {
		lines = append(lines, &p.CPU[i].SourceLine)
	}
	for i := range p.Allocs {
		lines = append(lines, &p.Allocs[i].SourceLine)
	}
	for i := range p.Changes {
		lines = append(lines, &p.Changes[i].SourceLine)
	}
	return lines
}

// Total is the sum of its lines.
func (p *Profile) Total() (total Count) {
	for _, line := range p.Allocs {
		total.Allocs, total.Bytes = total.Allocs+line.AllocsPerOp, total.Bytes+line.BytesPerOp
	}
	return total
}

// withoutText returns a copy that quotes no source.
func (p *Profile) withoutText() *Profile {
	if p == nil {
		return nil
	}
	bare := *p
	bare.CPU, bare.Allocs, bare.Changes = slices.Clone(p.CPU), slices.Clone(p.Allocs), slices.Clone(p.Changes)
	for _, line := range bare.Lines() {
		line.Text = ""
	}
	return &bare
}

func (p *Profile) validate() error {
	for _, stack := range cmp.Or(p, &Profile{}).Stacks {
		if slices.ContainsFunc(stack.Frames, func(index int) bool { return index >= len(p.Frames) }) {
			return errors.New("profile.stacks names a frame that profile.frames lacks")
		}
	}
	return nil
}

// HasProfiles reports whether any row has one.
func (d Document) HasProfiles() bool {
	return slices.ContainsFunc(d.Runs, func(run Run) bool {
		return slices.ContainsFunc(run.Sides(), func(v *Variant) bool { return v.Profile != nil })
	})
}
