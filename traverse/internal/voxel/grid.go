// Package voxel lists, for each cell of a grid, the primitives that touch it.
//
// One grid suits only objects of one size that are evenly spread. So a set's tree is cut into runs
// that are, and each gets a grid that fits it tightly, at its own resolution. An even crop is one
// grid; a dense tree on a plain is two.
package voxel

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Grid is a grid over the primitives under one node of a set's tree.
type Grid struct {
	kernel.Voxels
	Set          *geom.Set
	Node         int32
	Sides        [2]frame.Triple // low and high, in units
	Scale, Shift frame.Triple    // a place is at place*Scale + Shift in fine steps
	Stride       [3]int32

	Primitives, PrimitiveSize uintptr // where the set's primitives are, for prefetching

	cells   [3]int
	entries float64 // an estimate
}

// mostEntries keeps the words, two an entry, and the cells numbered in 32 bits.
const mostEntries = 1<<31 - 2*kernel.Width

// Fill lists the primitives in the cells of some grids, in linear time.
func Fill(ctx context.Context, f *frame.Frame, grids []*Grid, workers int) error {
	cells, entries := 0, 0.0
	for _, g := range grids {
		cells += g.count()
		entries += g.entries
	}
	if cells > mostEntries || entries > mostEntries {
		return fmt.Errorf("the grid would have %d cells with about %.2g entries, and the limit of each is %d", cells, entries, mostEntries)
	}
	if len(grids) == 0 {
		return nil
	}
	return bin(ctx, f, grids, workers)
}

func (g *Grid) count() int { return g.cells[0] * g.cells[1] * g.cells[2] }

// Bytes returns the memory under the cells.
func (g *Grid) Bytes() int64 {
	return columns.Bytes(g.Occupied) + columns.Bytes(g.Starts) + columns.Bytes(g.Words)
}

// Bounds returns the low and the high corner of one of the grid's cells.
func (g *Grid) Bounds(cell int32) (sides [2]frame.Triple) {
	for a, stride := range g.Stride {
		layer := int(cell/stride) % g.cells[a]
		for side := range sides {
			sides[side][a] = (float64((layer+side)*kernel.Fine) - g.Shift[a]) / g.Scale[a]
		}
	}
	return sides
}
