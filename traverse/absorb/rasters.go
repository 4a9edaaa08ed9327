package absorb

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// heightFields yields each cell's column and canopy, and reports whether to go on.
func (b *body) heightFields(scene *soa.Scene, box boundary.Box, yield func(*body) bool) bool {
	first := 0
	for i := range scene.HeightFields {
		f := &scene.HeightFields[i]
		for at := range f.Len() {
			col, row := at%f.Cols, at/f.Cols
			corner := frame.Vec{X: f.West + float64(float64(col)*f.CellX), Y: f.North - float64(float64(row+1)*f.CellY)}
			if f.Smooth {
				b.reset(soa.Terrain, first+at, f.Layers)
				b.terrain(f, col, row, corner)
			} else {
				b.reset(soa.Column, first+at, f.Layers)
				b.column(scene, f, col, row, corner, box)
			}
			if !b.offer(yield) {
				return false
			}
			b.reset(soa.Canopy, first+at, f.Layers)
			if f.LAD > 0 && len(f.CrownBase) > 0 && len(f.CrownTop) > 0 {
				corner.Z = f.CrownBase[at]
				b.block(corner, frame.Vec{X: f.CellX, Y: f.CellY, Z: f.CrownTop[at] - corner.Z}, f.LAD)
			}
			if !b.offer(yield) {
				return false
			}
		}
		first += f.Len()
	}
	return true
}

// column adds the top of a cell with a given south-west corner, and what shows of its sides.
func (b *body) column(scene *soa.Scene, f *soa.HeightField, col, row int, corner frame.Vec, box boundary.Box) {
	topOf := func(col, row int) float64 {
		if col < 0 || col >= f.Cols || row < 0 || row >= f.Rows {
			return math.NaN()
		}
		return f.TopOf(row*f.Cols + col)
	}
	corner.Z = topOf(col, row)
	if math.IsNaN(corner.Z) {
		return
	}
	u, v := east.Times(f.CellX), north.Times(f.CellY)
	b.add(piece{form: parallelogram, origin: corner, u: u, v: v, axis: up})
	for _, side := range [...]struct {
		from, edge  frame.Vec
		east, north int
	}{{corner, u, 0, -1}, {corner.Add(v), u, 0, 1}, {corner, v, -1, 0}, {corner.Add(u), v, 1, 0}} {
		to := side.from.Add(side.edge)
		foot := min(box.Floor(side.from.X, side.from.Y), box.Floor(to.X, to.Y))
		outwards := frame.Vec{X: float64(side.east), Y: float64(side.north)}
		neighbour := topOf(col+side.east, row-side.north)
		if math.IsNaN(neighbour) {
			neighbour = groundAt(scene, box, side.from.Add(side.edge.Times(0.5)).Add(outwards.Mul(u.Add(v)).Times(1.0/16)))
		}
		if neighbour > foot {
			foot = neighbour
		}
		if foot < corner.Z {
			b.add(piece{form: parallelogram, origin: side.from, u: up.Times(foot - corner.Z), v: side.edge, axis: outwards})
		}
	}
}

// groundAt returns the height of the ground at a place, which may be in an image of the box, or NaN.
func groundAt(scene *soa.Scene, box boundary.Box, place frame.Vec) float64 {
	at := intoBox(box, place)
	return scene.Ground(at.X, at.Y) + (box.Floor(place.X, place.Y) - box.Floor(at.X, at.Y))
}

// intoBox returns the image of a place that is between the sides which wrap or mirror.
func intoBox(box boundary.Box, place frame.Vec) frame.Vec {
	at, tilings := place.Triple(), frame.Tilings(box.Table())
	for a, axis := range [...]boundary.Axis{box.X, box.Y} {
		if lap := math.Floor((at[a] - axis.Min) / axis.Length()); lap != 0 && tilings[a].Repeats {
			middle := (axis.Min + axis.Max) / 2
			at[a] = middle + tilings[a].Sign(int(lap))*(at[a]-float64(lap*axis.Length())-middle)
		}
	}
	return frame.V(at[0], at[1], at[2]-(box.Floor(place.X, place.Y)-box.Floor(at[0], at[1])))
}

// terrain adds the four quarters of a cell with a given south-west corner.
func (b *body) terrain(f *soa.HeightField, col, row int, corner frame.Vec) {
	if math.IsNaN(f.TopOf(row*f.Cols + col)) {
		return
	}
	point := func(i, j int) frame.Vec { // by halves of the cell, to the east and the north
		height := (f.Vertex(col, row) + f.Vertex(col+i-1, row) + f.Vertex(col, row+1-j) + f.Vertex(col+i-1, row+1-j)) / 4
		return frame.V(corner.X+float64(float64(i)*f.CellX/2), corner.Y+float64(float64(j)*f.CellY/2), height)
	}
	for quarter := range 4 {
		i, j := quarter%2, quarter/2
		origin := point(i, j)
		u, v := point(i+1, j).Sub(origin), point(i, j+1).Sub(origin)
		b.add(piece{form: bilinear, origin: origin, u: u, v: v, height: point(i+1, j+1).Z - origin.Z - u.Z - v.Z})
	}
}

// voxelBlocks yields each voxel that has leaves, and reports whether to go on.
func (b *body) voxelBlocks(blocks []soa.VoxelBlock, yield func(*body) bool) bool {
	first := 0
	for i := range blocks {
		v := &blocks[i]
		for at, lad := range v.LAD {
			if lad == 0 {
				continue
			}
			b.reset(soa.Voxel, first+at, v.Layers)
			b.leaves = v.Leaves
			b.block(frame.Vec{
				X: v.Low.X + float64(float64(at%v.NX)*v.Cell.X), Y: v.Low.Y + float64(float64(at/v.NX%v.NY)*v.Cell.Y),
				Z: v.Low.Z + columns.At(v.Lift, at%(v.NX*v.NY)) + float64(float64(at/(v.NX*v.NY))*v.Cell.Z),
			}, frame.Vec(v.Cell), lad)
			if !b.offer(yield) {
				return false
			}
		}
		first += v.Len()
	}
	return true
}

func (b *body) block(low, sides frame.Vec, lad float64) {
	b.lad = lad
	b.add(piece{form: block, origin: low, u: east.Times(sides.X), v: north.Times(sides.Y), axis: up, height: sides.Z})
}
