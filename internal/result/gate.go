package result

// A Gate fails a paired run for a regression.
type Gate struct {
	// Slower is the fraction by which a time may grow. Without it, times are not judged.
	Slower *float64 `json:"slower,omitempty"`
	// Allocs allows no more allocations.
	Allocs bool `json:"allocs,omitempty"`
	// Accept is a regular expression for the benchmarks that may get worse.
	Accept string `json:"accept,omitempty"`
}

// A Ruling is what a gate makes of a row. One that has nothing to be compared with has none.
type Ruling string

// The rulings. An accepted row would have failed, or been open.
const (
	Passed   Ruling = "passed"
	Failed   Ruling = "failed"
	Open     Ruling = "open"
	Accepted Ruling = "accepted"
)

// Rulings lists every ruling.
var Rulings = []Ruling{Passed, Failed, Open, Accepted}
