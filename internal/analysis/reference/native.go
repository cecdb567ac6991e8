package reference

import "benchpad/internal/result"

// NativeRatios is a recorded run for a demo, which has no WebAssembly to work ratios out with.
type NativeRatios struct {
	Settings map[string]string `json:"settings"`
	// ByBaseline holds every variant's time over that of each possible baseline.
	ByBaseline map[string]map[string]float64 `json:"byBaseline"`
}

// NativeRatiosOf returns those of each run of a recording.
func NativeRatiosOf(recording result.Document) (all []NativeRatios) {
	for _, run := range recording.Runs {
		var ids []string
		for _, variant := range run.Variants {
			ids = append(ids, variant.ID)
		}
		native := NativeRatios{Settings: run.Settings(), ByBaseline: map[string]map[string]float64{}}
		for _, baseline := range ids {
			native.ByBaseline[baseline] = fromRecording(&run).ratios(ids, baseline)
		}
		all = append(all, native)
	}
	return all
}
