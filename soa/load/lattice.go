package load

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// A lattice is the least block of cells that has a table's rows as centres.
type lattice struct {
	low, cell  soa.Vec
	nx, ny, nz int
	cells      []int // by row
}

// latticeOf takes the most cells that there may be, and for errors what the rows are and what else the user can do.
func latticeOf(rows *table.Rows, sides [3]float64, most float64, what, advice string) (l lattice, err error) {
	const astray, longestSide = 0.01, 1 << 18 // of a side, and in cells
	var low, counts [3]float64
	l.cells = make([]int, rows.Len())
	stride := 1.0
	for a, c := range position {
		places, side := rows.Numbers(c), sides[a]
		least := slices.Min(places)
		low[a], counts[a] = least-side/2, math.Round((slices.Max(places)-least)/side)+1
		if !(counts[a] <= longestSide && stride*counts[a] <= most) {
			return l, rows.Errorf(slices.Index(places, slices.Max(places)),
				"the %s are spread over more than %.0f cells, or %d along one axis; split the table, or %s", what, most, longestSide, advice)
		}
		for row, at := range places {
			steps := (at - least) / side
			if math.Abs(steps-math.Round(steps)) > astray {
				return l, rows.Errorf(row, "%s is %.13g, which is no whole number of %s from %.13g; move it, or %s", c.Name, at, what, least, advice)
			}
			l.cells[row] += int(math.Round(steps) * stride)
		}
		stride *= counts[a]
	}
	l.low, l.cell = soa.Vec{X: low[0], Y: low[1], Z: low[2]}, soa.Vec{X: sides[0], Y: sides[1], Z: sides[2]}
	l.nx, l.ny, l.nz = int(counts[0]), int(counts[1]), int(counts[2])
	return l, nil
}

// oneSize returns the value of a column that must have the same in every row.
func oneSize(rows *table.Rows, c *table.Column) (float64, error) {
	sizes := rows.Numbers(c)
	if row := slices.IndexFunc(sizes, func(size float64) bool { return size != sizes[0] || size <= 0 }); row >= 0 {
		return 0, rows.Errorf(row, "%s is %g; it must be positive, and the same in every row", c.Name, sizes[row])
	}
	return sizes[0], nil
}
