package trace

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// traceRaster takes the lane's leg through one copy of a raster, in one go.
func (t *tracer) traceRaster(l *lane, leaf accel.Leaf) {
	f, r, rt := t.tree.Frame, t.tree.Raster(leaf.Source), &t.raster
	ground := geom.IsGround(r.Set.Shape)
	if r.Layers&l.layers == 0 || r.Set.Shape == soa.Column && l.skipColumns || !ground && l.blocked || t.ctx.Err() != nil {
		return
	}
	rt.From, rt.Heading = f.ToMetric(l.path.From.Vec().Sub(t.tree.Sites[leaf.Index])), l.path.Heading.Vec()
	rt.Enter, rt.Leave, rt.Until = greater(l.near, l.path.Enter), l.path.Leave, l.until
	rt.Tol, rt.TieEpsilon, rt.Clear = f.Tol, f.TieEpsilon, f.Tol-l.path.Before
	if ground && l.path.Enter <= rt.Clear {
		l.lift = greater(l.lift, r.Field.Lift(rt.From, f.Tol))
	}
	rt.Lift, rt.List = l.lift, t.goal == every
	rt.Passages, rt.Depth, rt.Cells = rt.Passages[:0], 0, 0
	r.Trace(rt)
	if rt.Leave <= f.Tol && ground && l.atEye() && l.path.Last(f) {
		r.Field.Enclose(rt)
	}
	l.ray.Depth[0] += rt.Depth
	t.work.Steps += rt.Cells
	for _, p := range rt.Passages {
		if p.Distance >= l.rastersFrom && p.Distance <= l.until {
			t.note(l, &hit{leaf.Source, uint32(p.Cell), 0, p.Distance, p.Length, p.Share, p.Extinction})
		}
	}
}
