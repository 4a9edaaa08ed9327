package lidar

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
)

type mean struct{ sum, count float64 }

func (m *mean) add(value float64) { m.sum, m.count = m.sum+value, m.count+1 }

// value is NaN for the mean of nothing.
func (m *mean) value() float64 { return m.sum / m.count }

func (c *Counter) terrain() *soa.HeightField {
	f := &soa.HeightField{
		West: c.low[0], North: c.high(1), CellX: c.cell[0], CellY: c.cell[1], Cols: c.counts[0], Rows: c.counts[1],
		Top: make([]float64, len(c.ground)), Smooth: true,
	}
	var known []int
	for cell := range f.Top {
		column := (f.Rows-1-cell/f.Cols)*f.Cols + cell%f.Cols
		if f.Top[cell] = c.ground[column].value(); !math.IsNaN(f.Top[cell]) {
			known = append(known, cell)
		}
	}
	if known == nil {
		return nil
	}
	fillGaps(f, known)
	return f
}

// fillGaps works inwards, ring by ring. Each cell takes the mean of its neighbours that have a height.
func fillGaps(f *soa.HeightField, ring []int) {
	for len(ring) > 0 {
		var next []int
		means := map[int]mean{}
		for _, cell := range ring {
			col, row := cell%f.Cols, cell/f.Cols
			for j := max(row-1, 0); j <= min(row+1, f.Rows-1); j++ {
				for i := max(col-1, 0); i <= min(col+1, f.Cols-1); i++ {
					gap := j*f.Cols + i
					if !math.IsNaN(f.Top[gap]) {
						continue
					}
					m, met := means[gap]
					if !met {
						next = append(next, gap)
					}
					m.add(f.Top[cell])
					means[gap] = m
				}
			}
		}
		for gap, m := range means {
			f.Top[gap] = m.value()
		}
		ring = next
	}
}
