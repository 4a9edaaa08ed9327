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

// A slab is a run of cells that one worker fills alone: some layers of a grid along its slowest
// axis.
type slab struct {
	*Grid
	axis, from, to int // the layers
	start          uint32
	entries        int
}

func (s *slab) span() (first, end int) {
	return s.from * int(s.Stride[s.axis]), s.to * int(s.Stride[s.axis])
}

type binner struct {
	geom.Reader
	kernel.Spreader
	frame   *frame.Frame
	cursors []cursor
}

// A cursor says where a cell's next filter goes, and how far behind it its primitive does.
type cursor struct{ word, entries uint32 }

// bin is a counting sort of the entries by cell.
func bin(ctx context.Context, f *frame.Frame, grids []*Grid, workers int) error {
	allot(grids, func(g *Grid) (*[]uint32, int) { return &g.Starts, g.count() + 1 })
	allot(grids, func(g *Grid) (*[]uint32, int) { return &g.Occupied, g.count()/32 + 1 })
	slabs := slabsOf(grids)
	binners := pool.Each(workers, func() *binner { return &binner{frame: f} })
	err := pool.Phase(ctx, "bin", workers, len(slabs), func(worker, task int) { binners.Of(worker).count(ctx, &slabs[task]) })
	if err != nil {
		return err
	}
	entries := 0
	for i := range slabs {
		s := &slabs[i]
		if entries += s.entries; entries > mostEntries {
			return fmt.Errorf("the grid would have more entries than the limit, %d", mostEntries)
		}
		total := &s.Starts[s.count()]
		s.start = *total
		*total += uint32(s.entries)
	}
	allot(grids, func(g *Grid) (*[]uint32, int) { return &g.Words, 2*int(g.Starts[g.count()]) + kernel.Width })
	err = pool.Phase(ctx, "bin", workers, len(slabs), func(worker, task int) { binners.Of(worker).fill(ctx, &slabs[task]) })
	if err != nil {
		return err
	}
	return pool.Phase(ctx, "bin", workers, len(slabs), func(_, task int) { slabs[task].markOccupied() })
}

// allot gives each grid a column of its own length. They lie end to end, so that they fill huge pages.
func allot(grids []*Grid, column func(*Grid) (*[]uint32, int)) {
	total := 0
	for _, g := range grids {
		_, length := column(g)
		total += length
	}
	rest := columns.Make[uint32](total)
	for _, g := range grids {
		into, length := column(g)
		*into, rest = rest[:length:length], rest[length:]
	}
}

// slabsOf cuts the grids. A leaf of the set's tree that lies in two slabs is read twice, so they are
// not made thin. The cuts affect the order within a cell, so they must not follow from the machine.
func slabsOf(grids []*Grid) (slabs []slab) {
	const primitives, thinnest = 1 << 16, 16
	for _, p := range grids {
		axis := p.axes()[2]
		layers := p.cells[axis]
		n := max(min(int(p.Set.Tree[p.Node].Count)/primitives, layers/thinnest)&^1, 1)
		for i := range n {
			slabs = append(slabs, slab{Grid: p, axis: axis, from: i * layers / n, to: (i + 1) * layers / n})
		}
	}
	return slabs
}

func (b *binner) count(ctx context.Context, s *slab) {
	counts := s.Starts
	b.spread(ctx, s, func() {
		for _, cell := range b.Cells[:b.Entries] {
			counts[cell]++
		}
		s.entries += b.Entries
	})
}

func (b *binner) fill(ctx context.Context, s *slab) {
	first, end := s.span()
	b.cursors = columns.Reuse(b.cursors, end-first)
	cursors, words, start := b.cursors, s.Words, s.start
	for i, entries := range s.Starts[first:end] {
		s.Starts[first+i], cursors[i] = start, cursor{2 * start, entries}
		start += entries
	}
	b.spread(ctx, s, func() {
		for i, cell := range b.Cells[:b.Entries] {
			c := &cursors[int(cell)-first]
			words[c.word], words[c.word+c.entries] = b.Filters[i], b.Owners[i]
			c.word++
		}
	})
}

// spread calls take each time that the spreader holds more of a slab's entries.
func (b *binner) spread(ctx context.Context, s *slab, take func()) {
	for a, scale := range s.Scale {
		pad := kernel.StepEpsilon + float64(geom.BoundsEpsilon*scale)
		b.Scale[a], b.Down[a], b.Up[a] = float32(scale), float32(s.Shift[a]-pad), float32(s.Shift[a]+pad)
		b.Least[a], b.Most[a] = 0, float32(s.cells[a]*kernel.Fine-1)
	}
	a, tree := s.axis, s.Set.Tree
	b.Least[a], b.Most[a] = float32(s.from*kernel.Fine), float32(s.to*kernel.Fine-1)
	b.Stride = s.Stride
	for i := s.Node; i < tree[s.Node].Skip; {
		n := &tree[i]
		if float32(n.High[a]*b.Scale[a])+b.Up[a] < b.Least[a] || float32(n.Low[a]*b.Scale[a])+b.Down[a] >= b.Most[a]+1 {
			i = n.Skip
			continue
		}
		if i++; !n.Leaf() {
			continue
		}
		b.Reader.Boxes(b.frame, s.Set, n, &b.Spreader.Boxes)
		for b.FirstPrimitive, b.Done = uint32(n.First), 0; b.Spread(); take() {
			if ctx.Err() != nil {
				return
			}
		}
	}
}

// markOccupied writes the words whose first cells are in the slab.
func (s *slab) markOccupied() {
	first, end := s.span()
	for first = (first + 31) &^ 31; first < end; first += 32 {
		var word uint32
		starts := s.Starts[first:min(first+32+1, len(s.Starts))]
		for i := range len(starts) - 1 {
			word |= (starts[i] - starts[i+1]) & (1 << 31) >> i
		}
		s.Occupied[first/32] = word
	}
}
