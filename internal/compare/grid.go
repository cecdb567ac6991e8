package compare

import (
	"fmt"

	"benchpad/internal/units"
)

// A Grid is a table as text, with its headings in the first row.
type Grid [][]string

// Grid writes ratios or, if absolute, times.
func (t Table) Grid(names []string, absolute bool) Grid {
	grid := Grid{{"Variant"}}
	for _, index := range t.Results {
		grid[0] = append(grid[0], names[index])
	}
	for _, row := range t.Rows {
		cells := []string{row.ID}
		for _, cell := range row.Cells {
			switch {
			case absolute:
				cells = append(cells, units.Optional(cell.MedianNs, units.Time))
			case cell.Ratio == nil:
				cells = append(cells, units.Absent)
			case cell.Verdict == "":
				cells = append(cells, "baseline")
			default:
				cells = append(cells, units.Ratio(*cell.Ratio)+"× · "+string(cell.Verdict))
			}
		}
		grid = append(grid, cells)
	}
	return grid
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
