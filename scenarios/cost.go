package scenarios

// A Cost is one term in the rough estimate of what a variant needs. It is data,
// and no func, so that a page can give the estimate before it has any wasm.
type Cost struct {
	// Per names numeric parameters. The term is multiplied by each one's value.
	Per []string `json:"per,omitempty"`
	// Only, if set, limits the term to some values of choice parameters.
	Only map[string][]string `json:"only,omitempty"`
	// Bytes is the peak memory of the hungriest variant, its garbage included.
	Bytes float64 `json:"bytes,omitempty"`
	// SampleNs is how long a sample of an average variant takes in WebAssembly: a
	// pass or, for one that allocates, about 6 MB of allocation if that is longer.
	SampleNs float64 `json:"sampleNs,omitempty"`
}

// Estimate sums the scenario's costs for these values.
func (s *Scenario) Estimate(values Values) (bytes, sampleNs float64) {
	for _, cost := range s.Costs {
		if !allows(cost.Only, values) {
			continue
		}
		times := 1.0
		for _, name := range cost.Per {
			times *= float64(values[name].(int))
		}
		bytes, sampleNs = bytes+times*cost.Bytes, sampleNs+times*cost.SampleNs
	}
	return bytes, sampleNs
}
