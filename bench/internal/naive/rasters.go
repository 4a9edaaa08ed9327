package naive

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
)

// cuboid is one cell of a raster, which here is a solid like any other.
type cuboid struct{ low, high vec.V }

func (c cuboid) bounds() ball {
	return ball{c.low.Plus(c.high).Times(0.5), c.high.Minus(c.low).Length() / 2}
}

// contains gives a face to one of its two cells, so that a gaze along it is in one of them.
func (c cuboid) contains(p vec.V) bool {
	return p.X >= c.low.X && p.X < c.high.X && p.Y >= c.low.Y && p.Y < c.high.Y && p.Z >= c.low.Z && p.Z < c.high.Z
}

func (c cuboid) cuts(from, dir vec.V) []float64 {
	low, high := c.low.Minus(from), c.high.Minus(from)
	return []float64{low.X / dir.X, high.X / dir.X, low.Y / dir.Y, high.Y / dir.Y, low.Z / dir.Z, high.Z / dir.Z}
}

func (w *World) addRasters(scene *soa.Scene) {
	cell := 0
	for _, f := range scene.HeightFields {
		for i := range f.Cols * f.Rows {
			west, north := f.West+float64(i%f.Cols)*f.CellX, f.North-float64(i/f.Cols)*f.CellY
			between := func(base, top float64) cuboid {
				return cuboid{vec.New(west, north-f.CellY, base).Minus(w.room.origin), vec.New(west+f.CellX, north, top).Minus(w.room.origin)}
			}
			switch {
			case math.IsNaN(f.TopOf(i)):
			case f.Smooth:
				w.addTerrain(&f, i, between(0, 0), &object{shape: soa.Terrain, index: cell, layers: max(f.Layers, 1)})
			default:
				w.addColumn(between(f.TopOf(i), f.TopOf(i)), &object{shape: soa.Column, index: cell, layers: max(f.Layers, 1)})
			}
			if len(f.CrownTop) > 0 && f.CrownTop[i] > f.CrownBase[i] && f.LAD > 0 {
				o := &object{shape: soa.Canopy, index: cell, lad: f.LAD, layers: max(f.Layers, 1)}
				w.solids = place(w.solids, &w.room, newSolid(between(f.CrownBase[i], f.CrownTop[i])), o)
			}
			cell++
		}
	}
	cell = 0
	for _, b := range scene.VoxelBlocks {
		for i, lad := range b.LAD {
			offset := vec.New(float64(i%b.NX)*b.Cell.X, float64(i/b.NX%b.NY)*b.Cell.Y, float64(i/b.NX/b.NY)*b.Cell.Z+optional(b.Lift, i%(b.NX*b.NY)))
			if low := vec.V(b.Low).Minus(w.room.origin).Plus(offset); lad > 0 {
				o := &object{shape: soa.Voxel, index: cell, lad: lad, leaves: b.Leaves, layers: max(b.Layers, 1)}
				w.solids = place(w.solids, &w.room, newSolid(cuboid{low, low.Plus(vec.V(b.Cell))}), o)
			}
			cell++
		}
	}
	cell = 0
	for _, b := range scene.SolidVoxels {
		for i, kind := range b.Kind {
			offset := vec.New(float64(i%b.NX)*b.Cell.X, float64(i/b.NX%b.NY)*b.Cell.Y, float64(i/b.NX/b.NY)*b.Cell.Z)
			if low := vec.V(b.Low).Minus(w.room.origin).Plus(offset); kind != 0 {
				o := &object{shape: soa.Block, index: cell, layers: max(b.Layers, 1)}
				w.solids = place(w.solids, &w.room, newSolid(cuboid{low, low.Plus(vec.V(b.Cell))}), o)
			}
			cell++
		}
	}
}

// addColumn takes a column's top. It reaches far below the floor, and does not wrap along z.
func (w *World) addColumn(top cuboid, o *object) {
	first, last := w.room.images(top.bounds())
	top.low.Z -= 20 * w.room.longestSide()
	for i := first[0]; i <= last[0]; i++ {
		for j := first[1]; j <= last[1]; j++ {
			image := [3]int{i, j, 0}
			w.solids = append(w.solids, placed[solid]{newSolid(top), w.room.shift(image), image, o})
		}
	}
}
