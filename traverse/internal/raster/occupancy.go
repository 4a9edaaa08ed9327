package raster

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Occupancy is a box of cells that are each empty or opaque, at a bit a cell. Cubes of 4 cells a side are
// bricks, and those of 32 are chunks. An edited copy shares all other chunks with its original.
type Occupancy struct {
	Cell frame.Vec
	Size [3]int

	perCell frame.Vec
	rows    [][]chunk // of chunks along x; by z, and then by y
	perSlab int       // rows
}

const (
	brickBits, chunkBits = 2, 5
	chunkSide            = 1 << chunkBits
	bricksAcross         = 1 << (chunkBits - brickBits)

	// LongestOccupancy bounds the cells along each axis, so that times along a line fit their integers.
	LongestOccupancy = 1 << 20
)

// A chunk has only those of its layers that hold cells.
type chunk []layer

// A layer is one brick high.
type layer struct {
	// clearance is zero for a brick with an opaque cell. For another, it has the bits of the side of the
	// largest aligned cube around it that is empty.
	clearance [bricksAcross * bricksAcross]uint8
	bricks    [bricksAcross * bricksAcross]uint64
}

func brickOf(x, y int) int {
	return y>>brickBits&(bricksAcross-1)*bricksAcross + x>>brickBits&(bricksAcross-1)
}

func layerOf(z int) int      { return z >> brickBits & (bricksAcross - 1) }
func bitOf(x, y, z int) uint { return uint(x&3 | y&3<<2 | z&3<<4) }

var emptyChunk = func() chunk {
	c := make(chunk, bricksAcross)
	c.summarise()
	return c
}()

// NewOccupancy returns one whose rows of chunks are still to be filled.
func NewOccupancy(cell frame.Vec, size [3]int) *Occupancy {
	return &Occupancy{
		Cell: cell, Size: size, perCell: frame.V(1/cell.X, 1/cell.Y, 1/cell.Z),
		perSlab: chunksIn(size[1]), rows: make([][]chunk, chunksIn(size[1])*chunksIn(size[2])),
	}
}

func chunksIn(cells int) int { return (cells + chunkSide - 1) >> chunkBits }

// Rows returns the number of rows of chunks.
func (o *Occupancy) Rows() int { return len(o.rows) }

// Fill sets one row of chunks from all the cells, which are opaque unless zero.
func (o *Occupancy) Fill(row int, cells []uint8) {
	firstY, firstZ := row%o.perSlab*chunkSide, row/o.perSlab*chunkSide
	endY, endZ := min(firstY+chunkSide, o.Size[1]), min(firstZ+chunkSide, o.Size[2])
	chunks := make([]chunk, chunksIn(o.Size[0]))
	for z := firstZ; z < endZ; z++ {
		for y := firstY; y < endY; y++ {
			line := cells[(z*o.Size[1]+y)*o.Size[0]:][:o.Size[0]]
			for x := 0; x < len(line); x += 8 {
				opaque := opaqueOf(line[x:])
				if opaque == 0 {
					continue
				}
				c := &chunks[x>>chunkBits]
				if *c == nil {
					*c = make(chunk, layerOf(endZ-1)+1)
				}
				pair := (*c)[layerOf(z)].bricks[brickOf(x, y):]
				pair[0] |= opaque & 15 << bitOf(0, y, z)
				pair[1] |= opaque >> 4 << bitOf(0, y, z)
			}
		}
	}
	for i, c := range chunks {
		if c == nil {
			chunks[i] = emptyChunk[:layerOf(endZ-1)+1]
		} else {
			c.summarise()
		}
	}
	o.rows[row] = chunks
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

// summarise sets the clearances.
func (c chunk) summarise() {
	var full [bricksAcross]uint64 // by layer, a bit for each brick that has an opaque cell
	for z := range c {
		for i, brick := range &c[z].bricks {
			full[z] |= (brick | -brick) >> 63 << i
		}
	}
	var whole uint64
	for _, bricks := range full {
		whole |= bricks
	}
	for z := range c {
		twos := full[z] | full[z^1]
		fours := spread(twos|full[z^2]|full[z^3], 4)
		twos = spread(twos, 2)
		eights := -((whole | -whole) >> 63)
		for y := range bricksAcross {
			empty := func(bricks uint64) uint64 { return bytesOf(uint8(^bricks >> (y * bricksAcross))) }
			clearances := brickBits*empty(full[z]) + empty(twos) + empty(fours) + empty(eights)
			binary.LittleEndian.PutUint64(c[z].clearance[y*bricksAcross:], clearances)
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

// bytesOf gives each bit a byte of its own.
func bytesOf(bits uint8) uint64 {
	const ones = 0x0101010101010101
	return (uint64(bits)*ones&0x8040201008040201 + 0x7f*ones) >> 7 & ones
}

// Editor makes an edited copy.
type Editor struct {
	from, to *Occupancy
	chunks   []chunk // the copy's own
}

// Edit returns an editor that leaves the occupancy as it is.
func (o *Occupancy) Edit() Editor {
	edited := *o
	edited.rows = slices.Clone(o.rows)
	return Editor{from: o, to: &edited}
}

// Set makes a cell opaque or empty.
func (e *Editor) Set(cell int, opaque bool) {
	x, y, z := e.to.coordinates(cell)
	number := z>>chunkBits*e.to.perSlab + y>>chunkBits
	row, shared := &e.to.rows[number], e.from.rows[number]
	if &(*row)[0] == &shared[0] {
		*row = slices.Clone(shared)
	}
	c := &(*row)[x>>chunkBits]
	if &(*c)[0] == &shared[x>>chunkBits][0] {
		*c = slices.Clone(*c)
		e.chunks = append(e.chunks, *c)
	}
	brick := &(*c)[layerOf(z)].bricks[brickOf(x, y)]
	if *brick &^= 1 << bitOf(x, y, z); opaque {
		*brick |= 1 << bitOf(x, y, z)
	}
}

// Done returns the copy.
func (e *Editor) Done() *Occupancy {
	for _, c := range e.chunks {
		c.summarise()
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
	for _, row := range o.rows {
		for _, c := range row {
			if bytes += int64(unsafe.Sizeof(c)); &c[0] != &emptyChunk[0] {
				bytes += int64(len(c)) * int64(unsafe.Sizeof(c[0]))
			}
		}
	}
	return bytes
}
