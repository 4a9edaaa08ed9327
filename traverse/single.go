package traverse

import (
	"context"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// Walk hands everything that a gaze meets to an eye, nearest first, opaque or not. The eye returns
// whether the gaze goes on; if not, it ends as Blocked at that hit. An object in several voxels is
// handed over once per meeting. Meetings at one distance come by shape, and then by index.
func (g *Grid) Walk(gaze Gaze, eye func(Hit) bool) End {
	s, asked := g.borrowSingle(), gaze.inner()
	end := walk(context.Background(), s, &asked, eye)
	g.singles.Put(s)
	return end
}

func walk(ctx context.Context, s *trace.Single, gaze *trace.Gaze, eye func(Hit) bool) End {
	return outerEnd(s.Ordered(ctx, gaze, func(h trace.Hit) bool {
		return eye(Hit{
			Shape: h.Shape, Index: h.Row, Distance: h.Distance, At: outer(h.At),
			Length: h.Length, Transmittance: h.Transmittance, Normal: outer(h.Normal),
		})
	}))
}

// First runs a gaze to the nearest opaque object, dimmed by whatever it passes on the way.
func (g *Grid) First(gaze Gaze) End { return g.one(&gaze, trace.First) }

// Any is like [Grid.First], but a gaze that is blocked may name any opaque object on its path.
// It is the faster way to ask whether a line is clear.
func (g *Grid) Any(gaze Gaze) End { return g.one(&gaze, trace.Any) }

func (g *Grid) one(gaze *Gaze, goal trace.Goal) End {
	s, asked := g.borrowSingle(), gaze.inner()
	end := outerEnd(s.Trace(&asked, goal))
	g.singles.Put(s)
	return end
}

func (g *Grid) borrowSingle() *trace.Single {
	if s, ok := g.singles.Get().(*trace.Single); ok {
		return s
	}
	return trace.NewSingle(g.index)
}

func (g *Gaze) inner() trace.Gaze {
	return trace.Gaze{From: inner(g.From), Dir: inner(g.Dir), Near: g.Near, Range: g.Range, Layers: g.Layers, Normals: g.Normals}
}

func outerEnd(e *trace.End) End {
	return End{
		Reason: Reason(e.Fate), Distance: e.Distance, At: outer(e.At), Dir: outer(e.Dir),
		Transmittance: e.Transmittance, Shape: e.Shape, Index: e.Row, Normal: outer(e.Normal),
	}
}

func inner(v soa.Vec) frame.Vec { return frame.Vec(v) }
func outer(v frame.Vec) soa.Vec { return soa.Vec(v) }
