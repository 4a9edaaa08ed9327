package raster

import (
	"math"
	"sync"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Field is a raster of upright cells: opaque columns; or terrain, if it has Vertices; or leaves between
// two heights, if it has a Base.
// A line skips what it passes over by a pyramid of maxima; see Tevs, Ihrke and Seidel, "Maximum
// Mipmaps for Fast, Accurate, and Scalable Dynamic Height Field Rendering", 2008.
type Field struct {
	Side       [2]float64 // of a cell
	Top, Base  *HeightMap
	Vertices   *HeightMap // from one cell before the edges to one after
	Pierced    *HeightMap // the same, and empty at the centre of each hole
	Extinction float64    // of the leaves

	Lowest, Highest float32 // of the bases, if there are any; of the tops
	pyramid         []*HeightMap

	twisting sync.Once
	twists   *HeightMap
}

// Bounds implements [Raster].
func (f *Field) Bounds() (low, high frame.Vec) {
	width, depth := f.Side[0]*float64(f.Top.Size[0]), f.Side[1]*float64(f.Top.Size[1])
	return frame.V(0, -depth, float64(f.Lowest)), frame.V(width, 0, float64(f.Highest))
}

// CellBounds implements [Raster].
func (f *Field) CellBounds(cell int) (low, high frame.Vec) {
	col, row := cell%f.Top.Size[0], cell/f.Top.Size[0]
	low = frame.V(f.Side[0]*float64(col), -f.Side[1]*float64(row+1), math.Inf(-1))
	if f.Base != nil {
		low.Z = float64(f.Base.At(col, row))
	}
	return low, frame.V(f.Side[0]*float64(col+1), -f.Side[1]*float64(row), float64(f.Top.At(col, row)))
}

// Bytes implements [Raster].
func (f *Field) Bytes() int64 {
	bytes := f.Top.Bytes() + f.Base.Bytes() + f.Vertices.Bytes()
	if f.Pierced != f.Vertices {
		bytes += f.Pierced.Bytes()
	}
	return bytes
}

// Lines returns two maps whose rows run along an axis: of what may be over each cell, and of what surely is.
// For terrain they hold vertices.
func (f *Field) Lines(axis int) (tops, solids *HeightMap) {
	if f.Vertices != nil {
		return f.Vertices.Along(axis), f.Pierced.Along(axis)
	}
	return f.Top.Along(axis), f.Top.Along(axis)
}

// Trace implements [Raster].
func (f *Field) Trace(t *Tracer) {
	var x, y ruler
	x.lay(t.From.X, t.Heading.X, f.Side[0], f.Top.Size[0])
	y.lay(-t.From.Y, -t.Heading.Y, f.Side[1], f.Top.Size[1])
	enter, leave := x.clip(t.Enter, t.Leave, t.TieEpsilon/f.Side[0])
	if enter, leave = y.clip(enter, leave, t.TieEpsilon/f.Side[1]); enter+t.TieEpsilon >= leave {
		return
	}
	x.seek(enter+t.TieEpsilon, 0, x.cells-1)
	y.seek(enter+t.TieEpsilon, 0, y.cells-1)
	z, rise, skin := t.From.Z, t.Heading.Z, t.Lift // how far inside a column the line must be to meet it
	switch {
	case rise < 0 || f.Vertices != nil:
		skin = -t.Tol / 8
	case f.Base != nil:
		skin = 0
	case rise == 0:
		skin = t.Tol
	}
	for level := uint(0); ; t.Cells++ {
		bits := level * levelBits
		across, other, lead := &x, &y, -t.TieEpsilon // at a corner, x goes first
		exit, exitY := x.exit(bits), y.exit(bits)
		if exitY < exit-t.TieEpsilon {
			across, other, lead, exit = &y, &x, t.TieEpsilon, exitY
		}
		until := max(min(exit, leave), enter)
		lowest := z + float64(rise*enter)
		if rise < 0 {
			lowest = z + float64(rise*until)
		} else if lowest > float64(f.Highest) {
			return
		}
		if top := float64(f.pyramid[level].At(x.at>>bits, y.at>>bits)); lowest < top-skin {
			if level > 0 {
				level--
				continue
			}
			f.meet(t, x.at, y.at, top, enter, until)
		}
		before := across.at
		corner := across == &x && exitY <= exit+t.TieEpsilon && y.last(bits) // the field ends, but x goes first
		if exit+t.TieEpsilon >= leave && (!corner || exit > leave+t.TieEpsilon) || exit > t.Until || !across.step(bits) {
			return
		}
		if enter = until; level > 0 {
			other.slide(enter+lead, bits)
		}
		if (before^across.at)>>(bits+levelBits) != 0 && int(level) < len(f.pyramid)-1 {
			level++
		}
	}
}

// Lift returns how far an eye is below the top of a column that it is on, to within a tolerance, or else 0.
// From terrain, which a gaze may run along, the eye is lifted a little further.
func (f *Field) Lift(eye frame.Vec, tol float64) (lift float64) {
	near := func(at, side float64, cells int) (first, last int) {
		return int(min(max((at-tol)/side, 0), float64(cells))), int(min(max((at+tol)/side+1, 0), float64(cells))) - 1
	}
	further := 0.0
	if f.Vertices != nil {
		further = tol / 4
	}
	left, right := near(eye.X, f.Side[0], f.Top.Size[0])
	top, bottom := near(-eye.Y, f.Side[1], f.Top.Size[1])
	for row := top; row <= bottom; row += max(bottom-top, 1) {
		for col := left; col <= right; col += max(right-left, 1) {
			if eye.Z >= float64(f.Top.At(col, row))+further {
				continue
			} else if sunk := f.heightAt(col, row, eye) - eye.Z; sunk <= tol {
				lift = max(lift, sunk+further)
			}
		}
	}
	return lift
}

// meet notes a passage through a cell.
func (f *Field) meet(t *Tracer, col, row int, top, enter, leave float64) {
	if f.Vertices != nil {
		f.meetTerrain(t, col, row, enter, leave)
		return
	}
	base := math.Inf(-1)
	if f.Base != nil {
		base = float64(f.Base.At(col, row))
	}
	if z, rise := t.From.Z, t.Heading.Z; rise != 0 {
		low, high := (base-z)/rise, (top-z)/rise
		enter, leave = max(enter, min(min(low, high), leave)), min(leave, max(low, high))
	} else if z < base {
		return
	}
	cell := row*f.Top.Size[0] + col
	if f.Base != nil {
		t.dim(cell, enter, leave, f.Extinction)
		return
	}
	// A line that rises out of the floor is past a top that lies in it, however it is rounded.
	if leave <= t.Clear || t.Heading.Z > 0 && top-t.From.Z <= (t.Enter+t.TieEpsilon)*t.Heading.Z {
		return
	}
	t.block(cell, enter, leave)
}

// Enclose gives the tracer a passage of no length if its line starts inside the columns: if it is
// in one both a tolerance before and a tolerance after.
func (f *Field) Enclose(t *Tracer) {
	cell := 0
	for _, distance := range [...]float64{-t.Tol, t.Tol} {
		at := t.From.Add(t.Heading.Times(distance))
		col, row := at.X/f.Side[0], -at.Y/f.Side[1]
		if !(col > 0 && col < float64(f.Top.Size[0]) && row > 0 && row < float64(f.Top.Size[1])) ||
			max(at.Z, t.From.Z+t.Tol) >= f.heightAt(int(col), int(row), at) {
			return
		}
		cell = int(row)*f.Top.Size[0] + int(col)
	}
	t.Passages = append(t.Passages, Passage{Cell: cell})
}
