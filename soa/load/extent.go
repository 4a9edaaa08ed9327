package load

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// span is a stretch of an axis.
type span struct{ low, high float64 }

func (s span) length() float64 { return s.high - s.low }

func (s *span) take(centre, reach float64) {
	if low, high := centre-reach, centre+reach; !(low > s.low && high < s.high) { // which is seldom so
		s.low, s.high = min(s.low, low), max(s.high, high)
	}
}

// ruler measures points along x, along y, or above a sloping plane.
type ruler struct{ origin, along soa.Vec }

func (r ruler) at(p soa.Vec) float64 {
	return dot(r.along, soa.Vec{X: p.X - r.origin.X, Y: p.Y - r.origin.Y, Z: p.Z - r.origin.Z})
}

// rim returns how far a circle of radius 1 about an axis reaches from its centre.
func (r ruler) rim(axis soa.Vec) float64 {
	longest := max(math.Abs(axis.X), math.Abs(axis.Y), math.Abs(axis.Z))
	if longest == 0 {
		return 0
	}
	a, n := r.along, soa.Vec{X: axis.X / longest, Y: axis.Y / longest, Z: axis.Z / longest}
	cross := soa.Vec{
		X: float64(a.Y*n.Z) - float64(a.Z*n.Y),
		Y: float64(a.Z*n.X) - float64(a.X*n.Z),
		Z: float64(a.X*n.Y) - float64(a.Y*n.X),
	}
	return math.Sqrt(dot(cross, cross) / dot(n, n))
}

// dot forbids a fused multiply-add, so that every processor fits the same box.
func dot(a, b soa.Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// measure returns the stretch of a ruler that the objects and the eyes cover, or zero for none.
func (b *builder) measure(r ruler) span {
	s := span{math.Inf(1), math.Inf(-1)}
	for _, points := range []*soa.Vecs{&b.Triangles.A, &b.Triangles.B, &b.Triangles.C, &b.Plot.Eyes} {
		for row := range points.Len() {
			s.take(r.at(points.At(row)), 0)
		}
	}
	for row, radius := range b.Discs.Radius {
		s.take(r.at(b.Discs.Centre.At(row)), float64(radius*r.rim(b.Discs.Normal.At(row))))
	}
	for row := range b.Ellipsoids.Len() {
		e := b.Ellipsoids.Radii.At(row)
		reach := soa.Vec{X: e.X * r.along.X, Y: e.Y * r.along.Y, Z: e.Z * r.along.Z}
		s.take(r.at(b.Ellipsoids.Centre.At(row)), math.Sqrt(dot(reach, reach)))
	}
	for row, radius := range b.Capsules.Radius {
		reach := float64(radius * math.Sqrt(dot(r.along, r.along)))
		s.take(r.at(b.Capsules.A.At(row)), reach)
		s.take(r.at(b.Capsules.B.At(row)), reach)
	}
	for row, rotation := range b.Boxes.Rotation {
		x, y, z := rotation.Axes()
		s.take(r.at(b.Boxes.Centre.At(row)), dot(b.Boxes.Size.At(row), soa.Vec{X: math.Abs(dot(r.along, x)), Y: math.Abs(dot(r.along, y)), Z: math.Abs(dot(r.along, z))})/2)
	}
	for row := range b.trees {
		b.measureTree(&s, r, row)
	}
	for row, isTrunk := range b.trunks() {
		if isTrunk && r.along.Z != 0 && !b.isPrototype {
			continue
		}
		base, tip := b.Cones.Base.At(row), b.Cones.Tip.At(row)
		rim := r.rim(soa.Vec{X: tip.X - base.X, Y: tip.Y - base.Y, Z: tip.Z - base.Z})
		s.take(r.at(base), float64(b.Cones.BaseRadius[row]*rim))
		s.take(r.at(tip), float64(b.Cones.TipRadius[row]*rim))
	}
	b.measureRasters(&s, r)
	b.measurePlacings(&s, r)
	if s.low > s.high {
		return span{}
	}
	return s
}

// trunks says of each cone whether it is a tree's.
func (b *builder) trunks() []bool {
	trunks := make([]bool, b.Cones.Len())
	for _, t := range b.trees {
		if t.trunk >= 0 {
			trunks[t.trunk] = true
		}
	}
	return trunks
}

// measureTree stops at the foot: what dips below it on a slope is in the ground.
func (b *builder) measureTree(s *span, r ruler, row int) {
	c := b.Crowns.At(row)
	if b.isPrototype { // which may be measured along any line
		rim := float64(max(c.North, c.East, c.South, c.West) * r.rim(soa.Vec{Z: 1}))
		s.take(r.at(soa.Vec{X: c.X, Y: c.Y, Z: b.trees[row].foot}), 0)
		s.take(r.at(soa.Vec{X: c.X, Y: c.Y, Z: c.Base}), rim)
		s.take(r.at(soa.Vec{X: c.X, Y: c.Y, Z: c.Top}), rim)
		return
	}
	if r.along.Z == 0 {
		s.take(r.at(soa.Vec{X: c.X - c.West, Y: c.Y - c.South}), 0)
		s.take(r.at(soa.Vec{X: c.X + c.East, Y: c.Y + c.North}), 0)
		return
	}
	s.take(r.at(soa.Vec{X: c.X, Y: c.Y, Z: b.trees[row].foot}), 0)
	downhill := float64(max(c.North, c.East, c.South, c.West) * r.rim(soa.Vec{Z: 1}))
	s.take(r.at(soa.Vec{X: c.X, Y: c.Y, Z: c.Top})+downhill, 0)
}

func (b *builder) measureRasters(s *span, r ruler) {
	for _, v := range b.VoxelBlocks {
		high := farCorner(v.Low, v.Cell, v.NX, v.NY, v.NZ)
		if len(v.Lift) > 0 {
			v.Low.Z, high.Z = v.Low.Z+slices.Min(v.Lift), high.Z+slices.Max(v.Lift)
		}
		s.takeBox(r, v.Low, high)
	}
	for _, v := range b.SolidVoxels {
		s.takeBox(r, v.Low, farCorner(v.Low, v.Cell, v.NX, v.NY, v.NZ))
	}
	for i := range b.HeightFields {
		f := &b.HeightFields[i]
		if r.along.Z != 0 {
			b.measureHeights(s, r, f)
		} else if f.HasTop() { // crowns are only where a surface is
			s.takeBox(r, soa.Vec{X: f.West, Y: f.South()}, soa.Vec{X: f.East(), Y: f.North})
		}
	}
}

func farCorner(low, cell soa.Vec, nx, ny, nz int) soa.Vec {
	return soa.Vec{X: low.X + float64(float64(nx)*cell.X), Y: low.Y + float64(float64(ny)*cell.Y), Z: low.Z + float64(float64(nz)*cell.Z)}
}

func (s *span) takeBox(r ruler, low, high soa.Vec) {
	for _, x := range []float64{low.X, high.X} {
		for _, y := range []float64{low.Y, high.Y} {
			s.take(r.at(soa.Vec{X: x, Y: y, Z: low.Z}), 0)
			s.take(r.at(soa.Vec{X: x, Y: y, Z: high.Z}), 0)
		}
	}
}

// measureHeights leaves the side of a cell below and above, so that the lowest column has a body
// and eyes over the highest are inside.
func (b *builder) measureHeights(s *span, r ruler, f *soa.HeightField) {
	heights := span{math.Inf(1), math.Inf(-1)}
	take := func(col, row int, z float64) {
		if isNumber(z) {
			heights.take(r.at(soa.Vec{X: f.West + float64((float64(col)+0.5)*f.CellX), Y: f.North - float64((float64(row)+0.5)*f.CellY), Z: z}), 0)
		}
	}
	for row := range f.Rows {
		for col := range f.Cols {
			if take(col, row, f.TopOf(row*f.Cols+col)); f.CrownTop != nil {
				take(col, row, f.CrownTop[row*f.Cols+col])
			}
		}
	}
	for row := -1; f.Smooth && row <= f.Rows; row++ { // terrain carries its slopes on, beyond the outer centres
		for col := -1; col <= f.Cols; col++ {
			take(col, row, f.Vertex(col, row))
		}
	}
	if heights.low > heights.high { // a window without data
		return
	}
	margin := max(f.CellX, f.CellY) + dot(soa.Vec{X: math.Abs(r.along.X), Y: math.Abs(r.along.Y)}, soa.Vec{X: f.CellX, Y: f.CellY})/2
	s.low, s.high = min(s.low, heights.low-margin), max(s.high, heights.high+margin+b.Plot.Headroom)
}
