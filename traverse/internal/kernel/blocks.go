package kernel

import (
	"encoding/binary"
	"math"
)

// Solid voxels take a bit a cell. Cubes of 4 cells a side are bricks, and those of 32 are chunks.
const (
	BrickBits    = 2
	ChunkBits    = 5
	BricksAcross = 1 << (ChunkBits - BrickBits)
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

// BricksAhead has, for each octant and then each cell of a brick, the bits of the cells that a line can go on
// to. An octant has a bit for each axis that the line runs back along.
var BricksAhead = func() (ahead [8 * 64]uint64) {
	for i := range ahead {
		for cell := range 64 {
			reached := true
			for a := range 3 {
				flip := i >> (6 + a) & 1 * 3
				reached = reached && cell>>(2*a)&3^flip >= i>>(2*a)&3^flip
			}
			if reached {
				ahead[i] |= 1 << cell
			}
		}
	}
	return ahead
}()

// Blocks are solid voxels.
type Blocks struct {
	Cells   Quad      // along each axis, and then 1
	Tops    [4]int32  // the same, but that no cell from Tops[2] up is opaque
	Chunks  [][]Chunk // in rows along x; by z, and then by y
	PerSlab int       // rows
}

// BlockLine is a stretch of a line through solid voxels. Its vectors are in cells.
type BlockLine struct {
	From  Quad // at a distance of zero
	Pace  Quad // never zero, but [Still]; and in the fourth lane, minus that
	Start Quad // a point in the first cell, or next to it

	Enter, Leave float64
	Blocks       *Blocks

	PerTime float64 // its walk sets this: a time is so far past Enter
}

const (
	// Still is the pace along an axis that a line does not move along.
	Still = 1e-100

	// CellTime is what a cell takes, along the axis that a line runs most along.
	CellTime = 1 << 34
)

// BlockWalk takes a line through solid voxels by an integer 3D-DDA, which leaves an empty cube in one step,
// or a brick that has nothing ahead. See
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

	Octant int  // its place in [BricksAhead]
	Opaque bool // it has stopped in such a cell, and not by passing a Last one

	// Where the twin finds the cell.
	Chunks, Brick uintptr
	PerSlab, Bit  int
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

func (w *BlockWalk) begin(l *BlockLine) {
	whole := func(time float64) float64 { return float64(4 * math.RoundToEven(time*0.25)) }
	var exits, inverse Quad
	fastest, leave := 0.0, l.Leave
	w.Octant, w.Time, w.Opaque = 0, 0, false
	for a, pace := range l.Pace {
		flip, cells := int32(int64(math.Float64bits(pace))>>63), l.Blocks.Cells[a]
		cell := int32(min(max(l.Start[a], 0), cells-1))
		w.At[a], w.Last[a], w.Flip[a] = cell^flip, l.Blocks.Tops[a]&^flip-1, flip
		w.Octant |= int(flip) & (64 << a) & (7 * 64)
		inverse[a], fastest = 1/pace, max(fastest, math.Abs(pace))
		exits[a] = float64((float64(cell+1+flip) - l.From[a]) * inverse[a])
		leave = min(leave, (float64(cells*float64(1+flip))-l.From[a])*inverse[a])
	}
	exits[3] = leave
	perLength := fastest * CellTime
	l.PerTime = 1 / perLength
	for a, exit := range exits {
		w.Next[a] = whole(max(exit-l.Enter, 0)*perLength) + float64(a)
		w.Period[a], w.Rate[a] = whole(math.Abs(inverse[a])*perLength), math.Abs(l.Pace[a])*l.PerTime
	}
}

func (w *BlockWalk) step(b *Blocks) bool {
	x, y, z := w.Cell()
	brick := b.Chunks[z>>ChunkBits*b.PerSlab+y>>ChunkBits][x>>ChunkBits].Brick(x, y, z)
	cells, bit, mask := brick.Cells(), BitOf(x, y, z), brick[8]
	if w.Opaque = cells>>bit&1 != 0; w.Opaque {
		return false
	}
	if cells&BricksAhead[w.Octant+int(bit)] == 0 {
		mask |= 1<<BrickBits - 1
	}
	w.Cross(int32(mask))
	return true
}

// BlockWalker gives some walks a step each in turn, so that their cache misses overlap.
type BlockWalker struct {
	Lines []BlockLine
	Walks []BlockWalk // one for each

	Entering, Going, Stopped Queue // of their numbers
	Steps                    int64
}

// MostRounds bounds the steps of a walk in one call, which cannot be preempted.
const MostRounds = 1 << 10

// Walk begins those that are entering, and goes on until half of the walks, or more, have stopped.
func (b *BlockWalker) Walk() { run(b, walkBlocksVector, walkBlocksPortable) }

func walkBlocksPortable(b *BlockWalker) {
	for _, number := range b.Entering.Rays[:b.Entering.Len] {
		b.Walks[number].begin(&b.Lines[number])
		b.Going.Add(number, 0)
	}
	b.Entering.Len, b.Stopped.Len = 0, 0
	for round := 0; round < MostRounds && b.Stopped.Len < b.Going.Len; round++ {
		b.keep(func(number int32) bool { return b.Walks[number].within() })
		b.Steps += int64(b.Going.Len)
		b.keep(func(number int32) bool { return b.Walks[number].step(b.Lines[number].Blocks) })
	}
}

func (b *BlockWalker) keep(goesOn func(number int32) bool) {
	going := b.Going.Rays[:b.Going.Len]
	b.Going.Len = 0
	for _, number := range going {
		if goesOn(number) {
			b.Going.Add(number, 0)
		} else {
			b.Stopped.Add(number, 0)
		}
	}
}
