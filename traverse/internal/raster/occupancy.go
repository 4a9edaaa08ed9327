package raster

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Occupancy is a box of cells that are each empty or opaque, in the chunks of [kernel.BlockWalk]. An edited copy
// shares all other chunks with its original.
type Occupancy struct {
	Cell frame.Vec
	Size [3]int

	perCell frame.Vec
	blocks  kernel.Blocks
}

const (
	chunkBits    = kernel.ChunkBits
	brickSide    = 1 << kernel.BrickBits
	chunkSide    = 1 << chunkBits
	bricksAcross = kernel.BricksAcross

	// LongestOccupancy bounds the cells along each axis, so that times along a line fit their integers.
	LongestOccupancy = 1 << 18
)

var emptyChunk = func() kernel.Chunk {
	c := make(kernel.Chunk, bricksAcross)
	summarise(c)
	return c
}()

// NewOccupancy returns one whose rows of chunks are still to be filled.
func NewOccupancy(cell frame.Vec, size [3]int) *Occupancy {
	return &Occupancy{
		Cell: cell, Size: size, perCell: frame.V(1/cell.X, 1/cell.Y, 1/cell.Z),
		blocks: kernel.Blocks{
			Cells:   kernel.Quad{float64(size[0]), float64(size[1]), float64(size[2]), 1},
			Tops:    [4]int32{int32(size[0]), int32(size[1]), 0, 1},
			Chunks:  make([][]kernel.Chunk, chunksIn(size[1])*chunksIn(size[2])),
			PerSlab: chunksIn(size[1]),
		},
	}
}

func chunksIn(cells int) int { return (cells + chunkSide - 1) >> chunkBits }

// Rows returns the number of rows of chunks.
func (o *Occupancy) Rows() int { return len(o.blocks.Chunks) }

// Fill sets one row of chunks from all the cells, which are opaque unless zero.
func (o *Occupancy) Fill(row int, cells []uint8) {
	firstY, firstZ := row%o.blocks.PerSlab*chunkSide, row/o.blocks.PerSlab*chunkSide
	endY, endZ := min(firstY+chunkSide, o.Size[1]), min(firstZ+chunkSide, o.Size[2])
	chunks, layers := make([]kernel.Chunk, chunksIn(o.Size[0])), (endZ-firstZ-1)>>kernel.BrickBits+1
	bricks := make([]uint64, len(chunks)*bricksAcross) // one row of them
	for z := firstZ; z < endZ; z += brickSide {
		for y := firstY; y < endY; y += brickSide {
			clear(bricks)
			for k := z; k < min(z+brickSide, endZ); k++ {
				for j := y; j < min(y+brickSide, endY); j++ {
					addLine(bricks, cells[(k*o.Size[1]+j)*o.Size[0]:][:o.Size[0]], kernel.BitOf(0, j, k))
				}
			}
			for i, opaque := range bricks {
				if c := &chunks[i/bricksAcross]; opaque != 0 {
					if *c == nil {
						*c = make(kernel.Chunk, layers)
					}
					c.Brick(i*brickSide, y, z).SetCells(opaque)
				}
			}
		}
	}
	for i, c := range chunks {
		if c == nil {
			chunks[i] = emptyChunk[:layers]
		} else {
			summarise(c)
		}
	}
	o.blocks.Chunks[row] = chunks
}

// Summarise follows the filling of all rows.
func (o *Occupancy) Summarise() {
	for number, row := range o.blocks.Chunks {
		for _, c := range row {
			first := number / o.blocks.PerSlab * chunkSide
			for z := len(c) - 1; z >= 0 && first+z*brickSide >= int(o.blocks.Tops[2]) && &c[0] != &emptyChunk[0]; z-- {
				if slices.ContainsFunc(c[z][:], func(b kernel.Brick) bool { return b.Cells() != 0 }) {
					o.blocks.Tops[2] = int32(min(first+(z+1)*brickSide, o.Size[2]))
				}
			}
		}
	}
}

// addLine gives a row of bricks a line of cells, which starts at a bit of the first.
func addLine(bricks []uint64, line []uint8, bit uint) {
	for x := 0; x < len(line); x += 2 * brickSide {
		opaque := opaqueOf(line[x:])
		bricks[x/brickSide] |= opaque & 15 << bit
		bricks[x/brickSide+1] |= opaque >> 4 << bit
	}
}

// opaqueOf has a bit for each of the first eight cells that is not zero.
func opaqueOf(cells []uint8) uint64 {
	const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	var padded [8]uint8
	if len(cells) < len(padded) {
		copy(padded[:], cells)
		cells = padded[:]
	}
	word := binary.LittleEndian.Uint64(cells)
	return (word | (word&low + low)) &^ low * gather >> 56
}

// summarise sets the last byte of each brick.
func summarise(c kernel.Chunk) {
	var full [bricksAcross]uint64 // by layer, a bit for each brick that has an opaque cell
	var whole uint64
	for z := range c {
		for i := range &c[z] {
			cells := c[z][i].Cells()
			full[z] |= (cells | -cells) >> 63 << i
		}
		whole |= full[z]
	}
	for z := range c {
		twos := full[z] | full[z^1]
		fours := spread(twos|full[z^2]|full[z^3], 4)
		ones, twos, eights := full[z], spread(twos, 2), ^((whole|-whole)>>63)&1
		for i := range &c[z] {
			c[z][i][8] = uint8(^ones&1*(brickSide-1) | (^twos&1|^fours&1<<1|eights<<2)*brickSide)
			ones, twos, fours = ones>>1, twos>>1, fours>>1
		}
	}
}

// spread fills each aligned square of 2 or 4 bricks a side in which a layer has any.
func spread(bricks uint64, side int) uint64 {
	swap := func(mask uint64, by int) { bricks |= bricks&mask<<by | bricks>>by&mask }
	swap(0x5555555555555555, 1)
	swap(0x00ff00ff00ff00ff, bricksAcross)
	if side > 2 {
		swap(0x3333333333333333, 2)
		swap(0x0000ffff0000ffff, 2*bricksAcross)
	}
	return bricks
}

// Editor makes an edited copy.
type Editor struct {
	from, to *Occupancy
	stale    map[*kernel.Layer]kernel.Chunk // the chunks in which a brick has become empty, or has ceased to be
}

// Edit returns an editor that leaves the occupancy as it is.
func (o *Occupancy) Edit() Editor {
	edited := *o
	edited.blocks.Chunks = slices.Clone(o.blocks.Chunks)
	return Editor{from: o, to: &edited, stale: map[*kernel.Layer]kernel.Chunk{}}
}

// Set makes a cell opaque or empty.
func (e *Editor) Set(cell int, opaque bool) {
	x, y, z := e.to.coordinates(cell)
	number := z>>chunkBits*e.to.blocks.PerSlab + y>>chunkBits
	row, shared := &e.to.blocks.Chunks[number], e.from.blocks.Chunks[number]
	if &(*row)[0] == &shared[0] {
		*row = slices.Clone(shared)
	}
	c := &(*row)[x>>chunkBits]
	if &(*c)[0] == &shared[x>>chunkBits][0] {
		*c = slices.Clone(*c)
	}
	brick, bit := c.Brick(x, y, z), uint64(1)<<kernel.BitOf(x, y, z)
	was := brick.Cells()
	if brick.SetCells(was &^ bit); opaque {
		brick.SetCells(was | bit)
		e.to.blocks.Tops[2] = max(e.to.blocks.Tops[2], int32(z+1))
	}
	if (was == 0) != (brick.Cells() == 0) {
		e.stale[&(*c)[0]] = *c
	}
}

// Done returns the copy.
func (e *Editor) Done() *Occupancy {
	for _, c := range e.stale {
		summarise(c)
	}
	return e.to
}

func (o *Occupancy) coordinates(cell int) (x, y, z int) {
	return cell % o.Size[0], cell / o.Size[0] % o.Size[1], cell / o.Size[0] / o.Size[1]
}

// Bounds implements [Raster].
func (o *Occupancy) Bounds() (low, high frame.Vec) {
	return low, o.Cell.Mul(frame.V(float64(o.Size[0]), float64(o.Size[1]), float64(o.Size[2])))
}

// CellBounds implements [Raster].
func (o *Occupancy) CellBounds(cell int) (low, high frame.Vec) {
	x, y, z := o.coordinates(cell)
	low = o.Cell.Mul(frame.V(float64(x), float64(y), float64(z)))
	return low, low.Add(o.Cell)
}

// Bytes implements [Raster].
func (o *Occupancy) Bytes() (bytes int64) {
	for _, row := range o.blocks.Chunks {
		for _, c := range row {
			if bytes += int64(unsafe.Sizeof(c)); &c[0] != &emptyChunk[0] {
				bytes += int64(len(c)) * int64(unsafe.Sizeof(c[0]))
			}
		}
	}
	return bytes
}
