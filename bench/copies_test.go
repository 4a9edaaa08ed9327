package bench_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// motion scales each axis, by the same amount but for the sign, and then shifts.
type motion struct{ scale, shift vec.V }

func shiftBy(shift vec.V) motion { return motion{vec.New(1, 1, 1), shift} }

func (m motion) turn(v soa.Vec) vec.V   { return vec.New(v.X*m.scale.X, v.Y*m.scale.Y, v.Z*m.scale.Z) }
func (m motion) move(p soa.Vec) soa.Vec { return m.turn(p).Plus(m.shift).Vec() }

func (m motion) moveBox(box boundary.Box) boundary.Box {
	low, high := m.move(xyz(box.X.Min, box.Y.Min, box.Z.Min)), m.move(xyz(box.X.Max, box.Y.Max, box.Z.Max))
	box.X.Min, box.Y.Min, box.Z.Min, box.X.Max, box.Y.Max, box.Z.Max = low.X, low.Y, low.Z, high.X, high.Y, high.Z
	return box
}

// addCopy appends a moved copy of every object. Crowns cannot be turned upside down.
func (m motion) addCopy(to, from *soa.Scene) *soa.Scene {
	k := math.Abs(m.scale.X)
	copyMatter := func(to, from *soa.Matter, toRow, row int) {
		if row < len(from.Transmit) {
			to.SetTransmit(toRow, from.Transmit[row])
		}
		if row < len(from.LAD) && from.LAD[row] > 0 {
			to.SetLAD(toRow, from.LAD[row]/k)
		}
		if row < len(from.Layers) {
			to.SetLayers(toRow, from.Layers[row])
		}
	}
	for s, i := &from.Triangles, 0; i < s.Len(); i++ {
		row := to.Triangles.Add(m.move(s.A.At(i)), m.move(s.B.At(i)), m.move(s.C.At(i)))
		copyMatter(&to.Triangles.Matter, &s.Matter, row, i)
	}
	for s, i := &from.Discs, 0; i < s.Len(); i++ {
		row := to.Discs.Add(m.move(s.Centre.At(i)), m.turn(s.Normal.At(i)).Vec(), k*s.Radius[i])
		copyMatter(&to.Discs.Matter, &s.Matter, row, i)
	}
	for s, i := &from.Ellipsoids, 0; i < s.Len(); i++ {
		row := to.Ellipsoids.Add(m.move(s.Centre.At(i)), vec.V(s.Radii.At(i)).Times(k).Vec())
		copyMatter(&to.Ellipsoids.Matter, &s.Matter, row, i)
	}
	for s, i := &from.Cones, 0; i < s.Len(); i++ {
		row := to.Cones.Add(m.move(s.Base.At(i)), m.move(s.Tip.At(i)), k*s.BaseRadius[i], k*s.TipRadius[i])
		copyMatter(&to.Cones.Matter, &s.Matter, row, i)
	}
	for s, i := &from.Crowns, 0; i < s.Len(); i++ {
		copyMatter(&to.Crowns.Matter, &s.Matter, to.Crowns.Add(m.moveCrown(s.At(i))), i)
	}
	return to
}

func (m motion) moveCrown(c soa.CrownRow) soa.CrownRow {
	k, stem := m.scale.Z, m.move(xyz(c.X, c.Y, 0))
	c.X, c.Y, c.Base, c.Widest, c.Top = stem.X, stem.Y, stem.Z+k*c.Base, stem.Z+k*c.Widest, stem.Z+k*c.Top
	c.North, c.East, c.South, c.West = k*c.North, k*c.East, k*c.South, k*c.West
	if m.scale.X < 0 {
		c.East, c.West = c.West, c.East
	}
	if m.scale.Y < 0 {
		c.North, c.South = c.South, c.North
	}
	return c
}

// image returns the scale and shift of the nth copy along one axis.
func image(axis boundary.Axis, n int) (scale, shift float64) {
	shift = float64(n) * axis.Length()
	if axis.Kind == mirror && n%2 != 0 {
		return -1, axis.Min + axis.Max + shift
	}
	return 1, shift
}

// unrolled is the world of a box written out, nx and ny copies to each side, within absorptive walls.
func unrolled(scene *soa.Scene, box boundary.Box, nx, ny int) (*soa.Scene, boundary.Box) {
	copies := new(soa.Scene)
	for i := -nx; i <= nx; i++ {
		for j := -ny; j <= ny; j++ {
			m := shiftBy(vec.V{})
			m.scale.X, m.shift.X = image(box.X, i)
			m.scale.Y, m.shift.Y = image(box.Y, j)
			m.shift.Z = m.shift.X*box.SlopeX + m.shift.Y*box.SlopeY
			m.addCopy(copies, scene)
		}
	}
	x, y := float64(nx)*box.X.Length(), float64(ny)*box.Y.Length()
	floor := box.Floor(box.X.Min-x, box.Y.Min-y)
	box.X, box.Y = boundary.Absorptive(box.X.Min-x, box.X.Max+x), boundary.Absorptive(box.Y.Min-y, box.Y.Max+y)
	box.Z = boundary.Absorptive(floor, floor+box.Z.Length())
	return copies, box
}

// pathAnswer leaves out the places, and takes indices modulo the size of one copy.
func pathAnswer(grid *traverse.Grid, gaze traverse.Gaze, each int) answer {
	hits, end := allHits(grid, gaze)
	for i := range hits {
		hits[i].Index, hits[i].At = hits[i].Index%each, soa.Vec{}
	}
	// Ties go by index, which has just changed.
	slices.SortStableFunc(hits, func(a, b traverse.Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Shape, b.Shape), cmp.Compare(a.Index, b.Index))
	})
	end.At, end.Dir = soa.Vec{}, soa.Vec{}
	return walkAnswer(hits, end)
}

func TestWallsEqualExplicitCopies(t *testing.T) {
	const each = 4
	for i, w := range []walls{{wrap, wrap}, {mirror, mirror}, {wrap, mirror}, {mirror, wrap}} {
		for name, copies := range map[string][2]int{"all round": {4, 4}, "120 crossings": {122, 2}} {
			t.Run(w.String()+" "+name, func(t *testing.T) {
				t.Parallel()
				d := seeded(uint64(i))
				box := d.sloped(d.box(w))
				objects := clutter{each: each, radius: 0.8, margin: -0.3} // clear of the mirrors, which would cut them
				if w == (walls{wrap, wrap}) {
					objects = clutter{each: each, radius: 2}
				}
				scene := d.scene(box, objects)
				wideScene, wideBox := unrolled(scene, box, copies[0], copies[1])
				walled, wide := build(t, scene, box, traverse.Options{}), build(t, wideScene, wideBox, traverse.Options{})
				paths := newOracle(t, longestSide(wideBox), walkPrecision, func(g traverse.Gaze) answer { return pathAnswer(wide, g, each) })
				for range 200 {
					x := float64(copies[0]-2) * box.X.Length() * math.Copysign(1, d.between(-1, 1))
					y := float64(copies[1]-1) * box.Y.Length() * d.between(-1, 1)
					path := vec.New(x, y, x*box.SlopeX+y*box.SlopeY+d.between(-2, 2))
					// The wide box has a wider tolerance, which Near keeps out of play.
					gaze := traverse.Gaze{From: d.point(box, -0.2).Vec(), Dir: path.Vec(), Near: 3, Range: path.Length()}
					paths.check(gaze, map[string]answer{"walled": pathAnswer(walled, gaze, each)})
				}
			})
		}
	}
}
