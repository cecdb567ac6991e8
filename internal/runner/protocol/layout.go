package protocol

// Encode gives the request as one line.
func (r Request) Encode() []byte { return write(r.layout) }

// Encode gives the reply as one line.
func (r Reply) Encode() []byte { return write(r.layout) }

// DecodeRequest reads what [Request.Encode] wrote.
func DecodeRequest(line []byte) (request Request, err error) {
	err = read(line, request.layout)
	return request, err
}

// DecodeReply reads what [Reply.Encode] wrote.
func DecodeReply(line []byte) (reply Reply, err error) {
	err = read(line, reply.layout)
	return reply, err
}

func (r *Request) layout(w *wire) {
	part(w, "survey", &r.Survey, func(w *wire, s *Survey) {
		table(w, &s.Settings, text)
		text(w, &s.Bench)
		w.flag("tests", &s.Tests)
		list(w, &s.Skip, text)
		list(w, &s.Functions, text)
	})
	part(w, "setup", &r.Setup, func(w *wire, s *Setup) {
		text(w, &s.Scenario)
		text(w, &s.Variant)
		table(w, &s.Settings, text)
		whole(w, &s.Procs)
		w.flag("locked", &s.LocksThread)
		w.flag("stops", &s.StopsInLoop)
		text(w, &s.Tests)
		table(w, &s.Predecessors, whole)
	})
	part(w, "turn", &r.Turn, func(w *wire, t *Turn) {
		whole(w, &t.Passes)
		whole(w, &t.YieldsEvery)
		w.flag("ends", &t.Ends)
		w.flag("part", &t.IsPart)
	})
	part(w, "profile", &r.Profile, func(w *wire, p *Profiling) {
		whole(w, &p.Passes)
		figure(w, &p.BytesPerPass)
		figure(w, &p.DurationNs)
		whole(w, &p.Depth)
	})
	figure(w, &r.LimitNs)
	whole(w, &r.MemoryLimit)
}

func (r *Reply) layout(w *wire) {
	part(w, "progress", &r.Progress, figure)
	part(w, "ready", &r.Ready, readyLayout)
	part(w, "timing", &r.Timing, timingLayout)
	part(w, "found", &r.Found, findingLayout)
	part(w, "profile", &r.Profile, profileLayout)
	if w.has("error", r.Error != "") {
		text(w, &r.Error)
	}
}

func readyLayout(w *wire, r *Ready) {
	whole(w, &r.OpsPerPass)
	whole(w, &r.Checksum)
	figure(w, &r.TimerStepNs)
	w.flag("concurrent", &r.IsConcurrent)
	timingLayout(w, &r.First)
}

func timingLayout(w *wire, t *Timing) {
	whole(w, &t.Passes)
	for _, value := range t.figures() {
		figure(w, value)
	}
	whole(w, &t.Collections)
	whole(w, &t.Stops)
	w.flag("paused", &t.IsPaused)
	whole(w, &t.Processed)
	table(w, &t.Metrics, figure)
	text(w, &t.Log)
}

func (t *Timing) figures() []*float64 {
	return []*float64{&t.TimedNs, &t.CPUNs, &t.CPUClockNs, &t.CollectorNs, &t.Allocs, &t.Bytes, &t.Switches, &t.StoppedNs, &t.SetUpNs, &t.HeapBytes, &t.LiveBytes}
}

func findingLayout(w *wire, f *Finding) {
	part(w, "began", &f.Began, func(w *wire, c *Contents) {
		whole(w, &c.Tests)
		list(w, &c.Flags, flagLayout)
	})
	part(w, "entered", &f.Entered, benchmarkLayout)
	part(w, "left", &f.Left, benchmarkLayout)
	w.flag("ended", &f.Ended)
	w.flag("failed", &f.Failed)
	text(w, &f.Declared)
}

func flagLayout(w *wire, f *Flag) {
	text(w, &f.Name)
	w.flag("bool", &f.IsBool)
	text(w, &f.Usage)
	text(w, &f.Default)
	text(w, &f.Value)
}

func benchmarkLayout(w *wire, b *Benchmark) {
	text(w, &b.Name)
	text(w, &b.Place)
	w.flag("parent", &b.HasSub)
	text(w, &b.Failure)
	text(w, &b.Skipped)
	whole(w, &b.HeapBytes)
	timingLayout(w, &b.Trial)
	w.flag("clock", &b.UsesClock)
	w.flag("yields", &b.CanYield)
	w.flag("parallel", &b.IsParallel)
	w.flag("concurrent", &b.IsConcurrent)
	text(w, &b.LeftRunning)
}
