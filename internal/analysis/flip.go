package analysis

import "benchpad/internal/result"

// A Flip is a pair of variants that different places put in opposite orders.
type Flip struct {
	// Faster and Slower name the places where the first of the pair clearly wins, and clearly loses.
	Faster, Slower []string
	// Size is the largest of their ratios over the smallest.
	Size float64
}

// FindFlip takes the pair's comparison in each of the named places.
func FindFlip(places []string, comparisons []result.Comparison) (flip Flip, found bool) {
	least, most := 1.0, 1.0
	for i, pair := range comparisons {
		switch pair.Verdict {
		case result.Faster:
			flip.Faster, least = append(flip.Faster, places[i]), min(least, *pair.Ratio)
		case result.Slower:
			flip.Slower, most = append(flip.Slower, places[i]), max(most, *pair.Ratio)
		}
	}
	flip.Size = most / least
	return flip, flip.Faster != nil && flip.Slower != nil
}
