package voxel

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// A filler makes the cells of some grids.
type filler struct {
	*frame.Frame
	kernel.Voxels
	grids []*Grid
}

// A slab is a run of cells that one worker fills alone: some layers of a grid along its slowest
// axis.
type slab struct {
	*Grid
	axis, from, to int // the layers
	start, entries int
}

func (s *slab) span() (first, end int) {
	return int(s.Cell) + s.from*int(s.Stride[s.axis]), int(s.Cell) + s.to*int(s.Stride[s.axis])
}

type binner struct {
	geom.Reader
	kernel.Spreader
	cursors []cursor
}

// A cursor says where a cell's next filter goes, and how far behind it its primitive does.
type cursor struct{ word, entries uint32 }

// bin is a counting sort of the entries by cell.
func (x *filler) bin(ctx context.Context, cells, workers int) error {
	x.Starts, x.Occupied = columns.Make[uint32](cells+1), columns.Make[uint32](cells/32+1)
	slabs := x.slabs()
	binners := pool.Each(workers, func() *binner { return new(binner) })
	err := pool.Phase(ctx, "bin", workers, len(slabs), func(worker, task int) {
		b, s, counts := binners.Of(worker), &slabs[task], x.Starts
		b.spread(ctx, x, s, func() {
			for _, cell := range b.Cells[:b.Entries] {
				counts[cell]++
			}
			s.entries += b.Entries
		})
	})
	if err != nil {
		return err
	}
	entries := 0
	for i := range slabs {
		slabs[i].start, entries = entries, entries+slabs[i].entries
	}
	if entries > mostEntries {
		return fmt.Errorf("the grid would have %d entries, more than the limit, %d", entries, mostEntries)
	}
	x.Starts[cells], x.Words = uint32(entries), columns.Make[uint32](2*entries+kernel.Width)
	err = pool.Phase(ctx, "bin", workers, len(slabs), func(worker, task int) {
		binners.Of(worker).fill(ctx, x, &slabs[task])
	})
	if err != nil {
		return err
	}
	const block = 1 << 16
	return pool.Phase(ctx, "bin", workers, pool.Chunks(cells, block), func(_, task int) {
		x.markOccupied(pool.Chunk(cells, block, task))
	})
}

// slabs cuts the grids. A leaf of the set's tree that lies in two slabs is read twice, so they are
// not made thin. The cuts affect the order within a cell, so they must not follow from the machine.
func (x *filler) slabs() (slabs []slab) {
	const primitives, thinnest = 1 << 16, 16
	for _, p := range x.grids {
		axis := p.axes()[2]
		layers := p.cells[axis]
		n := max(min(int(p.Set.Tree[p.Node].Count)/primitives, layers/thinnest)&^1, 1)
		for i := range n {
			slabs = append(slabs, slab{Grid: p, axis: axis, from: i * layers / n, to: (i + 1) * layers / n})
		}
	}
	return slabs
}

func (b *binner) fill(ctx context.Context, x *filler, s *slab) {
	first, end := s.span()
	b.cursors = columns.Reuse(b.cursors, end-first)
	cursors, words, start := b.cursors, x.Words, uint32(s.start)
	for i, entries := range x.Starts[first:end] {
		x.Starts[first+i], cursors[i] = start, cursor{2 * start, entries}
		start += entries
	}
	b.spread(ctx, x, s, func() {
		for i, cell := range b.Cells[:b.Entries] {
			c := &cursors[int(cell)-first]
			words[c.word], words[c.word+c.entries] = b.Filters[i], b.Owners[i]
			c.word++
		}
	})
}

// spread calls take each time that the spreader holds more of a slab's entries.
func (b *binner) spread(ctx context.Context, x *filler, s *slab, take func()) {
	for a, scale := range s.Scale {
		pad := kernel.StepEpsilon + float64(geom.BoundsEpsilon*scale)
		b.Scale[a], b.Down[a], b.Up[a] = float32(scale), float32(s.Shift[a]-pad), float32(s.Shift[a]+pad)
		b.Least[a], b.Most[a] = 0, float32(s.cells[a]*kernel.Fine-1)
	}
	a, tree := s.axis, s.Set.Tree
	b.Least[a], b.Most[a] = float32(s.from*kernel.Fine), float32(s.to*kernel.Fine-1)
	b.Stride, b.Cell = s.Stride, s.Cell
	for i := s.Node; i < tree[s.Node].Skip; {
		n := &tree[i]
		if float32(n.High[a]*b.Scale[a])+b.Up[a] < b.Least[a] || float32(n.Low[a]*b.Scale[a])+b.Down[a] >= b.Most[a]+1 {
			i = n.Skip
			continue
		}
		if i++; !n.Leaf() {
			continue
		}
		b.Reader.Boxes(x.Frame, s.Set, n, &b.Spreader.Boxes)
		for b.Record, b.Done = uint32(n.First), 0; b.Spread(); take() {
			if ctx.Err() != nil {
				return
			}
		}
	}
}

func (x *filler) markOccupied(first, end int) {
	for ; first < end; first += 32 {
		var word uint32
		starts := x.Starts[first : min(first+32, end)+1]
		for i := range len(starts) - 1 {
			word |= (starts[i] - starts[i+1]) & (1 << 31) >> i
		}
		x.Occupied[first/32] = word
	}
}
