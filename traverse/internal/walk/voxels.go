package walk

import (
	"context"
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
	w.prepare(context.Background(), x, every, 1)
	defer w.release()
	l, c := &w.lanes[0], &w.crowd
	c.Occupied = slices.Repeat([]uint32{^uint32(0)}, len(x.Occupied)) // so that the DDA notes every cell
	l.start(x.Frame, gaze)
	for w.proceed(0) {
		enter := l.began
		for c.Finished = 0; c.Finished&1 == 0; {
			c.Step()
			for _, cell := range c.Visited[:c.Visits] {
				if !visit(w.visit(l, cell, &enter)) {
					return
				}
			}
		}
	}
}

// visit describes a cell that is entered at a distance, and moves that on to where it is left.
func (w *Walker) visit(l *lane, cell int32, distance *float64) Visit {
	x, path := w.index, &l.path
	sides := x.Regions[l.region-1].Part.Bounds(cell)
	enter, leave := *distance, min(l.began+kernel.Span/l.pace, path.Leave)
	for a, pace := range path.Dir {
		if pace != 0 {
			leave = min(leave, max((sides[0][a]-path.From[a])/pace, (sides[1][a]-path.From[a])/pace))
		}
	}
	*distance = max(enter, leave)
	return Visit{
		Low: x.World(sides[0].Vec()), High: x.World(sides[1].Vec()), From: x.World(path.At(enter)), To: x.World(path.At(*distance)),
		Distance: (enter + path.Before) / x.Metric, Objects: int(x.Starts[cell+1] - x.Starts[cell]),
	}
}
