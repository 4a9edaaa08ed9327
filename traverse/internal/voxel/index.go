// Package voxel lists, for each cell of a grid, the records that touch it.
//
// One grid suits only objects of one size that are evenly spread. So the stock's trees are cut into
// parts that are, and each part gets a grid that fits it tightly, at its own resolution. A forest is
// one part; a dense tree on a plain is two; a gaze skips the empty space between parts.
package voxel

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Index is the grids of a stock.
type Index struct {
	*geom.Geometry
	kernel.Voxels

	// Regions is a forest in preorder, whose leaves are the parts.
	Regions []Region
}

// Region is a box around one part or several.
type Region struct {
	Sides [2]frame.Triple // low and high, in units
	Skip  int             // the first region that is not within this one
	Part  *Part           // nil unless it is a leaf
}

// Part is a run of records with its own grid.
type Part struct {
	Set          *geom.Set
	Scale, Shift frame.Triple // a place is at place*Scale + Shift in fine steps
	Stride       [3]int32
	Cell         int32 // its first

	Records, RecordSize uintptr

	node    int32
	cells   [3]int
	entries float64 // an estimate
}

// mostEntries keeps the words, two an entry, and the cells numbered in 32 bits.
const mostEntries = 1<<31 - 2*kernel.Width

// New builds the index in linear time. Cells, unless zero, forces for each shape a grid over the whole
// box, with that many cells along each axis.
func New(ctx context.Context, s *geom.Geometry, cells, workers int) (*Index, error) {
	x := &Index{Geometry: s}
	for _, set := range s.Sets {
		planner{x, set, cells}.plan(0)
	}
	total, entries := 0, 0.0
	for _, region := range x.Regions {
		if p := region.Part; p != nil {
			p.Cell = int32(total)
			total += p.cells[0] * p.cells[1] * p.cells[2]
			entries += p.entries
		}
	}
	if total > mostEntries || entries > mostEntries {
		return nil, fmt.Errorf("the grid would have %d cells with about %.2g entries, and the limit of each is %d", total, entries, mostEntries)
	}
	return x, x.bin(ctx, total, workers)
}

// Bytes returns the memory that the index and its stock hold.
func (x *Index) Bytes() int64 {
	return x.Geometry.Bytes() + columns.Bytes(x.Regions) + columns.Bytes(x.Occupied) + columns.Bytes(x.Starts) + columns.Bytes(x.Words)
}

// Bounds returns the low and the high corner of one of the part's cells.
func (p *Part) Bounds(cell int32) (sides [2]frame.Triple) {
	for a, stride := range p.Stride {
		layer := int((cell-p.Cell)/stride) % p.cells[a]
		for side := range sides {
			sides[side][a] = (float64((layer+side)*kernel.Fine) - p.Shift[a]) / p.Scale[a]
		}
	}
	return sides
}
