package plausible

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// ground is what things stand on: rasters, or else a mesh of terrain, or else a sloping floor.
type ground struct {
	name  string
	needs string                // what advice must begin with, before anything can be stood on it
	depth func(soa.Vec) float64 // how far a point is under it, or NaN where there is none
}

func (c Checks) ground() ground {
	s := c.Scene
	switch {
	case len(s.HeightFields) > 0:
		return ground{"the surface", "", c.depthInRasters}
	case c.hasTerrainMesh():
		return ground{"the surface of the mesh", "make a raster of the ground, give it as --terrain, and ", c.depthUnderMesh}
	case s.Crowns.Len() > 0 && (s.Box.SlopeX != 0 || s.Box.SlopeY != 0):
		return ground{"the surface of the sloping floor", "", func(p soa.Vec) float64 { return s.Box.Floor(p.X, p.Y) - p.Z }}
	}
	return ground{depth: func(soa.Vec) float64 { return math.NaN() }}
}

// depthInRasters takes a point on the side of a column to be outside it.
func (c Checks) depthInRasters(p soa.Vec) float64 {
	depth, near := c.Scene.Ground(p.X, p.Y)-p.Z, c.Grid.Tolerance()
	for corner := 0; corner < 4 && depth > 0; corner++ {
		depth = min(depth, c.Scene.Ground(p.X+near*float64(corner%2*2-1), p.Y+near*float64(corner/2*2-1))-p.Z)
	}
	return depth
}

func (c Checks) firstTriangle(from soa.Vec, up float64) (end traverse.End, found bool) {
	end = c.Grid.Walk(traverse.Gaze{From: from, Dir: soa.Vec{Z: up}, Normals: true}, func(hit traverse.Hit) bool { return hit.Shape != soa.Triangle })
	return end, end.Reason == traverse.Blocked
}

func (c Checks) depthUnderMesh(p soa.Vec) float64 {
	under := offset(p, soa.Vec{Z: 1}, -4*c.Grid.Tolerance())
	if _, standsOver := c.firstTriangle(offset(p, soa.Vec{Z: 1}, 4*c.Grid.Tolerance()), -1); standsOver {
		return math.NaN()
	}
	if end, found := c.firstTriangle(under, 1); found {
		return end.At.Z - p.Z
	}
	return math.NaN()
}

// hasTerrainMesh reports whether, seen from below, the triangles are one surface without holes or steep faces.
func (c Checks) hasTerrainMesh() bool {
	const fewest, side, steepest = 32, 16, 0.5
	corners, box := &c.Scene.Triangles.A, c.Scene.Box
	if corners.Len() < fewest || box.Z.Kind != boundary.Absorb {
		return false
	}
	west, east, south, north := slices.Min(corners.X), slices.Max(corners.X), slices.Min(corners.Y), slices.Max(corners.Y)
	for i := range side * side {
		x, y := west+(east-west)*(float64(i%side)+0.5)/side, south+(north-south)*(float64(i/side)+0.5)/side
		if end, found := c.firstTriangle(soa.Vec{X: x, Y: y, Z: box.Floor(x, y) - box.Z.Length()}, 1); !found || -end.Normal.Z < steepest {
			return false
		}
	}
	return true
}

// Steps speaks up when a map at a height would be shaded by the steps of a raster that is a smooth slope.
func (c Checks) Steps(height float64) {
	const gentle = 0.1
	for _, f := range c.Scene.HeightFields {
		if f.Smooth || !f.HasTop() || min(f.Cols, f.Rows) < 3 {
			continue
		}
		var slopes []float64
		for i := range sample((f.Cols - 2) * (f.Rows - 2)) {
			cell := (i/(f.Cols-2)+1)*f.Cols + i%(f.Cols-2) + 1
			if slope := math.Hypot(steadyRise(&f, cell, 1)/f.CellX, steadyRise(&f, cell, f.Cols)/f.CellY); !math.IsNaN(slope) {
				slopes = append(slopes, slope)
			}
		}
		if slope := median(slopes); slope > gentle && height < slope*f.CellX {
			c.warnf("the raster slopes by about %.0f degrees, and its cells are flat steps that shade the map; if it is bare ground, give it as --terrain",
				math.Atan(slope)*180/math.Pi)
			return
		}
	}
}

// steadyRise returns the lesser step on the two sides of a cell if both go the same way. So a wall is no slope.
func steadyRise(f *soa.HeightField, cell, stride int) float64 {
	before, after := f.TopOf(cell)-f.TopOf(cell-stride), f.TopOf(cell+stride)-f.TopOf(cell)
	if before*after <= 0 {
		return 0
	}
	return min(math.Abs(before), math.Abs(after))
}

// Floor speaks up when a map is laid on a floor that the trees do not stand on.
func (c Checks) Floor() {
	const slight = 1 // metre
	if len(c.Scene.HeightFields) > 0 {
		return
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, foot := range c.feet() {
		over := foot.Z - c.Scene.Box.Floor(foot.X, foot.Y)
		lowest, highest = min(lowest, over), max(highest, over)
	}
	if (highest-lowest)*c.Scene.LengthUnit > slight {
		c.warnf("the trees' feet lie from %.1f to %.1f above the floor; if the ground slopes, give its slope", lowest, highest)
	}
}
