package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// Relief is a lattice of eyes that has one in each cell of part of a height field, each at its own
// height. Their gazes all pass the same pattern of cells.
type Relief struct {
	*geom.Geometry
	columns, canopy *geom.Raster         // the canopy is nil unless it has the same cells
	field           *raster.Field        // the columns
	eyes            [2]*raster.HeightMap // by the axis that lines run along
	first           [2]int               // the cell of the first eye
	phase           [2]float64           // where in its cell each eye is, from 0 to 1
	lowest          []float32            // of the eyes in each band
}

// Leafy reports whether the relief's shadows have depths.
func (r *Relief) Leafy() bool { return r != nil && r.canopy != nil }

// NewRelief returns nil unless the lattice has the cells of the stock's one height field, and no
// wall cuts that or repeats it. The eyes are still to be placed.
func NewRelief(l *Lattice) *Relief {
	var columns []*geom.Raster
	for _, r := range l.Rasters {
		if r.Set.Shape == soa.Column {
			columns = append(columns, r)
		}
	}
	if len(columns) != 1 || repeats(l.Frame, 0) || repeats(l.Frame, 1) || l.Box.SlopeX != 0 || l.Box.SlopeY != 0 {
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
	r := &Relief{Geometry: l.Geometry, columns: columns[0], field: field}
	for _, other := range l.Rasters {
		if other.Set.Shape == soa.Canopy && other.Set.FirstRow == r.columns.Set.FirstRow && fits(other.Field) {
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

// Band is the number of rows that are placed together, so that both ways of holding them are
// written in whole cache lines.
const Band = 16

// Place sets a band of eyes from their heights in the world. NaN is an eye that does not matter.
func (r *Relief) Place(band int, height func(col, row int) float64) {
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
				if eyes[col] = float32(z); eyes[col] < lowest {
					lowest = eyes[col]
				}
			}
		}
	}
	r.eyes[0].Turn(r.eyes[1], first, end)
	r.lowest[band] = lowest
}

// A course is a direction as the lines of a relief have it. Gazes cross the lines at least as fast
// as they move along them.
type course struct {
	along       int     // the axis that the lines run along
	sign        int     // of the step from line to line
	slant, drop float64 // per line: the cells along, and the metric rise
	begun, at   float64 // how much of its own line a gaze has behind it; where along its cell it starts
	tie, reach  float64 // in lines
}

func (r *Relief) courseOf(d *Direction) (c course) {
	pace := frame.Triple{d.Heading.X / r.field.Side[0], -d.Heading.Y / r.field.Side[1]}
	if math.Abs(pace[0]) > math.Abs(pace[1]) {
		c.along = 1
	}
	perLength := max(math.Abs(pace[1-c.along]), 1e-20)
	c.sign, c.begun, c.at = 1, r.phase[1-c.along], r.phase[c.along]
	if pace[1-c.along] < 0 {
		c.sign, c.begun = -1, 1-c.begun
	}
	c.slant, c.drop = pace[c.along]/perLength, d.Heading.Z/perLength
	c.tie, c.reach = r.TieEpsilon*perLength, (d.Farther-r.TieEpsilon)*perLength
	return c
}
