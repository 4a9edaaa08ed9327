package raster

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Block is a box of cells that are filled with leaves.
type Block struct {
	Cell    frame.Vec
	Size    [3]int
	Density []float32 // leaf area per metric volume; x runs fastest
	Leaves  soa.LeafAngles
}

// Bounds implements [Raster].
func (b *Block) Bounds() (low, high frame.Vec) {
	return low, b.Cell.Mul(frame.V(float64(b.Size[0]), float64(b.Size[1]), float64(b.Size[2])))
}

// CellBounds implements [Raster].
func (b *Block) CellBounds(cell int) (low, high frame.Vec) {
	low = b.Cell.Mul(frame.V(float64(cell%b.Size[0]), float64(cell/b.Size[0]%b.Size[1]), float64(cell/b.Size[0]/b.Size[1])))
	return low, low.Add(b.Cell)
}

// Bytes implements [Raster].
func (b *Block) Bytes() int64 { return 4 * int64(cap(b.Density)) }

// Trace implements [Raster].
func (b *Block) Trace(t *Tracer) {
	var rulers [3]ruler
	var exits frame.Triple
	enter, leave := t.Enter, t.Leave
	from, heading, cell := t.From.Triple(), t.Heading.Triple(), b.Cell.Triple()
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
