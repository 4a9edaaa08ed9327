package traverse

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// Bounce is [Grid.First] for a gaze that starts where another ended, so its From is not read. It skips only
// the surface that it leaves, whichever way it goes: no tolerance lets it through the other wall of a corner.
// If the end has a Normal, that surface includes its neighbours in the same plane.
//
// It starts up to 3e-8 of the box's longest side back along the first gaze, and its distances count from there.
func (g *Grid) Bounce(from End, gaze Gaze) (end End) {
	s := g.borrowSingle()
	gaze.copyTo(&s.Gaze)
	s.Gaze.From = trace.BounceStart(g.index.Frame, inner(from.At), inner(from.Dir), from.Distance)
	s.Left = trace.Bounce{Name: trace.Name{Shape: from.Shape, Placing: -1, Row: from.Index}, Normal: inner(from.Normal)}
	if from.Placed {
		s.Left.Placing = from.Placing
	}
	s.Gaze.Bounce = &s.Left
	end.copyFrom(s.Trace(trace.First))
	g.singles.Put(s)
	return end
}

// Line is the straight way between two points, either of which may lie on a surface. To go across a periodic
// wall, put one of them beyond it.
type Line struct {
	A, B              soa.Vec
	Layers            uint32 // as in [Gaze]
	Ignore, IgnoreToo uint32 // likewise
}

// Clear reports whether any light passes between two points. It is short for [Grid.Transmittance].
func (g *Grid) Clear(a, b soa.Vec) bool { return g.Transmittance(Line{A: a, B: b}) > 0 }

// Transmittance returns the share of light that passes along a line. It has the same bits with A and B exchanged.
// It is zero if an end is not finite, or if the line uses up the wall budget.
func (g *Grid) Transmittance(line Line) float64 {
	a, b := inner(line.A), inner(line.B)
	if from, to := a.Triple(), b.Triple(); slices.Compare(from[:], to[:]) > 0 {
		a, b = b, a
	}
	offset := b.Sub(a)
	length := math.Hypot(math.Hypot(offset.X, offset.Y), offset.Z)
	if length <= g.Tolerance() {
		return 1
	}
	gaze := Gaze{
		From: outer(a), Dir: outer(offset), Range: length, Normals: true,
		Layers: line.Layers, Ignore: line.Ignore, IgnoreToo: line.IgnoreToo,
	}
	passed, skims := g.passed(gaze)
	if !skims {
		return passed
	}
	// The line may lie in the skin of a solid, and is then clear of it on one side.
	heading, _ := offset.Unit()
	level, other := heading.Across()
	for _, aside := range [...]frame.Vec{other, level, level.Times(-1), other.Times(-1)} {
		gaze.From = outer(a.Add(aside.Times(g.Tolerance() / 2)))
		if passed, _ = g.passed(gaze); passed > 0 {
			break
		}
	}
	return passed
}

// passed returns the share of light that passes a gaze whose range may end on a surface. Skims says that a
// solid blocks it from its start on, or at so flat an angle that the whole line may lie in its skin.
func (g *Grid) passed(gaze Gaze) (passed float64, skims bool) {
	tolerance, end := g.Tolerance(), g.Any(gaze)
	heading, _ := inner(gaze.Dir).Unit()
	within := func(length float64, normal soa.Vec) bool {
		return length*math.Abs(heading.Dot(inner(normal))) <= tolerance
	}
	flat := within(gaze.Range/2, end.Normal)
	switch {
	case end.Reason == Invalid || end.Reason == Trapped:
		return 0, false
	case end.Transmittance == 1:
		return 1, false
	case end.Reason == Blocked && !flat && end.Distance > tolerance && end.Distance < gaze.Range-float64(frame.Grazing*tolerance):
		return 0, false
	}
	passed = 1
	g.Walk(gaze, func(hit Hit) bool {
		rest, flat := gaze.Range-hit.Distance, within(gaze.Range/2, hit.Normal)
		underEnd := rest <= frame.Grazing*tolerance && within(rest, hit.Normal)
		if geom.IsSurface(hit.Shape) && flat || underEnd {
			return true
		}
		passed *= hit.Transmittance
		skims = passed == 0 && !geom.IsSurface(hit.Shape) && (flat || hit.Distance <= tolerance)
		return passed > 0
	})
	return passed, skims
}
