package closures

import "benchpad/scenarios"

// A Batch starts a task for each job, and waits for them all.
type Batch[A Args] func(jobs []Job[A])

// Env is what a variant is made from.
type Env struct {
	// Tasks is the number of jobs in every batch.
	Tasks int
	// Clear says whether a reusable closure is to forget its value after use.
	Clear bool

	executor string
	stops    []func()
}

func (e *Env) close() {
	for _, stop := range e.stops {
		stop()
	}
	e.stops = nil
}

func setup[A Args](variant func(*Env) Batch[A]) func(scenarios.Input) (scenarios.Workload, error) {
	return func(in scenarios.Input) (scenarios.Workload, error) {
		generate := func() []Job[A] { return newJobs[A](objectCount.In(in.Values), handlerCount.In(in.Values)) }
		jobs := generate()
		env := &Env{Tasks: len(jobs), Clear: clearing.In(in.Values), executor: executorKind.In(in.Values)}
		batch := variant(env)
		return scenarios.Workload{
			Ops:      len(jobs),
			Pass:     func() { batch(jobs) },
			Checksum: func() uint64 { return checksum(jobs) },
			Measure: func() map[string]float64 {
				return map[string]float64{retainedBytes: float64(retained(generate, batch))}
			},
			IsConcurrent: env.executor != "queue",
			Close:        env.close,
		}, nil
	}
}

// variantsOfAnySize sets each variant up from its instance for the chosen size of job.
func variantsOfAnySize() []scenarios.Variant {
	bySize := map[int]func() []scenarios.Variant{
		32: variants[args32], 64: variants[args64], 128: variants[args128], 256: variants[args256],
	}
	list := bySize[captured.Default]()
	for i := range list {
		list[i].Setup = func(in scenarios.Input) (scenarios.Workload, error) {
			return bySize[captured.In(in.Values)]()[i].Setup(in)
		}
	}
	return list
}
