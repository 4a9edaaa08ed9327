package walk

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
)

// Visit is a gaze's way through one cell, in the world's measures.
type Visit struct {
	Low, High, From, To frame.Vec
	Distance            float64
	Objects             int
}

// Visits reports each cell that a gaze steps through, as if it met nothing, until told to stop.
func (w *Walker) Visits(x *voxel.Index, gaze *Gaze, visit func(Visit) bool) {
	w.prepare(x, every, 1)
	defer w.release()
	l, c := &w.lanes[0], &w.crowd
	c.Occupied = slices.Repeat([]uint32{^uint32(0)}, len(x.Occupied)) // so that the DDA notes every cell
	l.start(x.Frame, gaze)
	for w.proceed(0) {
		for c.Finished = 0; c.Finished&1 == 0; {
			c.Step()
			for _, cell := range c.Visited[:c.Visits] {
				if !visit(w.visit(l, cell)) {
					return
				}
			}
		}
	}
}

func (w *Walker) visit(l *lane, cell int32) Visit {
	x := w.index
	bounds := x.Regions[l.region-1].Part.Bounds(cell)
	first, last := clip(&l.path.Line, &bounds, frame.Rank(l.began), frame.Rank(min(l.began+kernel.Span/l.pace, l.path.Leave)))
	enter, leave := first.Distance(), max(first, last).Distance()
	return Visit{
		Low: x.World(bounds.Sides[0].Vec()), High: x.World(bounds.Sides[1].Vec()),
		From: x.World(l.path.At(enter)), To: x.World(l.path.At(leave)),
		Distance: (enter + l.path.Before) / x.Metric, Objects: int(x.Starts[cell+1] - x.Starts[cell]),
	}
}
