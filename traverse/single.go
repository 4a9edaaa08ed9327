package traverse

import (
	"context"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// Walk hands everything that a gaze meets to an eye, nearest first, opaque or not. The eye returns
// whether the gaze goes on; if not, it ends as Blocked at that hit. An object in several voxels is
// handed over once each time that it is crossed. Hits at one distance come by shape, and then by index.
func (g *Grid) Walk(gaze Gaze, eye func(Hit) bool) End {
	s := g.borrowSingle()
	end := walk(context.Background(), s, &gaze, eye)
	g.singles.Put(s)
	return end
}

func walk(ctx context.Context, s *trace.Single, gaze *Gaze, eye func(Hit) bool) (end End) {
	gaze.copyTo(&s.Gaze)
	end.copyFrom(s.Ordered(ctx, func(h trace.Hit) bool {
		return eye(Hit{
			Shape: h.Shape, Index: h.Row, Distance: h.Distance, At: outer(h.At),
			Length: h.Length, Transmittance: h.Transmittance, Normal: outer(h.Normal),
			Placed: h.Placing >= 0, Placing: max(h.Placing, 0),
		})
	}))
	return end
}

// First runs a gaze to the nearest opaque object, dimmed by whatever it passes on the way.
func (g *Grid) First(gaze Gaze) (end End) {
	g.one(&gaze, trace.First, &end)
	return end
}

// Any is like [Grid.First], but a gaze that is blocked may name any opaque object on its path.
// It is the faster way to ask whether a line is clear.
func (g *Grid) Any(gaze Gaze) (end End) {
	g.one(&gaze, trace.Any, &end)
	return end
}

func (g *Grid) one(gaze *Gaze, goal trace.Goal, end *End) {
	s := g.borrowSingle()
	gaze.copyTo(&s.Gaze)
	end.copyFrom(s.Trace(goal))
	g.singles.Put(s)
}

func (g *Grid) borrowSingle() *trace.Single {
	if s, ok := g.singles.Get().(*trace.Single); ok {
		s.Bind(g.index)
		return s
	}
	return trace.NewSingle(g.index)
}

// copyTo goes field by field, since a copy of a whole struct that was just written stalls the processor.
func (g *Gaze) copyTo(to *trace.Gaze) {
	to.From, to.Dir = inner(g.From), inner(g.Dir)
	to.Near, to.Range = g.Near, g.Range
	to.Layers, to.Normals = g.Layers, g.Normals
	to.Incident, to.Bounce = g.Incident, nil
	to.Ignored[0], to.Ignored[1] = g.Ignore, g.IgnoreToo
}

func (e *End) copyFrom(from *trace.End) {
	e.Reason, e.Distance = Reason(from.Fate), from.Distance
	e.At, e.Dir = outer(from.At), outer(from.Dir)
	e.Transmittance, e.Normal = from.Transmittance, outer(from.Normal)
	e.Shape, e.Index = from.Shape, from.Row
	e.Placed, e.Placing = from.Placing >= 0, max(from.Placing, 0)
	e.Incident = from.Incident
}

func inner(v soa.Vec) frame.Vec { return frame.Vec(v) }
func outer(v frame.Vec) soa.Vec { return soa.Vec(v) }
