package traverse

import (
	"context"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/walk"
)

// Walk hands everything that a gaze meets to an eye, nearest first, opaque or not. The eye returns
// whether the gaze goes on; if not, it ends as Blocked at that hit. An object in several voxels is
// handed over once per meeting. Meetings at one distance come by shape, and then by index.
func (g *Grid) Walk(gaze Gaze, eye func(Hit) bool) End {
	b := g.borrow()
	defer g.batches.Put(b)
	return g.walk(context.Background(), b.walker(0), gaze, eye)
}

func (g *Grid) walk(ctx context.Context, w *walk.Walker, gaze Gaze, eye func(Hit) bool) End {
	asked := gaze.inner()
	return gaze.ending(w.Ordered(ctx, g.index, &asked, func(h walk.Hit) bool {
		return eye(Hit{
			Shape: h.Shape, Index: h.Row, Distance: h.Distance, At: outer(h.At),
			Length: h.Length, Transmittance: h.Transmittance,
		})
	}))
}

// First runs a gaze to the nearest opaque object, dimmed by whatever it passes on the way.
func (g *Grid) First(gaze Gaze) End { return g.one(gaze, walk.First) }

// Any is like [Grid.First], but a gaze that is blocked may name any opaque object on its path.
// It is the faster way to ask whether a line is clear.
func (g *Grid) Any(gaze Gaze) End { return g.one(gaze, walk.Any) }

func (g *Grid) one(gaze Gaze, goal walk.Goal) End {
	b := g.borrow()
	defer g.batches.Put(b)
	b.single.gaze = gaze
	b.walker(0).Run(context.Background(), g.index, goal, &b.single, 0, 1)
	return b.single.end
}

// single feeds one gaze to a walker.
type single struct {
	gaze Gaze
	end  End
}

func (s *single) Gaze(_ int, gaze *walk.Gaze) { *gaze = s.gaze.inner() }
func (s *single) End(_ int, end *walk.End)    { s.end = s.gaze.ending(end) }

func (g *Gaze) inner() walk.Gaze {
	return walk.Gaze{From: inner(g.From), Dir: inner(g.Dir), Near: g.Near, Range: g.Range, Layers: g.Layers}
}

func (g *Gaze) ending(e *walk.End) End {
	end := End{Reason: Reason(e.Fate), At: g.From, Transmittance: e.Transmittance, Index: -1}
	if end.Reason == Invalid || end.Reason == Outside {
		heading, _ := inner(g.Dir).Unit()
		end.Dir = outer(heading)
		return end
	}
	end.Distance, end.At, end.Dir, end.Shape, end.Index = e.Distance, outer(e.At), outer(e.Dir), e.Shape, e.Row
	return end
}

func inner(v soa.Vec) frame.Vec { return frame.Vec(v) }
func outer(v frame.Vec) soa.Vec { return soa.Vec(v) }
