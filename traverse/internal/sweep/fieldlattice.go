package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// FieldLattice is a lattice that has an eye in each cell of part of a height field, each at its own
// height. The gazes of one direction all cross the same pattern of cells.
type FieldLattice struct {
	*geom.Geometry
	columns, canopy *geom.Raster         // the canopy is nil unless it has the same cells
	field           *raster.Field        // the columns
	eyes            [2]*raster.HeightMap // their heights, stored by rows and by columns
	first           [2]int               // the cell of the first eye
	phase           [2]float64           // where in its cell each eye is, from 0 to 1
	lowest          []float32            // the lowest eye of each band
}

// HasCanopy reports whether the shadows on the lattice have optical depths. It may be nil.
func (r *FieldLattice) HasCanopy() bool { return r != nil && r.canopy != nil }

// NewFieldLattice returns nil unless the lattice has the cells of the only field of columns, and no wall
// cuts or repeats that. The eyes are still to be placed.
func NewFieldLattice(l *Lattice) *FieldLattice {
	if l.Tilings[0].Repeats || l.Tilings[1].Repeats || l.Box.SlopeX != 0 || l.Box.SlopeY != 0 {
		return nil
	}
	var columns []*geom.Raster
	for _, r := range l.Mosaic() {
		if r.Set.Shape == soa.Column {
			columns = append(columns, r)
		}
	}
	if len(columns) != 1 {
		return nil
	}
	field, site := columns[0].Field, columns[0].Site
	fits := func(f *raster.Field) bool {
		low, high := f.Bounds()
		low.Z = high.Z
		overhang := site.Add(l.ToUnits(low)).Times(-1).Max(site.Add(l.ToUnits(high))).Sub(l.Half.Vec())
		return overhang.Mul(l.Frame.Size.Vec()).Most() <= l.Tol
	}
	if !fits(field) {
		return nil
	}
	r := &FieldLattice{Geometry: l.Geometry, columns: columns[0], field: field}
	for _, other := range l.Mosaic() {
		if other.Set.Shape == soa.Canopy && other.Site == site && other.Field.Side == field.Side && other.Field.Top.Size == field.Top.Size && fits(other.Field) {
			r.canopy = other
		}
	}
	offset := l.ToMetric(l.Origin.Vec().Sub(site))
	for a, at := range [2]float64{offset.X / field.Side[0], -offset.Y / field.Side[1]} {
		drift := math.Abs(math.Abs(l.Step[a])*l.Frame.Size[a]-field.Side[a]) * float64(l.Size[a])
		r.first[a], r.phase[a] = int(at), at-math.Floor(at)
		if at < 0 || at+float64(l.Size[a]-1) > float64(field.Top.Size[a]) || drift > l.TieEpsilon ||
			min(r.phase[a], 1-r.phase[a])*field.Side[a] < 2*l.Tol {
			return nil
		}
	}
	r.eyes = [2]*raster.HeightMap{raster.NewHeightMap(l.Size[0], l.Size[1]), raster.NewHeightMap(l.Size[1], l.Size[0])}
	r.lowest = make([]float32, (l.Size[1]+Band-1)/Band)
	return r
}

// Band is the number of rows that are placed together, so that their transpose is written in whole
// cache lines.
const Band = 16

// Place sets a band of eyes from their heights in the world. NaN is an eye that does not matter.
func (r *FieldLattice) Place(band int, height func(col, row int) float64) {
	first, end := band*Band, min((band+1)*Band, r.eyes[0].Size[1])
	lowest := float32(math.MaxFloat32)
	for row := first; row < end; row++ {
		eyes, tops := r.eyes[0].Row(row), r.field.Top.Row(r.first[1] + row)[r.first[0]:]
		for col := range eyes {
			eyes[col] = math.MaxFloat32 // lit at once, so it holds up no neighbour
			if z := (height(col, row) - r.Box.Z.Min) * r.Metric; math.Abs(z) < farthest {
				if top := float64(tops[col]); z < top && top-z <= r.Tol { // it is on its column
					z = top
				}
				eyes[col] = float32(z)
				if eyes[col] < lowest {
					lowest = eyes[col]
				}
			}
		}
	}
	r.eyes[0].Turn(r.eyes[1], first, end)
	r.lowest[band] = lowest
}

// fieldDirection is a direction in terms of a field's lines, which are its rows or its columns: whichever
// the gazes cross at least as fast as they move along them.
type fieldDirection struct {
	along       int     // the axis that the lines run along
	sign        int     // of the step from line to line
	slant, drop float64 // per line: the cells along, and the metric rise
	begun, at   float64 // where in its cell a gaze starts, from 0 to 1: across the line, and along it
	tie         float64 // the frame's TieEpsilon, in lines
	reach       float64 // the range, in lines
}

func (r *FieldLattice) directionOf(d *Direction) (c fieldDirection) {
	pace := frame.Triple{d.Heading.X / r.field.Side[0], -d.Heading.Y / r.field.Side[1]}
	if math.Abs(pace[0]) > math.Abs(pace[1]) {
		c.along = 1
	}
	perLength := max(math.Abs(pace[1-c.along]), 1e-20)
	c.sign = 1
	c.begun = r.phase[1-c.along]
	c.at = r.phase[c.along]
	if pace[1-c.along] < 0 {
		c.sign, c.begun = -1, 1-c.begun
	}
	c.slant, c.drop = pace[c.along]/perLength, d.Heading.Z/perLength
	c.tie, c.reach = r.TieEpsilon*perLength, (d.Range-r.TieEpsilon)*perLength
	return c
}
