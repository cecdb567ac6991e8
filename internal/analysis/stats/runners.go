package stats

import "math"

// A run stops as soon as its interval is narrow enough, which it sometimes is by chance. An interval
// at this level keeps to 95% wherever the run stops, and calls twins different under once in 100.
// TestTheStoppingRuleKeepsItsErrorRates, in package engine, shows that.
const sequentialLevel = 0.995

// Noise is what is known, before a run, of the standard deviation of a runner's log time.
type Noise struct {
	// Usual counts as one more runner, since a few can agree by chance (Smyth, 2004).
	Usual float64
	// Worst gives a large effect an interval even with one runner, where Student's has no end.
	Worst float64
}

// MeanOfRunners takes the time of each.
func MeanOfRunners(times []float64, noise Noise) Estimate {
	mean, reach := Mean(times), math.Exp(noise.halfWidth(times, confidence))
	return Estimate{mean, mean / reach, mean * reach}
}

// PairedRatio gives the quotient of two rows' times an interval, from the ratios of their runners that ran together.
// If a row also ran without the other, the two may differ, and the interval reaches around both.
func PairedRatio(quotient float64, ratios []float64, noise Noise) Estimate {
	paired, reach := GeoMean(ratios), math.Exp(noise.halfWidth(ratios, sequentialLevel))
	return Estimate{quotient, min(quotient, paired) / reach, max(quotient, paired) * reach}
}

// halfWidth is that of Student's t interval, on the log scale.
func (noise Noise) halfWidth(values []float64, level float64) float64 {
	count, squares := float64(len(values)), noise.Usual*noise.Usual+logSquares(values)
	deviation := math.Sqrt(squares / count)
	const nearlyNormal = 1000
	reach := min(studentsT(count, level)*deviation, studentsT(nearlyNormal, level)*max(noise.Worst, 2*deviation))
	return reach / math.Sqrt(count)
}

func logSquares(values []float64) (squares float64) {
	centre := GeoMean(values)
	for _, value := range values {
		squares += math.Pow(math.Log(value/centre), 2)
	}
	return squares
}
