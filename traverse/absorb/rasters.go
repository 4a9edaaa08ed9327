package absorb

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// heightFields yields each cell's column and canopy, and reports whether to go on.
func (b *body) heightFields(fields []soa.HeightField, box boundary.Box, yield func(*body) bool) bool {
	first := 0
	for i := range fields {
		f := &fields[i]
		for at := range f.Len() {
			col, row := at%f.Cols, at/f.Cols
			corner := frame.Vec{X: f.West + float64(col)*f.CellX, Y: f.North - float64(row+1)*f.CellY}
			b.reset(soa.Column, first+at, f.Layers)
			b.column(f, col, row, corner, box)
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
func (b *body) column(f *soa.HeightField, col, row int, corner frame.Vec, box boundary.Box) {
	topOf := func(col, row int) float64 {
		if len(f.Top) == 0 || col < 0 || col >= f.Cols || row < 0 || row >= f.Rows {
			return math.NaN()
		}
		return f.Top[row*f.Cols+col]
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
		if neighbour := topOf(col+side.east, row-side.north); neighbour > foot {
			foot = neighbour
		}
		if foot < corner.Z {
			outwards := frame.Vec{X: float64(side.east), Y: float64(side.north)}
			b.add(piece{form: parallelogram, origin: side.from, u: up.Times(foot - corner.Z), v: side.edge, axis: outwards})
		}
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
				X: v.Low.X + float64(at%v.NX)*v.Cell.X, Y: v.Low.Y + float64(at/v.NX%v.NY)*v.Cell.Y, Z: v.Low.Z + float64(at/(v.NX*v.NY))*v.Cell.Z,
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
