package raster

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Aim sets a line to the tracer's stretch, and its walk to the face that it enters by. It fails if that meets no cell.
func (o *Occupancy) Aim(t *Tracer, l *kernel.BlockLine, w *kernel.BlockWalk) bool {
	const flattest = 1e-6
	from, heading, inward := t.From, t.Heading, t.Inward
	if math.Abs(heading.X) < flattest || math.Abs(heading.Y) < flattest || math.Abs(heading.Z) < flattest {
		// A line in a face counts as just above it.
		settle := func(from, heading, inward float64) (float64, float64, float64) {
			if aslant := math.Abs(heading); aslant != 0 && (aslant >= flattest || aslant*(t.Leave-t.Enter) >= t.TieEpsilon) {
				return from, heading, inward
			}
			return from + float64(t.Enter*heading) + t.TieEpsilon + float64(2*inward), kernel.Still, 0
		}
		from.X, heading.X, inward.X = settle(from.X, heading.X, inward.X)
		from.Y, heading.Y, inward.Y = settle(from.Y, heading.Y, inward.Y)
		from.Z, heading.Z, inward.Z = settle(from.Z, heading.Z, inward.Z)
	}
	from, pace, inward := from.Mul(o.perCell), heading.Mul(o.perCell), inward.Mul(o.perCell)
	start := from.Add(pace.Times(t.Enter)).Add(inward)
	l.From.Set(from)
	l.Pace.Set(pace)
	l.Start.Set(start)
	l.From[3], l.Pace[3] = 0.5, -kernel.Still
	l.Enter, l.Leave, l.Blocks, w.Face = t.Enter, min(t.Leave-t.TieEpsilon, t.Until), &o.blocks, -1
	cells := &o.blocks.Cells
	inside := start.X >= 0 && start.X < cells[0] && start.Y >= 0 && start.Y < cells[1] && start.Z >= 0 && start.Z < cells[2]
	return inside || enterBlocks(t, l, w, inward)
}

// enterBlocks moves the start of a line that begins outside the voxels up to them.
func enterBlocks(t *Tracer, l *kernel.BlockLine, w *kernel.BlockWalk, inward frame.Vec) bool {
	enter, leave := math.Inf(-1), l.Leave
	for a, cells := range l.Blocks.Cells[:3] {
		inverse := 1 / l.Pace[a]
		low, high := -l.From[a]*inverse, (cells-l.From[a])*inverse
		if !(l.Start[a] >= 0 && l.Start[a] < cells) && min(low, high) > enter {
			enter, w.Face = min(low, high), a
		}
		leave = min(leave, max(low, high))
	}
	// The first cell is that of a moment before, so that no step is lost between one raster and the next.
	l.Enter = max(enter, t.Enter)
	l.Start.Set(l.From.Vec().Add(l.Pace.Vec().Times(max(enter-t.TieEpsilon, t.Enter))).Add(inward))
	return enter <= leave && enter >= t.Enter-t.TieEpsilon
}

// Passage returns that through a walk's cell, as if no wall ended it.
func (o *Occupancy) Passage(l *kernel.BlockLine, w *kernel.BlockWalk) (cell int, enter, leave float64) {
	x, y, z := w.Cell()
	return (z*o.Size[1]+y)*o.Size[0] + x, l.Enter + float64(w.Time*l.PerTime), l.Enter + float64(min(w.Next[0], w.Next[1], w.Next[2])*l.PerTime)
}

// Begin aims the tracer's own walk. It fails as [Occupancy.Aim] does.
func (t *Tracer) Begin(o *Occupancy) bool {
	k := &t.walker
	k.Lines, k.Walks, k.Going.Len, k.Entering.Len = t.Line[:], t.Own[:], 0, 1
	return o.Aim(t, &t.Line[0], &t.Own[0])
}

// Walk takes the tracer's own walk to the next opaque cell, or reports that there is none.
func (t *Tracer) Walk() bool {
	k := &t.walker
	if k.Entering.Len == 0 { // it has begun, and goes on
		k.Going.Add(0, 0)
	}
	for k.Steps = 0; k.Entering.Len+k.Going.Len > 0; {
		k.Walk()
	}
	t.Cells += k.Steps
	return t.Own[0].Opaque
}

// Trace implements [Raster].
func (o *Occupancy) Trace(t *Tracer) {
	w := &t.Own[0]
	for going := t.Begin(o); going && t.Walk(); w.Cross(0) {
		if cell, enter, leave := o.Passage(&t.Line[0], w); leave > t.Clear {
			t.block(cell, enter, max(min(leave, t.Leave), enter))
			if t.Passages[len(t.Passages)-1].Face = w.Face; !t.List {
				return
			}
		}
	}
}
