package protocol

// Profiling asks where a variant's allocations come from or, with a duration, where its time goes.
type Profiling struct {
	// Passes is how many to record the allocations of, and BytesPerPass what a count of them has found.
	Passes       int
	BytesPerPass float64
	DurationNs   float64
	// Depth is how many folders above the benchmark's the user's own files begin.
	Depth int
}

// A Profile answers [Profiling]. It has either stacks, or a CPU profile for the host to read.
type Profile struct {
	Frames []Frame
	Stacks []Stack
	// Pprof is in base64. OwnFile is the benchmark's, as that profile names it.
	Pprof, OwnFile string
}

// A Frame is a line of a function. IsOwn marks the user's, whose file is named from the benchmark's folder.
type Frame struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	IsOwn    bool   `json:"isOwn,omitempty"`
}

// A Stack has indexes of frames, the innermost first. Count is its allocations per pass, or its CPU samples.
type Stack struct {
	Frames       []int
	Count, Bytes float64
}

func profileLayout(w *wire, p *Profile) {
	list(w, &p.Frames, func(w *wire, f *Frame) {
		text(w, &f.Function)
		text(w, &f.File)
		whole(w, &f.Line)
		w.flag("own", &f.IsOwn)
	})
	list(w, &p.Stacks, func(w *wire, s *Stack) {
		list(w, &s.Frames, whole)
		figure(w, &s.Count)
		figure(w, &s.Bytes)
	})
	text(w, &p.Pprof)
	text(w, &p.OwnFile)
}

// figures has a negative one for an index that is out of range.
func (p *Profile) figures() (figures []float64) {
	for _, frame := range p.Frames {
		figures = append(figures, float64(frame.Line))
	}
	for _, stack := range p.Stacks {
		figures = append(figures, stack.Count, stack.Bytes)
		for _, index := range stack.Frames {
			figures = append(figures, float64(min(index, len(p.Frames)-1-index)))
		}
	}
	return figures
}

// SamplesPerSecond is the CPU profiler's rate, which is about the most that Linux gives.
const SamplesPerSecond = 250
