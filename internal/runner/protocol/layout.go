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
		w.flag("repeat", &s.IsRepeat)
		list(w, &s.Predecessors, text)
	})
	part(w, "time", &r.Time, func(w *wire, b *Batch) {
		whole(w, &b.LeadIn)
		whole(w, &b.Passes)
		whole(w, &b.Slices)
		whole(w, &b.CyclePasses)
		w.flag("collect", &b.UntilCollected)
	})
	part(w, "profile", &r.Profile, func(w *wire, p *Profiling) {
		whole(w, &p.Passes)
		figure(w, &p.BytesPerPass)
		figure(w, &p.DurationNs)
		whole(w, &p.Depth)
	})
	whole(w, &r.Count)
	w.flag("finish", &r.Finish)
	figure(w, &r.LimitNs)
	whole(w, &r.MemoryLimit)
}

func (r *Reply) layout(w *wire) {
	part(w, "progress", &r.Progress, figure)
	part(w, "ready", &r.Ready, readyLayout)
	part(w, "timing", &r.Timing, timingLayout)
	part(w, "heap", &r.Heap, heapLayout)
	part(w, "found", &r.Found, findingLayout)
	part(w, "profile", &r.Profile, profileLayout)
	if w.has("error", r.Error != "") {
		text(w, &r.Error)
	}
}

func readyLayout(w *wire, r *Ready) {
	whole(w, &r.OpsPerPass)
	whole(w, &r.Checksum)
	figure(w, &r.FirstPassNs)
	figure(w, &r.TimerStepNs)
	table(w, &r.Metrics, figure)
	part(w, "calls", &r.Calls, func(w *wire, c *Calls) {
		figure(w, &c.FixedNs)
		figure(w, &c.SetupNs)
		figure(w, &c.StoppedNs)
	})
}

func timingLayout(w *wire, t *Timing) {
	list(w, &t.SlicesNs, figure)
	whole(w, &t.Cycles)
	list(w, &t.Collections, func(w *wire, c *Collection) {
		whole(w, &c.Passes)
		figure(w, &c.ElapsedNs)
		whole(w, &c.Period)
	})
	whole(w, &t.Stops)
	figure(w, &t.StoppedNs)
	whole(w, &t.Processed)
	table(w, &t.Metrics, figure)
	figure(w, &t.MeanNs)
}

func heapLayout(w *wire, h *Heap) {
	figure(w, &h.AllocsPerPass)
	figure(w, &h.BytesPerPass)
	figure(w, &h.CycleBytes)
	figure(w, &h.ScanBytes)
	figure(w, &h.CollectNs)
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
	text(w, &b.Log)
	whole(w, &b.HeapBytes)
	figure(w, &b.First.TimedNs)
	figure(w, &b.First.Allocs)
	figure(w, &b.First.Bytes)
	figure(w, &b.First.WallNs)
	table(w, &b.First.Metrics, figure)
	w.flag("parallel", &b.IsParallel)
	text(w, &b.LeftRunning)
}
