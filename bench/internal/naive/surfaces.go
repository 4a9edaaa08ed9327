package naive

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
)

// surface is a triangle with the sides u and v from its anchor, or a disc around its anchor.
type surface struct {
	anchor, normal vec.V // the normal of a triangle without area is NaN, so it is never met
	u, v           vec.V
	radius         float64
	round          bool
}

func newTriangle(a, b, c vec.V) surface {
	u, v := b.Minus(a), c.Minus(a)
	return surface{anchor: a, normal: u.Cross(v).Unit(), u: u, v: v}
}

func newDisc(centre, normal vec.V, radius float64) surface {
	return surface{anchor: centre, normal: normal.Unit(), radius: radius, round: true}
}

func (s surface) bounds() ball {
	return ball{s.anchor, max(s.radius, s.u.Length(), s.v.Length())}
}

// crossing returns where a ray passes through the surface, if that is between low and high.
func (s *surface) crossing(from, dir vec.V, low, high float64) (distance float64, crosses bool) {
	from = from.Minus(s.anchor)
	distance = -from.Dot(s.normal) / dir.Dot(s.normal)
	if !(distance >= low && distance <= high) {
		return 0, false
	}
	p := from.Plus(dir.Times(distance))
	if s.round {
		return distance, p.Dot(p) < s.radius*s.radius
	}
	leftOf := func(side, point vec.V) bool { return side.Cross(point).Dot(s.normal) >= 0 }
	return distance, leftOf(s.u, p) && leftOf(p, s.v) && leftOf(s.v.Minus(s.u), p.Minus(s.u))
}

// underfoot returns the distance up to which a gaze counts as starting on the surface.
func (s *surface) underfoot(dir vec.V, tolerance float64) float64 {
	return min(tolerance/math.Abs(dir.Dot(s.normal)), 1000*tolerance)
}
