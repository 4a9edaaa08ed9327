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

// pointTree is a k-d tree that finds the points within a radius of a segment.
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
			if share, near := t.touches(t.points[i], from, to); near {
				visit(i, share)
			}
		}
	}
}

func (t *pointTree) touches(p, from, to point) (share float64, near bool) {
	step, offset := to.minus(from), p.minus(from)
	if square := step.dot(step); square > 0 {
		share = min(max(offset.dot(step)/square, 0), 1)
	}
	offset = offset.minus(point{float64(share * step[0]), float64(share * step[1]), float64(share * step[2])})
	return share, offset.dot(offset) <= t.radius*t.radius
}
