package result

import (
	"cmp"
	"slices"
)

// A Sheet is what one table shows: a run, or several with their rows one after another.
type Sheet struct {
	Run
	GeoMeans []GeoMean
	// Continues marks a suite that stands under the heading and the answer of the sheet before it.
	Continues bool
}

// Sheets joins the runs that lie on no axis: the rivals in one table, and the suites in another.
// Each point of a sweep follows, in a table of its own.
func (d Document) Sheets() []Sheet {
	var joined, points []Sheet
	for i, run := range d.Runs {
		at := slices.IndexFunc(joined, func(s Sheet) bool { return s.IsSuite() == run.IsSuite() })
		switch {
		case d.IsOnAxis(i) || d.Overview == nil:
			points = append(points, Sheet{Run: run})
		case at < 0:
			joined = append(joined, Sheet{Run: run, Continues: len(joined) > 0})
		default:
			joined[at].Absorb(run)
		}
	}
	for i := range joined {
		if answer := d.Overview.Answers["time"]; answer != "" {
			joined[i].Answer = answer
		}
		if !joined[i].IsSuite() {
			joined[i].GeoMeans = d.Overview.GeoMeans
		}
	}
	return append(joined, points...)
}

// Closing is what follows the tables: what a sweep's points show together, and how the rows were arranged.
func (d Document) Closing() (answer, arranged string) {
	if d.Overview == nil {
		return "", ""
	}
	if d.Sweep != nil && !slices.Contains(d.Sweep.Values, "") && len(d.Overview.GeoMeans) > 0 {
		answer = d.Overview.Answers["time"]
	}
	return answer, d.Overview.Arranged
}

// Absorb adds another run's rows, with their rounds and warnings. Their ratios stay as they were.
func (r *Run) Absorb(other Run) {
	r.Variants, r.Groups = slices.Concat(r.Variants, other.Variants), slices.Concat(r.Groups, other.Groups)
	r.Partial, r.ElapsedNs = r.Partial || other.Partial, r.ElapsedNs+other.ElapsedNs
	// A paired run's first row may not have been measured.
	r.Machine.TimerStepNs, r.EmptyLoopNs = cmp.Or(r.Machine.TimerStepNs, other.Machine.TimerStepNs), cmp.Or(r.EmptyLoopNs, other.EmptyLoopNs)
	for _, warning := range other.Warnings {
		if !slices.Contains(r.Warnings, warning) {
			r.Warnings = append(slices.Clip(r.Warnings), warning)
		}
	}
}
