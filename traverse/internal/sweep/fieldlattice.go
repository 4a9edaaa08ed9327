package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// FieldLattice is a lattice that has an eye in each cell of part of a height field, or in every few, each
// at its own height. The gazes of one direction all cross the same pattern of cells.
type FieldLattice struct {
	*geom.Geometry
	ground, canopy *geom.Raster         // the canopy is nil unless it has the same cells
	field          *raster.Field        // the ground's
	offset         frame.Vec            // of the first eye from its site
	eyes           [2]*raster.HeightMap // their heights, by rows and by columns; each has a place for every cell
	stride         int                  // the cells from eye to eye
	first          [2]int               // the cell of the first eye
	phase          [2]float64           // where in its cell each eye is, from 0 to 1
	lowest         []float32            // the lowest eye of each band
}

// HasCanopy reports whether the shadows on the lattice have optical depths. It may be nil.
func (r *FieldLattice) HasCanopy() bool { return r != nil && r.canopy != nil }

// NewFieldLattice returns nil unless the lattice has the cells of some terrain, or of the only field of
// columns, and no wall cuts or repeats that. The eyes are still to be placed.
func NewFieldLattice(l *Lattice) *FieldLattice {
	if l.Tilings[0].Repeats || l.Tilings[1].Repeats || l.Box.SlopeX != 0 || l.Box.SlopeY != 0 {
		return nil
	}
	var fields []*geom.Raster
	for _, r := range l.Mosaic() {
		switch r.Set.Shape {
		case soa.Column:
			fields = append(fields, r)
		case soa.Terrain:
			if lattice := l.onCellsOf(r); lattice != nil {
				return lattice
			}
		}
	}
	if len(fields) != 1 {
		return nil
	}
	return l.onCellsOf(fields[0])
}

func (l *Lattice) onCellsOf(ground *geom.Raster) *FieldLattice {
	const longestStride = 8 // beyond it, a RasterBeam is quicker
	field, site := ground.Field, ground.Site
	stride := math.Round(math.Abs(l.Step[0]) * l.Frame.Size[0] / field.Side[0])
	if !l.holds(ground) || !(stride >= 1 && stride <= longestStride) {
		return nil
	}
	r := &FieldLattice{Geometry: l.Geometry, ground: ground, field: field, stride: int(stride), offset: l.ToMetric(l.Origin.Vec().Sub(site))}
	for _, other := range l.Mosaic() {
		if f := other.Field; other.Set.Shape == soa.Canopy && !r.smooth() && other.Site == site && f.Side == field.Side && f.Top.Size == field.Top.Size && l.holds(other) {
			r.canopy = other
		}
	}
	cells := [2]int{(l.Size[0]-1)*r.stride + 1, (l.Size[1]-1)*r.stride + 1}
	for a, at := range [2]float64{r.offset.X / field.Side[0], -r.offset.Y / field.Side[1]} {
		drift := math.Abs(float64(math.Abs(l.Step[a])*l.Frame.Size[a])-float64(stride*field.Side[a])) * float64(l.Size[a])
		if at < 0 || at+float64(cells[a]-1) > float64(field.Top.Size[a]) || drift > l.TieEpsilon {
			return nil
		} else if r.smooth() {
			at += 0.5
		} else if math.Abs(at-math.Round(at))*field.Side[a] < 2*l.Tol {
			return nil
		}
		r.first[a], r.phase[a] = int(at), at-math.Floor(at)
	}
	r.eyes = [2]*raster.HeightMap{raster.NewHeightMap(cells[0], l.Size[1]), raster.NewHeightMap(cells[1], l.Size[0])}
	for _, eyes := range r.eyes {
		for line := 0; line < eyes.Size[1] && r.stride > 1; line++ {
			columns.Fill(eyes.Row(line), noEye)
		}
	}
	r.lowest = make([]float32, (l.Size[1]+Band-1)/Band)
	return r
}

// holds reports whether no side and no ceiling cuts a height field.
func (l *Lattice) holds(r *geom.Raster) bool {
	low, high := r.Bounds()
	low.Z = high.Z
	overhang := r.Site.Add(l.ToUnits(low)).Times(-1).Max(r.Site.Add(l.ToUnits(high))).Sub(l.Half.Vec())
	return overhang.Mul(l.Frame.Size.Vec()).Most() <= l.Tol
}

// smooth reports whether the ground is terrain. The lattice's cells are then its patches.
func (r *FieldLattice) smooth() bool { return r.field.Vertices != nil }

// noEye is lit at once, so it holds up no neighbour.
const noEye = 1e18

// Band is the number of rows that are placed together, so that their transpose is written in whole
// cache lines.
const Band = 16

// Place sets a band of eyes from their heights in the world. NaN is an eye that does not matter.
func (r *FieldLattice) Place(band int, height func(col, row int) float64) {
	first, end := band*Band, min((band+1)*Band, r.eyes[0].Size[1])
	lowest := float32(math.MaxFloat32)
	for row := first; row < end; row++ {
		eyes := r.eyes[0].Row(row)
		for col := range r.eyes[1].Size[1] {
			eye := float32(noEye)
			if z := float64((height(col, row) - r.Box.Z.Min) * r.Metric); math.Abs(z) < farthest {
				if r.smooth() {
					z = r.liftOffTerrain(col, row, z)
				} else if top := float64(r.field.Top.At(r.first[0]+col*r.stride, r.first[1]+row*r.stride)); z < top && top-z <= r.Tol {
					z = top // it is on its column
				}
				if eye = float32(z); eye < lowest {
					lowest = eye
				}
			}
			eyes[col*r.stride] = eye
		}
	}
	for col := range r.eyes[1].Size[1] {
		into, from := r.eyes[1].Row(col), r.eyes[0].Heights[r.eyes[0].Index(col*r.stride, first):]
		for row := first; row < end; row++ {
			into[row*r.stride] = from[(row-first)*r.eyes[0].Pitch]
		}
	}
	r.lowest[band] = lowest
}

// liftOffTerrain lifts an eye as a walk does, and by more than float32 can lose of its clearance.
func (r *FieldLattice) liftOffTerrain(col, row int, z float64) float64 {
	side := r.field.Side
	eye := frame.V(r.offset.X+float64(float64(col*r.stride)*side[0]), r.offset.Y-float64(float64(row*r.stride)*side[1]), z)
	return z + r.field.Lift(eye, r.Tol) + float64(0x1p-22*math.Abs(float64(r.field.Highest)))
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
