package accel

import (
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// The hierarchy over placings is made afresh for each tick, so it is built wide from the top down, with
// no binary tree to collapse. Each box is a leaf.

// A brood is the children of one such node.
type brood struct {
	ranking
	parts [kernel.Width]part
}

type part struct {
	boxes  []kernel.Bounds
	extent kernel.Extent
}

// addNode appends the node over some boxes, and then those below it.
func (b *builder) addNode(nodes *[]kernel.Node, boxes []kernel.Bounds, extent *kernel.Extent, depth int) kernel.Ref {
	index := len(*nodes)
	*nodes = append(*nodes, emptyNode)
	switch {
	case len(boxes) <= kernel.Width:
		b.fillWithLeaves(&(*nodes)[index], boxes, extent)
	case len(boxes) < 16*leastTask || b.ctx.Err() == nil:
		const usual = 6 // leaves of a node
		var c brood
		b.divide(&c, boxes, extent, min((len(boxes)+usual-1)/usual, kernel.Width), depth)
		for slot := range c.len {
			p := &c.parts[slot]
			ref := leafOf(&p.boxes[0])
			if len(p.boxes) > 1 {
				ref = b.addNode(nodes, p.boxes, &p.extent, depth+1)
			}
			setChild(&(*nodes)[index], slot, ref, &p.extent.Boxes)
		}
		c.order(&(*nodes)[index], &inTurn)
	}
	return kernel.NewRef(kernel.PlacingNodeRef, index)
}

var inTurn = [kernel.Width]uint32{0, 1, 2, 3, 4, 5, 6, 7}

func leafOf(box *kernel.Bounds) kernel.Ref {
	return kernel.NewRef(kernel.LeafRef, int(^box[kernel.Tag]))
}

// divide adds some boxes to a brood, in up to so many parts.
func (b *builder) divide(c *brood, boxes []kernel.Bounds, extent *kernel.Extent, parts, depth int) {
	if parts == 1 || len(boxes) == 1 {
		c.parts[c.len] = part{boxes, *extent}
		c.len++
		return
	}
	const mostBisected = 64
	var sides [2]kernel.Extent
	below, axis := b.cut(boxes, extent, &sides, mostBisected, depth+bits.Len(uint(len(boxes))) < kernel.MaxDepth-1)
	first, forLow := c.len, min(max((2*parts*below+len(boxes))/(2*len(boxes)), 1), parts-1)
	b.divide(c, boxes[:below], &sides[0], forLow, depth)
	middle := c.len
	b.divide(c, boxes[below:], &sides[1], parts-int(middle-first), depth)
	c.rank(first, middle, uint8(axis))
}

// fillWithLeaves orders them along the axis on which they are most spread.
func (b *builder) fillWithLeaves(n *kernel.Node, boxes []kernel.Bounds, extent *kernel.Extent) {
	b.splitter.Centres = extent.Centres
	pickMiddle(&b.splitter)
	axis, r := b.splitter.Axis, ranking{len: uint32(len(boxes))}
	var keys [kernel.Width]int64
	for i := range boxes {
		keys[i] = int64(boxes[i][axis]-boxes[i][axis+kernel.Width/2])*kernel.Width + int64(i)
		setChild(n, uint32(i), leafOf(&boxes[i]), &boxes[i])
	}
	for i, key := range keys[:len(boxes)] {
		lower := uint32(0)
		for _, other := range &keys {
			lower += uint32(uint64(other-key) >> 63)
		}
		lower -= uint32(uint64(-key)>>63) * (kernel.Width - r.len) // the unused keys are zero
		r.ranks[i] = lower*negativeOctants[axis] + (r.len-1-lower)*(allOctants-negativeOctants[axis])
	}
	r.order(n, &inTurn)
}
