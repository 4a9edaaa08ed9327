package accel

import (
	"context"
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A binaryNode is a node of the binary tree that is built first, and then collapsed.
type binaryNode struct {
	box         kernel.Bounds
	left, right int32 // the low side of the split and the high
	ref         kernel.Ref
	axis        uint8

	// The subtree can be spread over up to so many slots of a wide node. A leaf takes one.
	slots uint8

	// cost[k] is the least area of wide nodes with which k+1 slots hold the subtree.
	cost [kernel.Width]int64
}

// A span is a run of boxes.
type span struct{ first, count int32 }

// A subtree is the work of one task: it comes with a span, and leaves nodes and the spans of packets.
// Its references count from its own first node and packet.
type subtree struct {
	span
	extent kernel.Extent
	depth  int
	parent int32 // the leaf that stands for it in the top of the tree

	nodes   []kernel.Node
	packets [kernel.QuadricsRef + 1][]span // by their kind
}

// A builder is one worker's state.
type builder struct {
	splitter kernel.Splitter
	ctx      context.Context
	boxes    []kernel.Bounds
	binary   []binaryNode
	out      *subtree

	// The builder of the top leaves spans of up to taskSize to other tasks.
	taskSize int32
	tasks    []subtree
}

func (b *builder) setSize(f *frame.Frame) {
	for a, size := range f.Size {
		b.splitter.Size[a] = float32(size)
	}
}

// measure returns the extent of all the boxes, of which there must be some.
func (b *builder) measure() kernel.Extent {
	b.splitter.Boxes, b.splitter.Axis, b.splitter.Cut = b.boxes, 0, math.MinInt32
	b.splitter.Partition() // with none below the cut, this only measures them
	return b.splitter.Sides[1]
}

// leastTask is the size of a span that is quicker to split than to hand on.
const leastTask = 256

// split appends the binary tree over a span, and returns its root.
func (b *builder) split(s span, extent *kernel.Extent, depth int) int32 {
	box, boxes := extent.Boxes, b.boxes[s.first:][:s.count]
	switch {
	case s.count <= kernel.PacketSize && fitOnePacket(boxes):
		kind := kindOf(&boxes[0])
		b.out.packets[kind] = append(b.out.packets[kind], s)
		return b.leaf(&box, kernel.NewRef(kind, len(b.out.packets[kind])-1))
	case s.count == 1:
		return b.leaf(&box, leafOf(&box))
	case s.count <= b.taskSize && s.count > leastTask:
		b.tasks = append(b.tasks, subtree{span: s, extent: *extent, depth: depth, parent: int32(len(b.binary))})
		return b.leaf(&box, 0)
	}
	var sides [2]kernel.Extent
	below, axis := b.cut(boxes, extent, &sides, mostBisected, depth+bits.Len32(uint32(s.count)) < kernel.MaxDepth)
	left := b.split(span{s.first, int32(below)}, &sides[0], depth+1)
	right := b.split(span{s.first + int32(below), s.count - int32(below)}, &sides[1], depth+1)
	b.binary = append(b.binary, binaryNode{box: box, left: left, right: right, axis: uint8(axis)})
	b.price(&b.binary[len(b.binary)-1])
	return int32(len(b.binary) - 1)
}

// fitOnePacket reports whether a few boxes are all of triangles, or all of pieces.
func fitOnePacket(boxes []kernel.Bounds) bool {
	differing := int32(0)
	for i := range boxes {
		differing |= boxes[i][kernel.Tag] ^ boxes[0][kernel.Tag]
	}
	return uint32(differing) < firstPieceTag && boxes[0][kernel.Tag] >= 0
}

func (b *builder) leaf(box *kernel.Bounds, ref kernel.Ref) int32 {
	b.binary = append(b.binary, binaryNode{box: *box, ref: ref, slots: 1})
	return int32(len(b.binary) - 1)
}

// cut parts some boxes in two, and returns how many it has put first. Up to a number of them are cut in the
// middle. Unless they may be cut unevenly, or if their centres are all alike, they are halved as they lie.
func (b *builder) cut(boxes []kernel.Bounds, extent *kernel.Extent, sides *[2]kernel.Extent, bisected int, unevenly bool) (below, axis int) {
	if s := &b.splitter; unevenly {
		s.Boxes, s.Extent = boxes, *extent
		if len(boxes) <= bisected || !pickCheapest(s) {
			pickMiddle(s)
		}
		s.Partition()
		*sides, below, axis = s.Sides, s.Below, s.Axis
	}
	if below == 0 || below == len(boxes) {
		below = halve(boxes, sides)
	}
	return below, axis
}

// So few boxes are cut in the middle, which traces about as fast as the cheapest cut does.
const mostBisected = 16

// mostSampled bounds the boxes by which a cut is picked.
const mostSampled = 128

// pickCheapest picks a cut by the surface area heuristic, if there is one.
func pickCheapest(s *kernel.Splitter) bool {
	s.Bins = min(len(s.Boxes)/4+4, kernel.MostBins)
	s.Stride = len(s.Boxes)/mostSampled + 1
	s.BlockBits = 0
	if s.Extent.Boxes[kernel.Tag] >= 0 && s.Stride == 1 {
		s.BlockBits = int32(bits.TrailingZeros(kernel.PacketSize))
	}
	s.Evaluate()
	s.Axis = 0
	for a := range 3 {
		if s.Cost[a] < s.Cost[s.Axis] {
			s.Axis = a
		}
	}
	s.Cut = s.Centres[s.Axis] + int32(float32(s.Plane[s.Axis])/s.Scale[s.Axis]) + 1
	return s.Cost[s.Axis] <= math.MaxFloat32
}

// pickMiddle halves the longest side of the box around the centres.
func pickMiddle(s *kernel.Splitter) {
	longest := float32(-1)
	for a := range 3 {
		units := -s.Centres[a] - s.Centres[a+kernel.Width/2]
		if side := float32(units) * s.Size[a]; side > longest {
			longest, s.Axis, s.Cut = side, a, s.Centres[a]+(units+1)/2
		}
	}
}

// halve splits boxes as they lie.
func halve(boxes []kernel.Bounds, sides *[2]kernel.Extent) (below int) {
	below = len(boxes) / 2
	for side, part := range [...][]kernel.Bounds{boxes[:below], boxes[below:]} {
		sides[side] = kernel.NoExtent
		for i := range part {
			sides[side].Add(&part[i])
		}
	}
	return below
}
