package cull

import (
	"context"
	"math"
)

type point [3]float64

func (p point) minus(q point) point { return point{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }

// dot forbids a fused multiply-add, so that every processor joins the same vertices.
func (p point) dot(q point) float64 {
	return float64(p[0]*q[0]) + float64(p[1]*q[1]) + float64(p[2]*q[2])
}

func (p point) length() float64 { return math.Sqrt(p.dot(p)) }

// pointTree is a k-d tree that finds the points within a radius of a point or a segment.
type pointTree struct {
	points []point
	radius float64
	order  []uint32
	nodes  []pointNode
}

// A pointNode bounds a run of the order. Its first child, if it has any, is the next node.
type pointNode struct {
	low, high          point
	first, end, second uint32
}

func (t *pointTree) build(ctx context.Context) {
	t.order = make([]uint32, len(t.points))
	for i := range t.order {
		t.order[i] = uint32(i)
	}
	if len(t.order) > 0 {
		t.split(ctx, 0, uint32(len(t.order)))
	}
}

func (t *pointTree) split(ctx context.Context, first, end uint32) {
	const leafSize = 8
	run, self := t.order[first:end], len(t.nodes)
	n := pointNode{low: t.points[run[0]], high: t.points[run[0]], first: first, end: end}
	for _, i := range run {
		for axis, at := range t.points[i] {
			n.low[axis], n.high[axis] = min(n.low[axis], at), max(n.high[axis], at)
		}
	}
	if t.nodes = append(t.nodes, n); len(run) <= leafSize || len(run) > patience && ctx.Err() != nil {
		return
	}
	size, longest, left := n.high.minus(n.low), 0, 0
	for axis := range size {
		if size[axis] > size[longest] {
			longest = axis
		}
	}
	for i, middle := 0, (n.low[longest]+n.high[longest])/2; i < len(run); i++ {
		if t.points[run[i]][longest] < middle {
			run[i], run[left] = run[left], run[i]
			left++
		}
	}
	if left > 0 {
		t.split(ctx, first, first+uint32(left))
		t.nodes[self].second = uint32(len(t.nodes))
		t.split(ctx, first+uint32(left), end)
	}
}

// around visits the points under a node that are near a point. It is [pointTree.along] for a segment of no length, but quicker.
func (t *pointTree) around(node uint32, at *point, visit func(index uint32)) {
	n := &t.nodes[node]
	for axis := range at {
		if n.low[axis]-t.radius > at[axis] || n.high[axis]+t.radius < at[axis] {
			return
		}
	}
	if n.second != 0 {
		t.around(node+1, at, visit)
		t.around(n.second, at, visit)
		return
	}
	for _, i := range t.order[n.first:n.end] {
		if _, near := t.touches(&t.points[i], at, at); near {
			visit(i)
		}
	}
}

// along visits the points under a node that are near a segment, with their share of the way along it.
func (t *pointTree) along(node uint32, from, to point, visit func(index uint32, share float64)) {
	n := &t.nodes[node]
	enter, leave := 0.0, 1.0
	for axis, start := range from {
		low, high, step := n.low[axis]-t.radius-start, n.high[axis]+t.radius-start, to[axis]-start
		if low > max(step, 0) || high < min(step, 0) {
			return
		} else if step != 0 {
			enter, leave = max(enter, min(low/step, high/step)), min(leave, max(low/step, high/step))
		}
	}
	switch {
	case enter > leave:
	case n.second != 0:
		t.along(node+1, from, to, visit)
		t.along(n.second, from, to, visit)
	default:
		for _, i := range t.order[n.first:n.end] {
			if share, near := t.touches(&t.points[i], &from, &to); near {
				visit(i, share)
			}
		}
	}
}

// touches works on scalars, since Go keeps no array in registers.
func (t *pointTree) touches(p, from, to *point) (share float64, near bool) {
	dx, dy, dz := to[0]-from[0], to[1]-from[1], to[2]-from[2]
	x, y, z := p[0]-from[0], p[1]-from[1], p[2]-from[2]
	if square := float64(dx*dx) + float64(dy*dy) + float64(dz*dz); square > 0 {
		share = min(max((float64(x*dx)+float64(y*dy)+float64(z*dz))/square, 0), 1)
	}
	x, y, z = x-float64(share*dx), y-float64(share*dy), z-float64(share*dz)
	return share, float64(x*x)+float64(y*y)+float64(z*z) <= t.radius*t.radius
}
