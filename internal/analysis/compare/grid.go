package compare

import (
	"fmt"

	"benchpad/internal/analysis"
	"benchpad/internal/format/units"
	"benchpad/internal/result"
)

// A Grid is a table as text, with its headings in the first row.
type Grid [][]string

// Grid writes ratios or, if absolute or of a suite, times.
func (t Table) Grid(names []string, absolute bool) Grid {
	grid := Grid{{"Variant"}}
	for _, index := range t.Results {
		grid[0] = append(grid[0], names[index])
	}
	for _, row := range t.Rows {
		cells := []string{row.ID}
		for _, cell := range row.Cells {
			text := cell.text(absolute || t.Arrangement == result.AsSuite)
			if cell.OneThread {
				text += " · one thread"
			}
			cells = append(cells, text)
		}
		grid = append(grid, cells)
	}
	return grid
}

func (c Cell) text(absolute bool) string {
	switch {
	case absolute:
		return units.Optional(c.MedianNs, units.Time)
	case c.Ratio == nil:
		return units.Absent
	case c.Verdict == "":
		return "baseline"
	default:
		return units.Ratio(*c.Ratio) + "× · " + analysis.Standing(c.Comparison)
	}
}

// Grid ends with the geometric mean.
func (c Change) Grid() Grid {
	grid := Grid{{"Variant", "Before", "After", "Change", "95% interval", "p", "Verdict", "Allocs"}}
	for _, row := range c.Rows {
		interval, verdict, allocs := units.Absent, string(row.Verdict), units.Optional(row.BeforeAllocs, units.Count)
		if row.RatioLow != nil && row.RatioHigh != nil {
			interval = units.Change(*row.RatioLow) + " to " + units.Change(*row.RatioHigh)
		}
		if row.BeforeNs == nil {
			verdict = "new"
		} else if row.AfterNs == nil {
			verdict = "gone"
		}
		if after := units.Optional(row.AfterAllocs, units.Count); after != allocs {
			allocs += " → " + after
		}
		grid = append(grid, []string{
			row.ID, units.Optional(row.BeforeNs, units.Time), units.Optional(row.AfterNs, units.Time), units.Optional(row.Ratio, units.Change),
			interval, units.Optional(row.PValue, func(p float64) string { return fmt.Sprintf("%.3f", p) }), verdict, allocs,
		})
	}
	return append(grid, []string{"Geometric mean", "", "", units.Change(c.GeoMean), "", "", "", ""})
}
