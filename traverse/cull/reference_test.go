package cull

import (
	"math/big"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// The reference works in rational numbers, and by other methods than the package where there are any.

func ratio(x float64) *big.Rat     { return new(big.Rat).SetFloat64(x) }
func plus(a, b *big.Rat) *big.Rat  { return new(big.Rat).Add(a, b) }
func minus(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func over(a, b *big.Rat) *big.Rat  { return new(big.Rat).Quo(a, b) }

type truePoint struct{ x, y *big.Rat }

func lift(p Point) truePoint { return truePoint{ratio(p.X), ratio(p.Y)} }

func (p truePoint) to(q truePoint) truePoint   { return truePoint{minus(q.x, p.x), minus(q.y, p.y)} }
func (p truePoint) dot(q truePoint) *big.Rat   { return plus(times(p.x, q.x), times(p.y, q.y)) }
func (p truePoint) cross(q truePoint) *big.Rat { return minus(times(p.x, q.y), times(p.y, q.x)) }

func (p truePoint) towards(q truePoint, share *big.Rat) truePoint {
	step := p.to(q)
	return truePoint{plus(p.x, times(share, step.x)), plus(p.y, times(share, step.y))}
}

func trueArea(p, a, b truePoint) *big.Rat { return p.to(a).cross(p.to(b)) }

func trueWind(p, a, b Point) Winding { return Winding(trueArea(lift(p), lift(a), lift(b)).Sign()) }

func trueInTriangle(t Triangle, p Point) bool {
	w := trueWind(t.A, t.B, t.C)
	return w != Collinear && trueWind(p, t.A, t.B) == w && trueWind(p, t.B, t.C) == w && trueWind(p, t.C, t.A) == w
}

func trueCirclesMeet(c, d Circle) bool {
	gap, reach := lift(c.Centre).to(lift(d.Centre)), plus(ratio(c.Radius), ratio(d.Radius))
	return gap.dot(gap).Cmp(times(reach, reach)) <= 0
}

// trueCircleMeetsTriangle finds the nearest point of each edge.
func trueCircleMeetsTriangle(c Circle, t Triangle) bool {
	if trueWind(t.A, t.B, t.C) == Collinear {
		return false
	}
	centre, radius := lift(c.Centre), ratio(c.Radius)
	return trueInTriangle(t, c.Centre) || slices.ContainsFunc([][2]Point{{t.A, t.B}, {t.B, t.C}, {t.C, t.A}}, func(edge [2]Point) bool {
		a, b := lift(edge[0]), lift(edge[1])
		shares := []*big.Rat{ratio(0), ratio(1), over(a.to(centre).dot(a.to(b)), a.to(b).dot(a.to(b)))}
		slices.SortFunc(shares, (*big.Rat).Cmp)
		gap := centre.to(a.towards(b, shares[1]))
		return gap.dot(gap).Cmp(times(radius, radius)) < 0
	})
}

// trueTrianglesMeet clips one triangle by the other, and asks whether any area is left.
func trueTrianglesMeet(t, u Triangle) bool {
	w := int(trueWind(t.A, t.B, t.C))
	if w == 0 {
		return false
	}
	polygon := []truePoint{lift(u.A), lift(u.B), lift(u.C)}
	for _, edge := range [][2]Point{{t.A, t.B}, {t.B, t.C}, {t.C, t.A}} {
		a, b := lift(edge[0]), lift(edge[1])
		var clipped []truePoint
		for i, p := range polygon {
			q := polygon[(i+1)%len(polygon)]
			here, there := trueArea(a, b, p), trueArea(a, b, q)
			if here.Sign() != -w {
				clipped = append(clipped, p)
			}
			if here.Sign()*there.Sign() < 0 {
				clipped = append(clipped, p.towards(q, over(here, minus(here, there))))
			}
		}
		polygon = clipped
	}
	for i := 2; i < len(polygon); i++ {
		if trueArea(polygon[0], polygon[i-1], polygon[i]).Sign() != 0 {
			return true
		}
	}
	return false
}

// trueWindFrom returns the winding of a face seen from a point, or by looking along a direction.
func trueWindFrom(eye soa.Vec, parallel bool, a, b, c soa.Vec) Winding {
	offset := func(from, to soa.Vec) (truePoint, *big.Rat) {
		return lift(Point{from.X, from.Y}).to(lift(Point{to.X, to.Y})), minus(ratio(to.Z), ratio(from.Z))
	}
	u, uz := offset(a, b)
	v, vz := offset(a, c)
	gaze, gazeZ := offset(eye, a)
	if parallel {
		gaze, gazeZ = offset(soa.Vec{}, eye)
	}
	return Winding(-plus(plus(times(uz, v.cross(gaze)), times(vz, gaze.cross(u))), times(gazeZ, u.cross(v))).Sign())
}
