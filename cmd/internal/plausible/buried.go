package plausible

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// Eyes counts those under the ground.
func (c Checks) Eyes(at soa.Vecs) {
	g := c.ground()
	c.points(g, "eyes", at, g.needs+"give --height 0")
}

// Starts counts the gazes or agents that are under the ground.
func (c Checks) Starts(nouns string, at soa.Vecs) {
	c.points(c.ground(), nouns, at, "add the ground's height to it")
}

// points counts all, if a sample has any.
func (c Checks) points(g ground, nouns string, at soa.Vecs, advice string) {
	tolerance := c.Grid.Tolerance()
	if !slices.ContainsFunc(slices.Collect(sample(at.Len())), func(row int) bool { return g.depth(at.At(row)) > tolerance }) {
		return
	}
	buried, deepest := 0, 0.0
	for row := range at.Len() {
		if depth := g.depth(at.At(row)); depth > tolerance {
			buried, deepest = buried+1, max(deepest, depth)
		}
	}
	c.warnf("%d of %d %s lie below %s, by up to %.3g; if their z counts from the ground, %s", buried, at.Len(), nouns, g.name, deepest, advice)
}

// feet returns where the trees stand.
func (c Checks) feet() (feet []soa.Vec) {
	trees := c.Scene.Trees()
	for row, height := range trees[slices.IndexFunc(trees, func(c load.Column) bool { return c.Name == "h_m" })].Numbers {
		crown := c.Scene.Crowns.At(row)
		feet = append(feet, soa.Vec{X: crown.X, Y: crown.Y, Z: crown.Top - height})
	}
	return feet
}

func (c Checks) trees(g ground) {
	var buried, floating faultCount
	for row, foot := range c.feet() {
		depth, height := g.depth(foot), c.Scene.Crowns.Top[row]-foot.Z
		buried.add(depth > height/2)
		floating.add(len(c.Scene.HeightFields) > 0 && -depth > height/2)
	}
	advice := g.needs + "leave out their z"
	usual := 0.0
	if slices.ContainsFunc(c.Scene.HeightFields, func(f soa.HeightField) bool { return !f.Smooth }) {
		usual = 0.5 // since columns may be buildings, beside which a tree rightly stands lower
	}
	if buried.over(usual) {
		c.warnf("%d of %d trees lie mostly below %s; to stand them on it, %s", buried.faulty, buried.all, g.name, advice)
	}
	if floating.over(0.5) {
		c.warnf("%d of %d trees float far above the surface; to stand them on it, %s", floating.faulty, floating.all, advice)
	}
}

// placings speaks up when most have their origins far under the ground, at heights that are small beside that.
func (c Checks) placings(g ground) {
	const depth = 1 // metre
	var buried faultCount
	for row := range sample(c.Scene.Placings.Len()) {
		at := c.Scene.Placings.At.At(row)
		buried.add(g.depth(at) > max(depth/c.Scene.LengthUnit, math.Abs(at.Z)))
	}
	if buried.over(0.5) {
		c.warnf("%s of the placings lie below %s; to stand them on it, %sleave out their z", buried.percent(), g.name, g.needs)
	}
}

func (c Checks) voxels(g ground) {
	var buried faultCount
	for _, v := range c.Scene.VoxelBlocks {
		for column := range sample(v.NX * v.NY) {
			low := soa.Vec{X: v.Low.X + (float64(column%v.NX)+0.5)*v.Cell.X, Y: v.Low.Y + (float64(column/v.NX)+0.5)*v.Cell.Y, Z: v.Low.Z}
			if v.Lift != nil {
				low.Z += v.Lift[column]
			}
			depth := g.depth(low)
			for k := range v.NZ {
				if v.LAD[k*v.NX*v.NY+column] > 0 {
					buried.add(depth > float64(k+1)*v.Cell.Z)
				}
			}
		}
	}
	if buried.over(0.1) {
		c.warnf("%s of the voxels with leaves lie below %s; if their heights count from the ground, %sgive --voxels-above-ground",
			buried.percent(), g.name, g.needs)
	}
}

// surfaces speaks up for a raster that lies far under the others, with heights that are small beside that.
func (c Checks) surfaces() {
	const depth = 1 // metre
	fields := c.Scene.HeightFields
	for i := 0; i < len(fields) && len(fields) > 1; i++ {
		f := &fields[i]
		var buried faultCount
		for cell := range sample(f.Len()) {
			x, y := f.West+(float64(cell%f.Cols)+0.5)*f.CellX, f.North-(float64(cell/f.Cols)+0.5)*f.CellY
			if top := f.TopOf(cell); !f.Smooth && !math.IsNaN(top) {
				buried.add(c.Scene.Ground(x, y)-top > max(depth/c.Scene.LengthUnit, math.Abs(top)))
			}
		}
		if buried.over(0.9) {
			c.warnf("%s of the cells of raster %d lie below the surface of another; if its heights count from the ground, give --surfaces-above-ground",
				buried.percent(), i+1)
		}
	}
}
