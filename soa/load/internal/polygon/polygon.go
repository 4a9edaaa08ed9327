// Package polygon cuts the faces of a mesh into triangles.
package polygon

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
)

// Cutter triangulates polygons by clipping ears. It keeps its buffers from one polygon to the next.
type Cutter struct {
	corners []corner
	dents   []int // the corners that did not turn left at the start: only they can spoil an ear
}

// corner is a vertex in the polygon's plane, linked to its neighbours that are not yet clipped.
type corner struct {
	point
	prev, next int
	clipped    bool
}

type point struct{ u, v float64 }

// turn is positive if a, b, c run anticlockwise. The conversions forbid a fused multiply-add.
func turn(a, b, c point) float64 {
	return float64((b.u-a.u)*(c.v-a.v)) - float64((c.u-a.u)*(b.v-a.v))
}

// Cut calls emit with len(ring)-2 triangles that wind as the ring does. They cover the polygon
// exactly if it is planar and does not cross itself; it may be concave, and touch itself to reach
// a hole. The time taken grows with the corners times the concave corners.
func (c *Cutter) Cut(ring []soa.Vec, emit func(a, b, c soa.Vec)) {
	if len(ring) > 3 {
		c.flatten(ring)
	}
	if len(ring) <= 3 || len(c.dents) == 0 {
		for i := 2; i < len(ring); i++ {
			emit(ring[0], ring[i-1], ring[i])
		}
		return
	}
	tip := 1
	for left := len(ring); left >= 3; left-- {
		tip = c.findEar(tip, left)
		prev, next := c.corners[tip].prev, c.corners[tip].next
		emit(ring[prev], ring[tip], ring[next])
		c.corners[tip].clipped = true
		c.corners[prev].next, c.corners[next].prev = next, prev
		tip = c.corners[next].next // moving on gives fewer slivers than a fan
	}
}

// flatten projects the ring along the main axis of its normal, so that it runs anticlockwise.
func (c *Cutter) flatten(ring []soa.Vec) {
	project := func(p soa.Vec, axis int) point {
		d := [3]float64{p.X - ring[0].X, p.Y - ring[0].Y, p.Z - ring[0].Z}
		return point{d[(axis+1)%3], d[(axis+2)%3]}
	}
	main, largest := 0, 0.0
	for axis := range 3 {
		area := 0.0
		for i := 2; i < len(ring); i++ {
			area += turn(point{}, project(ring[i-1], axis), project(ring[i], axis))
		}
		if math.Abs(area) > math.Abs(largest) {
			main, largest = axis, area
		}
	}
	c.corners, c.dents = c.corners[:0], c.dents[:0]
	for i, vertex := range ring {
		p := project(vertex, main)
		if largest < 0 {
			p.u = -p.u
		}
		c.corners = append(c.corners, corner{point: p, prev: (i + len(ring) - 1) % len(ring), next: (i + 1) % len(ring)})
	}
	for i := range ring {
		if largest != 0 && c.turnAt(i) <= 0 {
			c.dents = append(c.dents, i)
		}
	}
}

func (c *Cutter) turnAt(i int) float64 {
	at := c.corners[i]
	return turn(c.corners[at.prev].point, at.point, c.corners[at.next].point)
}

// findEar searches from a corner onwards. A polygon that crosses itself or has no area left may
// have no ear; then the flattest corner does the least harm.
func (c *Cutter) findEar(tip, left int) int {
	flattest := tip
	for range left {
		if c.isEar(tip) {
			return tip
		}
		if math.Abs(c.turnAt(tip)) < math.Abs(c.turnAt(flattest)) {
			flattest = tip
		}
		tip = c.corners[tip].next
	}
	return flattest
}

func (c *Cutter) isEar(tip int) bool {
	at := c.corners[tip]
	p, q, r := c.corners[at.prev].point, at.point, c.corners[at.next].point
	if p == q || q == r || p == r { // a doubled corner, or the end of a slit
		return true
	}
	if turn(p, q, r) <= 0 {
		return false
	}
	for _, dent := range c.dents {
		d := c.corners[dent]
		if d.clipped || d.point == p || d.point == q || d.point == r {
			continue
		}
		if turn(p, q, d.point) >= 0 && turn(q, r, d.point) >= 0 && turn(r, p, d.point) >= 0 {
			return false
		}
	}
	return true
}
