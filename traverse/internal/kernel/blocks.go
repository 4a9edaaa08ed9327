package kernel

import (
	"encoding/binary"
	"math"
)

// Solid voxels take a bit a cell. Cubes of 4 cells a side are bricks, and those of 32 are chunks.
const (
	BrickBits, ChunkBits = 2, 5
	BricksAcross         = 1 << (ChunkBits - BrickBits)
)

// Chunk has those of its layers that hold cells.
type Chunk []Layer

// Layer is one brick high.
type Layer [BricksAcross * BricksAcross]Brick

// Brick has a bit for each opaque cell, and then one more byte: the side, less one, of the largest aligned
// cube around it that is empty. That is zero if it has such a cell.
type Brick [8 + 1]byte

// Cells returns the bits.
func (b *Brick) Cells() uint64 { return binary.LittleEndian.Uint64(b[:8]) }

// SetCells sets them.
func (b *Brick) SetCells(bits uint64) { binary.LittleEndian.PutUint64(b[:8], bits) }

// Brick returns the one that holds a cell.
func (c Chunk) Brick(x, y, z int) *Brick {
	const last = BricksAcross - 1
	return &c[z>>BrickBits&last][y>>BrickBits&last*BricksAcross+x>>BrickBits&last]
}

// BitOf returns the number of a cell's bit in its brick.
func BitOf(x, y, z int) uint { return uint(x&3 | y&3<<2 | z&3<<4) }

// BlockWalk takes a line through solid voxels by an integer 3D-DDA, which crosses an empty cube in one step. See
// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987. Each cell on its way shares
// a face with the last, so it never slips between two that share an edge.
//
// Each axis has a lane. The fourth is like an axis of one cell, which the line leaves at the end of its stretch.
// Times are whole numbers, and modulo 4 they are the lane's, so that no two tie. They are held in float64,
// whose vectors can multiply them, and up to that end they are exact.
type BlockWalk struct {
	Next   Quad // the time at which the line leaves its cell
	Period Quad // the time that a cell takes
	Rate   Quad // one over that

	// Cells are counted the way that the line runs. Flip turns them into the voxels' own, by exclusive or.
	At, Last, Flip [4]int32

	Time float64 // at which it came into the cell
	Face int     // across which axis

	Rows    [][]Chunk // of chunks along x; by z, and then by y
	PerSlab int       // rows
	Opaque  bool      // it has stopped in such a cell, and not by passing a Last one

	// Where the twin finds the cell.
	Brick uintptr
	Bit   int
}

// Cell returns the voxels' own numbers for the walk's cell.
func (w *BlockWalk) Cell() (x, y, z int) {
	return int(w.At[0] ^ w.Flip[0]), int(w.At[1] ^ w.Flip[1]), int(w.At[2] ^ w.Flip[2])
}

// Cross leaves the aligned cube whose cells differ in the bits of a mask.
func (w *BlockWalk) Cross(mask int32) {
	var rests, exits Quad
	w.Time, w.Opaque = math.Inf(1), false
	for a := range exits {
		rests[a] = float64(^w.At[a] & mask)
		if exits[a] = w.Next[a] + float64(rests[a]*w.Period[a]); exits[a] < w.Time {
			w.Time, w.Face = exits[a], a
		}
	}
	for a, rest := range rests {
		cells := min(max(math.Ceil((w.Time-w.Next[a])*w.Rate[a]), 0), rest)
		if a == w.Face {
			cells = rest + 1
		}
		w.Next[a] += float64(cells * w.Period[a])
		w.At[a] += int32(cells)
	}
}

func (w *BlockWalk) within() bool {
	return w.At[0] <= w.Last[0] && w.At[1] <= w.Last[1] && w.At[2] <= w.Last[2] && w.At[3] <= w.Last[3]
}

func (w *BlockWalk) step() bool {
	x, y, z := w.Cell()
	brick := w.Rows[z>>ChunkBits*w.PerSlab+y>>ChunkBits][x>>ChunkBits].Brick(x, y, z)
	if w.Opaque = brick.Cells()>>BitOf(x, y, z)&1 != 0; !w.Opaque {
		w.Cross(int32(brick[8]))
	}
	return !w.Opaque
}

// BlockWalker gives some walks a step each in turn, so that their cache misses overlap.
type BlockWalker struct {
	Walks          []BlockWalk
	Going, Stopped Queue // of their numbers
	Steps          int64
}

// MostRounds bounds the steps of a walk in one call, which cannot be preempted.
const MostRounds = 1 << 10

// Walk goes on until half of the walks, or more, have stopped.
func (b *BlockWalker) Walk() { run(b, walkBlocksVector, walkBlocksPortable) }

func walkBlocksPortable(b *BlockWalker) {
	b.Stopped.Len = 0
	for round := 0; round < MostRounds && b.Stopped.Len < b.Going.Len; round++ {
		b.keep((*BlockWalk).within)
		b.Steps += int64(b.Going.Len)
		b.keep((*BlockWalk).step)
	}
}

func (b *BlockWalker) keep(goesOn func(*BlockWalk) bool) {
	going := b.Going.Rays[:b.Going.Len]
	b.Going.Len = 0
	for _, number := range going {
		if goesOn(&b.Walks[number]) {
			b.Going.Add(number, 0)
		} else {
			b.Stopped.Add(number, 0)
		}
	}
}
