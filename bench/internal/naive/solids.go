package naive

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
)

// convex is a solid bounded by planes and quadrics.
type convex interface {
	bounds() ball
	contains(p vec.V) bool

	// cuts returns the distances at which a ray meets those planes and quadrics, wherever that is.
	// It may include NaNs and infinities.
	cuts(from, dir vec.V) []float64
}

type solid struct {
	convex
	ball ball
}

func newSolid(c convex) solid { return solid{c, c.bounds()} }

// chord returns the part of a line that is inside. Between two cuts the line is either in or out,
// so the point halfway decides.
func (s *solid) chord(from, dir vec.V) (in, out float64, meets bool) {
	nearest := s.ball.centre.Minus(from).Dot(dir)
	from = from.Plus(dir.Times(nearest))
	if gap := from.Minus(s.ball.centre); gap.Dot(gap) > s.ball.radius*s.ball.radius {
		return 0, 0, false
	}
	cuts := slices.DeleteFunc(s.cuts(from, dir), func(t float64) bool { return !(math.Abs(t) <= 2*s.ball.radius) })
	slices.Sort(cuts)
	in, out = math.Inf(1), math.Inf(-1)
	for i := 1; i < len(cuts); i++ {
		if s.contains(from.Plus(dir.Times((cuts[i-1] + cuts[i]) / 2))) {
			in, out = min(in, cuts[i-1]), cuts[i]
		}
	}
	return nearest + in, nearest + out, in < out
}

// quadratic is a t² + b t + c, with t the distance along a ray.
type quadratic struct{ a, b, c float64 }

// square returns ((at + rate t) / unit)².
func square(at, rate, unit float64) quadratic {
	at, rate = at/unit, rate/unit
	return quadratic{rate * rate, 2 * at * rate, at * at}
}

func (q quadratic) plus(r quadratic) quadratic { return quadratic{q.a + r.a, q.b + r.b, q.c + r.c} }

// equals returns the two distances at which q and r are equal.
func (q quadratic) equals(r quadratic) []float64 {
	a, b, c := q.a-r.a, q.b-r.b, q.c-r.c
	k := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	return []float64{k / a, c / k}
}

type ellipsoid struct{ centre, radii vec.V }

func (e ellipsoid) bounds() ball { return ball{e.centre, max(e.radii.X, e.radii.Y, e.radii.Z)} }

func (e ellipsoid) contains(p vec.V) bool {
	p = p.Minus(e.centre)
	return vec.New(p.X/e.radii.X, p.Y/e.radii.Y, p.Z/e.radii.Z).Length() < 1
}

func (e ellipsoid) cuts(from, dir vec.V) []float64 {
	p := from.Minus(e.centre)
	sum := square(p.X, dir.X, e.radii.X).plus(square(p.Y, dir.Y, e.radii.Y)).plus(square(p.Z, dir.Z, e.radii.Z))
	return sum.equals(quadratic{c: 1})
}

type cone struct {
	base, axis            vec.V
	height                float64
	baseRadius, tipRadius float64
}

func newCone(base, tip vec.V, baseRadius, tipRadius float64) cone {
	c := cone{base: base, height: tip.Minus(base).Length(), baseRadius: baseRadius, tipRadius: tipRadius}
	if c.height > 0 {
		c.axis = tip.Minus(base).Unit()
	}
	return c
}

func (c cone) bounds() ball {
	return ball{c.base.Plus(c.axis.Times(c.height / 2)), math.Hypot(c.height/2, max(c.baseRadius, c.tipRadius))}
}

func (c cone) taper() float64 { return (c.tipRadius - c.baseRadius) / c.height }

func (c cone) contains(p vec.V) bool {
	p = p.Minus(c.base)
	along := p.Dot(c.axis)
	return along > 0 && along < c.height && p.Cross(c.axis).Length() < c.baseRadius+c.taper()*along
}

func (c cone) cuts(from, dir vec.V) []float64 {
	p := from.Minus(c.base)
	along, rate := p.Dot(c.axis), dir.Dot(c.axis)
	off, drift := p.Cross(c.axis), dir.Cross(c.axis)
	offAxis := quadratic{drift.Dot(drift), 2 * off.Dot(drift), off.Dot(off)}
	radius := square(c.baseRadius+c.taper()*along, c.taper()*rate, 1)
	return append(offAxis.equals(radius), -along/rate, (c.height-along)/rate)
}

type capsule struct {
	a, b   vec.V
	radius float64
}

func (c capsule) bounds() ball {
	return ball{c.a.Plus(c.b).Times(0.5), c.b.Minus(c.a).Length()/2 + c.radius}
}

func (c capsule) parts() [3]convex {
	radii := vec.New(c.radius, c.radius, c.radius)
	return [3]convex{ellipsoid{c.a, radii}, ellipsoid{c.b, radii}, newCone(c.a, c.b, c.radius, c.radius)}
}

func (c capsule) contains(p vec.V) bool {
	parts := c.parts()
	return slices.ContainsFunc(parts[:], func(part convex) bool { return part.contains(p) })
}

func (c capsule) cuts(from, dir vec.V) (cuts []float64) {
	for _, part := range c.parts() {
		cuts = append(cuts, part.cuts(from, dir)...)
	}
	return cuts
}
