package plausible

import (
	"cmp"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// Tolerance speaks up when the grid's tolerance is coarse beside the objects.
func (c Checks) Tolerance() {
	const coarse = 0.05
	size, tolerance, box := c.smallestUsualSize(), c.Grid.Tolerance(), c.Grid.Box()
	if tolerance <= coarse*size {
		return
	}
	level := max(box.X.Length(), box.Y.Length())
	cause := "a stray object lies far from the others, remove it or give --box"
	if box.Z.Length() > level && len(c.Scene.HeightFields) > 0 {
		cause = "a cell holds a no-data value that its file does not state, state it"
	}
	c.warnf("the tolerance is %.3g, so gazes may pass through objects of size %.3g; the box is %.6g long: if %s, or else set --tolerance",
		tolerance, size, max(level, box.Z.Length()), cause)
}

// smallestUsualSize returns the least of the shapes' median sizes, or +Inf.
func (c Checks) smallestUsualSize() float64 {
	s, least := c.Scene, math.Inf(1)
	take := func(n int, size func(row int) float64) {
		if usual := medianOf(n, size); usual > 0 {
			least = min(least, usual)
		}
	}
	take(s.Triangles.Len(), c.longestEdge)
	take(s.Discs.Len(), func(row int) float64 { return 2 * s.Discs.Radius[row] })
	take(s.Ellipsoids.Len(), func(row int) float64 { r := s.Ellipsoids.Radii.At(row); return 2 * max(r.X, r.Y, r.Z) })
	take(s.Cones.Len(), func(row int) float64 {
		return max(distance(s.Cones.Base.At(row), s.Cones.Tip.At(row)), 2*s.Cones.BaseRadius[row], 2*s.Cones.TipRadius[row])
	})
	take(s.Crowns.Len(), func(row int) float64 { r := s.Crowns.At(row); return max(r.North+r.South, r.East+r.West) })
	take(len(s.HeightFields), func(i int) float64 { return min(s.HeightFields[i].CellX, s.HeightFields[i].CellY) })
	take(len(s.VoxelBlocks), func(i int) float64 { cell := s.VoxelBlocks[i].Cell; return min(cell.X, cell.Y, cell.Z) })
	take(s.Capsules.Len(), func(row int) float64 { return 2 * s.Capsules.Radius[row] })
	take(s.Boxes.Len(), func(row int) float64 { size := s.Boxes.Size.At(row); return max(size.X, size.Y, size.Z) })
	take(len(s.SolidVoxels), func(i int) float64 { return s.SolidVoxels[i].Cell.X })
	take(s.Placings.Len(), func(row int) float64 {
		prototype, _, _ := s.Placed(row)
		size := Checks{Scene: prototype}.smallestUsualSize()
		if row < len(s.Placings.Scale) {
			size *= cmp.Or(s.Placings.Scale[row], 1)
		}
		return size
	})
	return least
}

func medianOf(n int, value func(row int) float64) float64 {
	var values []float64
	for row := range sample(n) {
		values = append(values, value(row))
	}
	return median(values)
}

func distance(a, b soa.Vec) float64 { return math.Hypot(math.Hypot(a.X-b.X, a.Y-b.Y), a.Z-b.Z) }

func (c Checks) longestEdge(row int) float64 {
	t := &c.Scene.Triangles
	return max(distance(t.A.At(row), t.B.At(row)), distance(t.B.At(row), t.C.At(row)), distance(t.C.At(row), t.A.At(row)))
}

// precision speaks up for a mesh that was saved in float32 far from the origin. Round numbers are float32
// too, but only rounded ones use its last bit.
func (c Checks) precision() {
	corners, step := &c.Scene.Triangles.A, 0.0
	for _, column := range [][]float64{corners.X, corners.Y} {
		var lastBit faultCount
		for row := range sample(len(column)) {
			single := float32(math.Abs(column[row]))
			if float64(single) != math.Abs(column[row]) {
				return
			}
			lastBit.add(math.Float32bits(single)&1 == 1)
			step = max(step, float64(math.Nextafter32(single, math.MaxFloat32)-single))
		}
		if !lastBit.over(0.1) {
			return
		}
	}
	if edge := medianOf(corners.Len(), c.longestEdge); step > edge/100 {
		c.warnf("the mesh was saved in float32, which rounds its coordinates to %.2g, and its edges are about %.2g long; "+
			"move it to the origin before saving it, or save it in double precision", step, edge)
	}
}

// Sensors speaks up when eyes lie just behind a surface that they were meant to be on.
func (c Checks) Sensors(eyes *traverse.Eyes) {
	const rounding = 0.01 // metres
	var behind faultCount
	var gaps []float64
	for row := range sample(eyes.At.Len()) {
		gaze := traverse.Gaze{From: eyes.At.At(row), Dir: soa.Vec{Z: 1}, Range: min(rounding/c.Scene.LengthUnit, 1000*c.Grid.Tolerance())}
		if eyes.Normal.Len() > 0 {
			gaze.Dir = eyes.Normal.At(row)
		}
		end := c.Grid.Walk(gaze, func(hit traverse.Hit) bool { return hit.Shape != soa.Triangle && hit.Shape != soa.Disc })
		if behind.add(end.Reason == traverse.Blocked); end.Reason == traverse.Blocked {
			gaps = append(gaps, end.Distance)
		}
	}
	if behind.over(0.1) {
		c.warnf("%s of the eyes lie just behind a surface, by up to %.2g, and are shaded by it; if they are meant to be on it, give --tolerance %.1g",
			behind.percent(), slices.Max(gaps), 2*slices.Max(gaps))
	}
}

// Faces speaks up when most triangles lie on others, as in a two-sided export.
func (c Checks) Faces() {
	t, standOff := &c.Scene.Triangles, 4*c.Grid.Tolerance()
	var doubled faultCount
	for row := range sample(t.Len()) {
		a := t.A.At(row)
		u, v := offset(t.B.At(row), a, -1), offset(t.C.At(row), a, -1)
		normal := soa.Vec{X: u.Y*v.Z - u.Z*v.Y, Y: u.Z*v.X - u.X*v.Z, Z: u.X*v.Y - u.Y*v.X}
		inner, met := offset(offset(a, u, 0.21), v, 0.46), map[int]bool{}
		gaze := traverse.Gaze{From: offset(inner, normal, -standOff/distance(normal, soa.Vec{})), Dir: normal, Range: 2 * standOff}
		c.Grid.Walk(gaze, func(hit traverse.Hit) bool {
			if hit.Shape == soa.Triangle {
				met[hit.Index] = true
			}
			return len(met) < 2
		})
		doubled.add(len(met) > 1)
	}
	if doubled.over(0.5) {
		c.warnf("%s of the triangles lie on others, so their area counts twice; faces are two-sided, so export each once", doubled.percent())
	}
}
