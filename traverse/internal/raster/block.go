package raster

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Block is a box of cells that are filled with leaves.
type Block struct {
	Cell    frame.Vec
	Size    [3]int
	Density []float32 // leaf area per metric volume; x runs fastest
	Leaves  soa.LeafAngles
	Lift    []float32 // of each upright column of cells, in cells; or empty

	LeastLift, MostLift float64 // metric
}

// Bounds implements [Raster].
func (b *Block) Bounds() (low, high frame.Vec) {
	high = b.Cell.Mul(frame.V(float64(b.Size[0]), float64(b.Size[1]), float64(b.Size[2])))
	low.Z, high.Z = b.LeastLift, high.Z+b.MostLift
	return low, high
}

// CellBounds implements [Raster].
func (b *Block) CellBounds(cell int) (low, high frame.Vec) {
	low = b.Cell.Mul(frame.V(float64(cell%b.Size[0]), float64(cell/b.Size[0]%b.Size[1]), float64(cell/b.Size[0]/b.Size[1])))
	low.Z += float64(float64(columns.At(b.Lift, cell%(b.Size[0]*b.Size[1]))) * b.Cell.Z)
	return low, low.Add(b.Cell)
}

// Bytes implements [Raster].
func (b *Block) Bytes() int64 { return columns.Bytes(b.Density) + columns.Bytes(b.Lift) }

// Trace implements [Raster].
func (b *Block) Trace(t *Tracer) {
	if len(b.Lift) == 0 {
		b.walk(t, 0, t.Enter, t.Leave)
		return
	}
	var x, y ruler
	x.lay(t.From.X, t.Heading.X, b.Cell.X, b.Size[0])
	y.lay(t.From.Y, t.Heading.Y, b.Cell.Y, b.Size[1])
	enter, leave := x.clip(t.Enter, t.Leave, t.TieEpsilon/b.Cell.X)
	enter, leave = y.clip(enter, leave, t.TieEpsilon/b.Cell.Y)
	x.seek(enter, 0, x.cells-1)
	y.seek(enter, 0, y.cells-1)
	for more := true; more && enter < leave && enter <= t.Until; {
		across := &x
		if y.exit(0) < x.exit(0) {
			across = &y
		}
		exit := min(across.exit(0), leave)
		b.walk(t, float64(float64(b.Lift[y.at*x.cells+x.at])*b.Cell.Z), enter, exit)
		enter, more = max(enter, exit), across.step(0)
	}
}

// walk takes a stretch of the line through the cells, with all of them lifted alike.
func (b *Block) walk(t *Tracer, lift, enter, leave float64) {
	var rulers [3]ruler
	var exits frame.Triple
	from, heading, cell := t.From.Sub(frame.Vec{Z: lift}).Triple(), t.Heading.Triple(), b.Cell.Triple()
	for a := range rulers {
		rulers[a].lay(from[a], heading[a], cell[a], b.Size[a])
		enter, leave = rulers[a].clip(enter, leave, t.TieEpsilon/cell[a])
	}
	if enter >= leave {
		return
	}
	for a := range rulers {
		rulers[a].seek(enter, 0, b.Size[a]-1)
		exits[a] = rulers[a].exit(0)
	}
	for shadow := b.Leaves.Shadow(t.Heading.Z); ; t.Cells++ {
		a := 0
		if exits[1] < exits[a] {
			a = 1
		}
		if exits[2] < exits[a] {
			a = 2
		}
		index := (rulers[2].at*b.Size[1]+rulers[1].at)*b.Size[0] + rulers[0].at
		if density := float64(b.Density[index]); density > 0 {
			t.dim(index, enter, min(exits[a], leave), shadow*density)
		}
		if exits[a] >= leave || exits[a] > t.Until || !rulers[a].step(0) {
			return
		}
		enter, exits[a] = max(enter, exits[a]), rulers[a].exit(0)
	}
}
