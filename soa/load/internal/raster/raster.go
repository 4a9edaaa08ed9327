// Package raster holds a grid of values as a file gives it, and reads ESRI's .asc.
package raster

import (
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
)

// Raster is one band, north row first and west to east, with NaN for no data.
type Raster struct {
	West, North  float64 // the outer edges
	CellX, CellY float64
	Cols, Rows   int
	Values       []float64
	Float32      []float32   // in place of Values, if they were wanted
	whole        *[2]float64 // the middle of the raster that this is a part of

	Rotated bool // its rows do not run along x
	crs.System
	WKT string // the system, if a file beside the raster states it

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// MostCells bounds a raster of any format.
const MostCells = 1 << 30

// CheckSize refuses a count of cells that is over the limit, or that a file of so many bytes is
// unlikely to describe. It is for formats that may leave empty cells out, and comes before any allocation.
func CheckSize(cells float64, bytes, cellsPerByte int) error {
	const free = 1 << 24
	switch {
	case cells > MostCells:
		return fmt.Errorf("the header promises %.0f cells, and the limit is %d", cells, MostCells)
	case cells > free+float64(bytes)*float64(cellsPerByte):
		return fmt.Errorf("the header promises %.0f cells, too many for the %d bytes that describe them", cells, bytes)
	}
	return nil
}

// CheckGrid refuses a place or a size of cell that no raster can have.
func (r *Raster) CheckGrid() error {
	if !(r.CellX > 0 && r.CellY > 0) {
		return fmt.Errorf("the cells are %g by %g; their sides must be positive", r.CellX, r.CellY)
	}
	if sum := r.East() + r.South(); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errors.New("the raster's edges are not finite")
	}
	return nil
}

// East returns the outer edge.
func (r *Raster) East() float64 { return r.West + float64(float64(r.Cols)*r.CellX) }

// South returns the outer edge.
func (r *Raster) South() float64 { return r.North - float64(float64(r.Rows)*r.CellY) }

// Middle returns the x and y of the centre of the file's raster.
func (r *Raster) Middle() (x, y float64) {
	if r.Narrowed() {
		return r.whole[0], r.whole[1]
	}
	return (r.West + r.East()) / 2, (r.North + r.South()) / 2
}

// SameGrid reports whether the cells of two rasters coincide, to a thousandth of a cell.
func (r *Raster) SameGrid(other *Raster) bool {
	acrossX := max(math.Abs(r.West-other.West), math.Abs(r.East()-other.East()))
	acrossY := max(math.Abs(r.North-other.North), math.Abs(r.South()-other.South()))
	return r.Cols == other.Cols && r.Rows == other.Rows && acrossX <= r.CellX/1000 && acrossY <= r.CellY/1000
}

// Range returns the lowest and the highest value. With no data, the first is above the second.
func (r *Raster) Range() (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for cell := range r.Len() {
		value := r.At(cell)
		if value < lowest {
			lowest = value
		}
		if value > highest {
			highest = value
		}
	}
	return lowest, highest
}

// Masked returns NaN for the no-data value. So it does for the huge numbers that programs use
// for no data without saying so, such as 1e20 or the ends of float32.
func Masked(value, noData float64) float64 {
	const beyondAnyHeight = 1e19
	if value == noData || math.Abs(value) > beyondAnyHeight {
		return math.NaN()
	}
	return value
}
