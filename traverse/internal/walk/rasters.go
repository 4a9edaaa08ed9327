package walk

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// traceRasters takes the lane's leg through the objects that are their own grids.
func (w *Walker) traceRasters(i int) {
	l, t, f := &w.lanes[i], &w.tracer, w.index.Frame
	t.Heading, t.Enter, t.Leave = l.path.Heading.Vec(), max(l.path.Enter, l.near), l.path.Leave
	t.Tol, t.TieEpsilon, t.Clear, t.List = f.Tol, f.TieEpsilon, f.Tol-l.path.Before, w.goal == every
	if l.path.Leave < l.listed {
		return
	}
	for k, plots := 0, w.index.Plots; k < len(plots) && !l.over; {
		p := &plots[k]
		if len(plots) > 1 { // a raster clips the line itself
			w.Cells++
			if enter, leave := clip(&l.path.Line, &p.Sides, frame.Rank(t.Enter), frame.Rank(min(t.Leave, l.until))); enter > leave {
				k = p.Skip
				continue
			}
		}
		k++
		r := p.Raster
		if r == nil || r.Layers&l.layers == 0 || l.overColumns && r.Set.Shape == soa.Column {
			continue
		}
		t.From, t.Until = f.ToMetric(l.path.From.Vec().Sub(p.Site)), l.until
		if r.Set.Shape == soa.Column && l.path.Enter <= t.Clear {
			l.lift = max(l.lift, r.Field.Lift(t.From, f.Tol))
		}
		t.Lift = l.lift
		t.Passages, t.Depth, t.Cells = t.Passages[:0], 0, 0
		r.Trace(t)
		if t.Leave <= f.Tol && r.Set.Shape == soa.Column && l.atEye() && l.path.Last(f) {
			r.Field.Enclose(t)
		}
		l.depth, w.Cells = l.depth+t.Depth, w.Cells+t.Cells
		w.notePassages(i, r)
	}
}

func (w *Walker) notePassages(i int, r *geom.Raster) {
	l := &w.lanes[i]
	for _, p := range w.tracer.Passages {
		switch {
		case p.Distance < l.listed || p.Distance > l.until:
		case w.goal != every:
			w.block(i, &r.Set, uint32(p.Cell), p.Distance)
		default:
			w.list(l, meeting{&r.Set, uint32(p.Cell), 0, p.Distance, p.Length, p.Share, p.Extinction})
		}
	}
}
