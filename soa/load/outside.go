package load

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// walls is a set of a box's six walls.
type walls uint8

// wallsBefore returns the walls that cut off all within some reach of a point. On a slope the reach
// is generous.
func wallsBefore(box *boundary.Box, p soa.Vec, reach float64) (beyond walls) {
	at := [3]float64{p.X, p.Y, p.Z - box.Floor(p.X, p.Y) + box.Z.Min}
	for i, axis := range [3]*boundary.Axis{&box.X, &box.Y, &box.Z} {
		epsilon := reach + 1e-6*axis.Length()
		if i == 2 {
			epsilon += reach * (max(box.SlopeX, -box.SlopeX) + max(box.SlopeY, -box.SlopeY))
		}
		switch {
		case axis.Kind == boundary.Wrap:
		case at[i] < axis.Min-epsilon:
			beyond |= 1 << i
		case at[i] > axis.Max+epsilon:
			beyond |= 8 << i
		}
	}
	return beyond
}

// warnOfObjectsOutside counts what lies wholly beyond a wall of a box that was given. Trees are counted by their stems.
func (b *builder) warnOfObjectsOutside() {
	if len(b.Plot.Bounds) == 0 {
		return
	}
	count := func(name string, total int, beyond func(row int) walls) {
		outside := 0
		for row := range total {
			if beyond(row) != 0 {
				outside++
			}
		}
		if outside > 0 {
			b.warnf("%d of %d %s lie outside the box, and cast no shade", outside, total, name)
		}
	}
	before := func(points *soa.Vecs, row int, reach float64) walls {
		return wallsBefore(&b.Box, points.At(row), reach)
	}
	const sides = 0b011011
	aside := func(west, south, east, north float64) walls {
		return sides & wallsBefore(&b.Box, soa.Vec{X: west, Y: south}, 0) & wallsBefore(&b.Box, soa.Vec{X: east, Y: north}, 0)
	}
	t, d, e, c := &b.Triangles, &b.Discs, &b.Ellipsoids, &b.Cones
	trunks := b.trunks()
	count("triangles", t.Len(), func(row int) walls { return before(&t.A, row, 0) & before(&t.B, row, 0) & before(&t.C, row, 0) })
	count("discs", d.Len(), func(row int) walls { return before(&d.Centre, row, d.Radius[row]) })
	count("ellipsoids", e.Len(), func(row int) walls {
		return before(&e.Centre, row, max(e.Radii.X[row], e.Radii.Y[row], e.Radii.Z[row]))
	})
	count("cones", c.Len(), func(row int) walls {
		if trunks[row] {
			return 0
		}
		return before(&c.Base, row, c.BaseRadius[row]) & before(&c.Tip, row, c.TipRadius[row])
	})
	count("capsules", b.Capsules.Len(), func(row int) walls {
		return before(&b.Capsules.A, row, b.Capsules.Radius[row]) & before(&b.Capsules.B, row, b.Capsules.Radius[row])
	})
	count("boxes", b.Boxes.Len(), func(row int) walls {
		size := b.Boxes.Size.At(row)
		return before(&b.Boxes.Centre, row, math.Sqrt(dot(size, size))/2)
	})
	count("placings", b.Placings.Len(), func(row int) walls {
		centre, radius := b.placedBall(row)
		return wallsBefore(&b.Box, centre, radius)
	})
	count("tables of blocks", len(b.SolidVoxels), func(i int) walls {
		v := &b.SolidVoxels[i]
		high := farCorner(v.Low, v.Cell, v.NX, v.NY, v.NZ)
		return aside(v.Low.X, v.Low.Y, high.X, high.Y)
	})
	count("surfaces", len(b.surfaces), func(i int) walls {
		r := b.surfaces[i]
		if r.Narrowed() {
			return 0
		}
		return aside(r.West, r.South(), r.East(), r.North)
	})
	count("blocks of voxels", len(b.VoxelBlocks), func(i int) walls {
		v := &b.VoxelBlocks[i]
		return aside(v.Low.X, v.Low.Y, v.Low.X+float64(v.NX)*v.Cell.X, v.Low.Y+float64(v.NY)*v.Cell.Y)
	})
}

func (b *builder) warnOfTreesOutside() {
	outside, tall := 0, 0
	for row := range b.trees {
		x, y := b.Crowns.X[row], b.Crowns.Y[row]
		if x < b.Box.X.Min || x > b.Box.X.Max || y < b.Box.Y.Min || y > b.Box.Y.Max {
			outside++
		}
		if len(b.Plot.Bounds) == 6 && b.Crowns.Top[row]-b.Box.Floor(x, y) > b.Box.Z.Length()*(1+1e-9) {
			tall++
		}
	}
	if outside > 0 {
		b.warnf("%d of %d trees stand outside the box: periodic walls wrap them in, and others cut them off", outside, len(b.trees))
	}
	if tall > 0 {
		b.warnf("%d of %d trees reach above the box; give it four numbers, and its height is fitted", tall, len(b.trees))
	}
}
