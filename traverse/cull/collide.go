package cull

import (
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/cull/internal/exact"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// MeetsCircle reports whether some point is in both circles. Circles that only touch do meet.
func (c Circle) MeetsCircle(other Circle) bool { return overlapSign(c, other) >= 0 }

// SelectCircles appends the rows of the circles that this one meets.
func (c Circle) SelectCircles(rows []int32, centres Points, radii []float64) ([]int32, error) {
	if err := c.check(); err != nil {
		return rows, err
	}
	culler := kernel.Culler{Test: kernel.CullByContact}
	c.load(&culler)
	passes := func(row int) (bool, error) {
		other := Circle{centres.At(row), radii[row]}
		if err := other.check(); err != nil {
			return false, fmt.Errorf("row %d: %w", row, err)
		}
		return c.MeetsCircle(other), nil
	}
	return selectRows(rows, &culler, passes, centres.X, centres.Y, radii)
}

// MeetsTriangle reports whether some point is in both the circle and the triangle. A circle that
// only touches an edge or a corner does not meet it.
func (c Circle) MeetsTriangle(t Triangle) bool {
	t, hasArea := t.counterClockwise()
	if !hasArea || !c.valid() {
		return false
	}
	// Unless the centre is inside, the nearest point is on an edge that faces it.
	inside := true
	for _, edge := range [3][2]Point{{t.A, t.B}, {t.B, t.C}, {t.C, t.A}} {
		if wind(c.Centre, edge[0], edge[1]) != CounterClockwise {
			if c.cutsSegment(edge[0], edge[1]) {
				return true
			}
			inside = false
		}
	}
	return inside
}

// cutsSegment reports whether some point from a to b is in the circle and not on its rim.
func (c Circle) cutsSegment(a, b Point) bool {
	switch {
	case dotSign(a, b, c.Centre) <= 0:
		return overlapSign(c, Circle{Centre: a}) > 0
	case dotSign(b, a, c.Centre) <= 0:
		return overlapSign(c, Circle{Centre: b}) > 0
	}
	e := kernel.EstimateSecant(c.Radius, b.X-a.X, b.Y-a.Y, c.Centre.X-a.X, c.Centre.Y-a.Y)
	return e.Positive() || !e.Negative() && c.exactlyCutsLine(a, b)
}

// exactlyCutsLine reports whether r²|u|² > (u × v)², where u runs from a to b, and v to the centre.
func (c Circle) exactlyCutsLine(a, b Point) bool {
	r := exact.Of(c.Radius)
	ux, uy := exact.Diff(b.X, a.X), exact.Diff(b.Y, a.Y)
	vx, vy := exact.Diff(c.Centre.X, a.X), exact.Diff(c.Centre.Y, a.Y)
	var sum exact.Sum
	sum.Add(r, r, ux, ux)
	sum.Add(r, r, uy, uy)
	sum.Sub(ux, vy, ux, vy)
	sum.Add(ux, vy, uy, vx)
	sum.Add(uy, vx, ux, vy)
	sum.Sub(uy, vx, uy, vx)
	return sum.Sign() > 0
}

// dotSign returns the sign of the dot product of a - p and b - p: a cross product with one of them
// given a quarter turn.
func dotSign(p, a, b Point) int { return crossSign(p, a, Point{-p.Y, p.X}, Point{-b.Y, b.X}) }

// MeetsTriangle reports whether some point is in both triangles. Triangles that only touch, such as
// neighbours in a mesh, do not meet.
func (t Triangle) MeetsTriangle(other Triangle) bool {
	t, hasArea := t.counterClockwise()
	other, otherHasArea := other.counterClockwise()
	return hasArea && otherHasArea && t.everyEdgeAdmits(other) && other.everyEdgeAdmits(t)
}

// everyEdgeAdmits reports whether each edge has a corner of the other triangle to its left. Convex
// shapes are apart just when an edge of one has all of the other outside it.
func (t Triangle) everyEdgeAdmits(other Triangle) bool {
	return other.reachesLeftOf(t.A, t.B) && other.reachesLeftOf(t.B, t.C) && other.reachesLeftOf(t.C, t.A)
}

func (t Triangle) reachesLeftOf(a, b Point) bool {
	return wind(a, b, t.A) == CounterClockwise || wind(a, b, t.B) == CounterClockwise || wind(a, b, t.C) == CounterClockwise
}
