package result

// Spent is how long a result took to make. A page knows only the last four.
type Spent struct {
	// Of these three, only the measuring counts against a budget.
	BuildingNs  float64 `json:"buildingNs,omitempty"`
	TestingNs   float64 `json:"testingNs,omitempty"`
	MeasuringNs float64 `json:"measuringNs,omitempty"`
	// These are parts of the testing and the measuring: starting runners, warming them up, their turns, and showing progress.
	StartingNs float64 `json:"startingNs,omitempty"`
	WarmingNs  float64 `json:"warmingNs,omitempty"`
	TurnsNs    float64 `json:"turnsNs,omitempty"`
	DrawingNs  float64 `json:"drawingNs,omitempty"`
}

// Add sums two accounts.
func (s *Spent) Add(other Spent) {
	*s = Spent{
		s.BuildingNs + other.BuildingNs, s.TestingNs + other.TestingNs, s.MeasuringNs + other.MeasuringNs,
		s.StartingNs + other.StartingNs, s.WarmingNs + other.WarmingNs, s.TurnsNs + other.TurnsNs, s.DrawingNs + other.DrawingNs,
	}
}
