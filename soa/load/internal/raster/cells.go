package raster

import (
	"fmt"
	"image"
	"math"
	"slices"
)

// Want says what is wanted of a raster. The zero value is all of it, as float64.
type Want struct {
	Area    []float64 // x0,y0,x1,y1, or empty
	Float32 bool      // float32 will do, for a large raster whose values it holds exactly
	Memory  int64     // the bytes that there are, or zero if that is not known
}

// FewestFloat32 is the size from which a raster is worth holding as float32.
const FewestFloat32 = 1 << 22

func (w Want) asFloat32(r *Raster) bool { return w.Float32 && r.Len() >= FewestFloat32 }

// Check refuses a raster that would not fit in memory beside the engine's copy of it.
func (w Want) Check(r *Raster) error {
	const megabyte, engine = 1e6, 4.3
	perCell := 8 + engine
	if w.asFloat32(r) {
		perCell = 4 + engine
	}
	if need := perCell * float64(r.Len()); w.Memory > 0 && need > float64(w.Memory) {
		return fmt.Errorf("its %d by %d cells need at least %.0f MB of memory, and there are %.0f MB; map a part of it, with an extent and a reach",
			r.Cols, r.Rows, need/megabyte, float64(w.Memory)/megabyte)
	}
	return nil
}

// Len returns the number of cells.
func (r *Raster) Len() int { return r.Cols * r.Rows }

// Allocate makes room for the cells.
func (r *Raster) Allocate(w Want) {
	if w.asFloat32(r) {
		r.Float32 = make([]float32, r.Len())
	} else {
		r.Values = make([]float64, r.Len())
	}
}

// At returns the value of a cell.
func (r *Raster) At(cell int) float64 {
	if r.Float32 != nil {
		return float64(r.Float32[cell])
	}
	return r.Values[cell]
}

// Set changes a cell. If the cells are float32, the value must be one.
func (r *Raster) Set(cell int, value float64) {
	if r.Float32 != nil {
		r.Float32[cell] = float32(value)
	} else {
		r.Values[cell] = value
	}
}

// widen turns Float32 into Values, for arithmetic on them.
func (r *Raster) widen() {
	if r.Float32 == nil {
		return
	}
	r.Values = make([]float64, r.Len())
	for i, value := range r.Float32 {
		r.Values[i] = float64(value)
	}
	r.Float32 = nil
}

// Narrow draws the grid in to the cells around an area, and returns where those were. If there are none,
// the window is empty and the grid is one cell beside the area, which the caller leaves without data.
func (r *Raster) Narrow(area []float64) (window image.Rectangle) {
	const margin = 3.37 // cells: those that shape terrain at the area's edge, and a part, so that rounding picks no cell
	whole := image.Rect(0, 0, r.Cols, r.Rows)
	if len(area) == 0 || r.Rotated {
		return whole
	}
	cell := func(at float64, cells int) int { return int(min(max(at, 0), float64(cells))) }
	window.Min = image.Pt(cell((area[0]-r.West)/r.CellX-margin, r.Cols), cell((r.North-area[3])/r.CellY-margin, r.Rows))
	window.Max = image.Pt(cell((area[2]-r.West)/r.CellX+margin+1, r.Cols), cell((r.North-area[1])/r.CellY+margin+1, r.Rows))
	if window == whole {
		return whole
	}
	x, y := r.Middle()
	if r.whole = &[2]float64{x, y}; window.Empty() {
		r.West += float64(math.Floor((area[0]-r.West)/r.CellX-margin) * r.CellX)
		r.North -= float64(math.Floor((r.North-area[3])/r.CellY-margin) * r.CellY)
		r.Cols, r.Rows = 1, 1
		return image.Rectangle{}
	}
	r.West, r.North = r.West+float64(float64(window.Min.X)*r.CellX), r.North-float64(float64(window.Min.Y)*r.CellY)
	r.Cols, r.Rows = window.Dx(), window.Dy()
	return window
}

// Narrowed reports whether the raster is a part of its file's.
func (r *Raster) Narrowed() bool { return r.whole != nil }

// Crop is [Raster.Narrow] for a raster that has its values.
func (r *Raster) Crop(area []float64) {
	all, cols := r.Values, r.Cols
	window := r.Narrow(area)
	if !r.Narrowed() {
		return
	}
	r.Values = slices.Repeat([]float64{math.NaN()}, r.Len())
	for row := range window.Dy() {
		copy(r.Values[row*r.Cols:][:r.Cols], all[(window.Min.Y+row)*cols+window.Min.X:])
	}
}
