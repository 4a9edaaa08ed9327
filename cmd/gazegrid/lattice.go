package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

const (
	mostMapEyes = math.MaxInt32
	mostMapSide = 1 << 20
)

// layMap lays cells from the low corner of the area, and keeps those whose centres are in it.
// Cells of the size of a surface's are the surface's own.
func (c *skyCommand) layMap(scene *load.Scene) (traverse.Map, error) {
	area, step := c.mapArea(scene), *c.Map
	width, depth := area[2]-area[0], area[3]-area[1]
	cols, rows := math.Round(width/step), math.Round(depth/step)
	west, north, stepY := area[0], area[1]+float64(rows*step), step
	if f := surfaceWithCells(scene, step); f != nil {
		step, stepY = f.CellX, f.CellY
		left, top := math.Round((area[0]-f.West)/step), math.Round((f.North-area[3])/stepY)
		cols, rows = math.Round((area[2]-f.West)/step)-left, math.Round((f.North-area[1])/stepY)-top
		west, north = f.West+float64(left*step), f.North-float64(top*stepY)
	}
	switch {
	case cols < 1 || rows < 1:
		return traverse.Map{}, fmt.Errorf("--map %g is too coarse for an area of %.6g by %.6g", step, width, depth)
	case !(cols*rows <= mostMapEyes) || max(cols, rows) > mostMapSide:
		return traverse.Map{}, fmt.Errorf("--map %g makes %.6g by %.6g eyes; the most is %d a side and %d in all",
			step, cols, rows, mostMapSide, mostMapEyes)
	}
	return traverse.Map{West: west, North: north, Step: step, StepY: stepY, Cols: int(cols), Rows: int(rows), Height: c.Height}, nil
}

// mapArea is --extent or the box. A fitted box may be wider than its surface, and then it is the surface.
func (c *skyCommand) mapArea(scene *load.Scene) numbers {
	switch box := scene.Box; {
	case c.Extent != nil:
		return c.Extent
	case c.World.Box != nil || scene.HeightFields == nil:
		return numbers{box.X.Min, box.Y.Min, box.X.Max, box.Y.Max}
	}
	area := numbers{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, f := range scene.HeightFields {
		if f.Top != nil {
			east, south := f.West+float64(float64(f.Cols)*f.CellX), f.North-float64(float64(f.Rows)*f.CellY)
			area = numbers{min(area[0], f.West), min(area[1], south), max(area[2], east), max(area[3], f.North)}
		}
	}
	return area
}

// surfaceWithCells returns the first surface whose cells have about a side, or nil. A reprojection
// leaves sides such as 2.502058 by 2.502409, which may be given as 2.5.
func surfaceWithCells(scene *load.Scene, side float64) *soa.HeightField {
	const typed = 0.005
	for i, f := range scene.HeightFields {
		if f.Top != nil && max(math.Abs(f.CellX-side), math.Abs(f.CellY-side)) <= typed*side {
			return &scene.HeightFields[i]
		}
	}
	return nil
}

// standOnSurface gives a map the scene's ground, if it has one, and counts the eyes that find none.
func standOnSurface(m *traverse.Map, scene *load.Scene) (groundless int) {
	if scene.HeightFields == nil {
		return 0
	}
	ground := make([]float64, m.Len())
	for eye := range ground {
		at := m.Eye(scene.Box, eye)
		if ground[eye] = scene.Ground(at.X, at.Y); math.IsNaN(ground[eye]) {
			groundless++
		}
	}
	m.Ground = ground
	return groundless
}

// bandEyes is the least size of a band of rows. A sweep's cost per object is shared by all the eyes
// of a band, and memory does not grow with the map. The sweep of a surface wants many rows.
func bandEyes(whole traverse.Map, scene *load.Scene) int {
	const least, most, surfaceRows = 1 << 20, 1 << 24, 1000
	if scene.HeightFields == nil {
		return least
	}
	return min(max(least, surfaceRows*whole.Cols), most)
}

// splitIntoBands cuts a map, north first, into near-equal bands of about the given eyes to twice that.
func splitIntoBands(whole traverse.Map, eyes int) []traverse.Map {
	bands := make([]traverse.Map, min(max(1, whole.Len()/eyes), whole.Rows))
	row := 0
	for i := range bands {
		bands[i] = whole
		bands[i].North -= float64(float64(row) * cmp.Or(whole.StepY, whole.Step))
		bands[i].Rows = (whole.Rows - row) / (len(bands) - i)
		row += bands[i].Rows
	}
	return bands
}
