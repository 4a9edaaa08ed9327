package study

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/absorb"
)

// list hands on the catches of some objects or groups, between their other columns.
func (a *absorption) list(before []Column, catches []absorb.Catch, after []Column, rows, total int, corners func(row int) [3]soa.Vec) error {
	straight, inBands := a.catchColumns(catches)
	return a.sink(Rows{Columns: slices.Concat(before, straight, after, a.timeColumns(), inBands), Len: rows * a.Intervals(), Total: total * a.Intervals(), Corners: corners})
}

// catchColumns returns area, and then front, back and intercepted for each weighting. All but the first carry
// its name. Those of the bands have absorbed in place of intercepted, and end in the band's name.
func (a *absorption) catchColumns(catches []absorb.Catch) (straight, inBands []Column) {
	parts, inBand, width := a.width()
	rows, intervals := len(catches)/width, a.Intervals()
	// The three numbers of a catch are mixed as three eyes would be.
	asEyes := func(first, end int) (readings [][]float64) {
		for part := first; part < end; part++ {
			column := a.column(3 * rows)
			for row := range rows {
				c := &catches[row*width+part]
				column[3*row], column[3*row+1], column[3*row+2] = c.Front, c.Back, c.Intercepted
			}
			readings = append(readings, column)
		}
		return readings
	}
	area := func(row int) float64 { return catches[row/intervals*width].Area }
	columnsOf := func(readings []reading, taken, ending string) (columns []Column) {
		for weighting, r := range readings {
			for i, name := range [...]string{"front", "back", taken} {
				if weighting > 0 {
					name += "_" + r.name
				}
				columns = append(columns, Column{Name: name + ending, Digits: Share, Number: func(row int) float64 {
					if i < 2 && area(row) == 0 {
						return math.NaN()
					}
					return r.values[(row/intervals*3+i)*intervals+row%intervals]
				}})
			}
		}
		return columns
	}
	a.reset()
	var ground []reading
	for band := range a.allBands() {
		first := parts + band*inBand
		if scattered := a.mix(a.under, asEyes(first+parts, first+inBand)); band == len(a.Bands()) {
			ground = scattered
		} else {
			inBands = append(inBands, columnsOf(a.inBand(a.mix(a.series, asEyes(first, first+parts)), scattered), "absorbed", "_"+a.Bands()[band])...)
		}
	}
	straight = columnsOf(a.straight(a.mix(a.series, asEyes(0, parts)), ground), "intercepted", "")
	return slices.Insert(straight, 0, Column{Name: "area", Digits: Share, Number: area}), inBands
}
