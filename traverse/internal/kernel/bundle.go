package kernel

import "math/bits"

// Bundle takes rays that go much the same way down a tree together, so that they share the work at
// its nodes. The beam around them culls a node's children, and each child that is left meets the rays
// by the vector. See Boulos, Wald and Shirley, "Geometric and Arithmetic Culling Methods for Entire
// Ray Packets", 2006.
//
// Sets of rays have a bit for each.
type Bundle struct {
	// The rays' tests of boxes, as columns.
	Origin, Backward [3][Rays]float32
	Far              [Rays]float32
	Classes          [Rays]int32 // the octant, and in a fan the view

	// Least and Most bound the members' columns, in the order of a ray's fields.
	Least, Most [Width]float32

	// The beam: on each axis, what gives the soonest entry and then the latest exit.
	BeamOrigin, BeamBackward [3][2]float32
	BeamFar                  float32
	NearSide                 [3]int32
	Octant                   int32

	// What a kernel takes and gives.
	Slot     int
	Packet   Ref
	Members  uint64
	Alive    uint64 // the rays that have not ended
	Children uint64 // a bit for each entry of [Node.Order]

	Visits int // counts the children that rays were tested against
	stack  [MaxDepth + 1]bundleVisit
	depth  int
}

// A bundleVisit is a node with the rays that have met it, and the children that are still to come.
type bundleVisit struct {
	node           *Node
	rays, children uint64
}

const (
	// FewestInBundle is the fewest rays that are worth a bundle.
	FewestInBundle = 12

	// fewestAtNode is the fewest that are worth sharing a node.
	fewestAtNode = 4

	// MostDeferred bounds what bundles leave on a ray's stack.
	MostDeferred = 24
)

// Load copies the rays' tests of boxes.
func (b *Bundle) Load(w *Wavefront) { runOn(b, w, loadBundleVector, loadBundlePortable) }

// Alike returns those of some rays that are of the same class as the first.
func (b *Bundle) Alike(rays uint64) uint64 {
	b.Octant = b.Classes[bits.TrailingZeros64(rays)%Rays]
	run(b, alikeVector, alikePortable)
	return b.Members & rays
}

// Trace takes loaded rays of one class, whose stacks are empty, through the tree under a node.
// What is not worth sharing, or is no plain triangle, goes onto their own stacks for later.
func (b *Bundle) Trace(w *Wavefront, root Ref, rays uint64) {
	b.begin(&w.Search, root, rays)
	for ref := b.next(&w.Search, fewestAtNode); b.Members != 0; ref = b.next(&w.Search, fewestAtNode) {
		if ref.Kind() == PacketRef {
			w.PacketVisits += int64(bits.OnesCount64(b.Members))
			b.Packet = ref
			runOn(b, w, visitBundleVector, visitBundlePortable)
		}
		b.Alive &^= postpone(w, b.Members, ref, root)
	}
}

// begin sets the beam around some rays, and enters the root.
func (b *Bundle) begin(s *Search, root Ref, rays uint64) {
	b.Members, b.Alive = rays, rays
	run(b, boundBundleVector, boundBundlePortable)
	b.Octant, b.BeamFar = b.Classes[bits.TrailingZeros64(rays)%Rays]%(1<<AxisShift), b.Most[3]
	for a := range b.NearSide {
		leading, trailing, negative := &b.Most, &b.Least, b.Octant>>(2+a)&1
		if negative != 0 {
			leading, trailing = trailing, leading
		}
		b.NearSide[a] = (2*int32(a) + negative) * Width
		b.BeamOrigin[a] = [2]float32{leading[a], trailing[a]}
		b.BeamBackward[a] = [2]float32{leading[Width/2+a], trailing[Width/2+a]}
	}
	b.depth = -1
	b.enter(s, root)
}

func (b *Bundle) enter(s *Search, ref Ref) {
	node := &s.Nodes[ref.Index()]
	s.NodeVisits++
	runOn(b, node, cullChildrenVector, cullChildrenPortable)
	b.depth++
	b.stack[b.depth] = bundleVisit{node, b.Members, b.Children}
}

// next returns the next leaf, or node that too few rays meet, and sets Members to the rays that meet
// it. If there is none, there are no members.
func (b *Bundle) next(s *Search, fewest int) Ref {
	for b.depth >= 0 {
		visit := &b.stack[b.depth]
		b.Members = visit.rays & b.Alive
		if visit.children == 0 || b.Members == 0 {
			b.depth--
			continue
		}
		rank := bits.Len64(visit.children) - 1
		visit.children &^= 1 << rank
		b.Slot = int(visit.node.Order[rank%Width] >> (b.Octant & 31) % Width)
		b.Visits++
		runOn(b, visit.node, meetChildVector, meetChildPortable)
		switch ref := visit.node.Children[b.Slot]; {
		case b.Members == 0:
		case ref.Kind() == NodeRef && bits.OnesCount64(b.Members) >= fewest:
			b.enter(s, ref)
		default:
			return ref
		}
	}
	b.Members = 0
	return 0
}

// postpone pushes a child for some rays. It returns those whose stacks were full, which must instead
// start again from the root.
func postpone(w *Wavefront, rays uint64, child, root Ref) (full uint64) {
	for ; rays != 0; rays &= rays - 1 {
		r, ref := &w.Rays[bits.TrailingZeros64(rays)%Rays], child
		if r.Top > MostDeferred {
			r.Top, ref = 1, root
			full |= rays & -rays
		}
		r.Refs[r.Top], r.Enter[r.Top] = ref, 0
		r.Top++
	}
	return full
}

func loadBundlePortable(b *Bundle, w *Wavefront) {
	for i := range w.Rays[:Rays] {
		r := &w.Rays[i]
		for a := range 3 {
			b.Origin[a][i], b.Backward[a][i] = r.Origin[a], r.Backward[a]
		}
		b.Far[i], b.Classes[i] = r.Far, r.Octant
	}
}

func alikePortable(b *Bundle) {
	b.Members = 0
	for i, class := range &b.Classes {
		if class == b.Octant {
			b.Members |= 1 << i
		}
	}
}

func boundBundlePortable(b *Bundle) {
	first := true
	for rays := b.Members; rays != 0; rays &= rays - 1 {
		i := bits.TrailingZeros64(rays)
		fields := [Width]float32{b.Origin[0][i], b.Origin[1][i], b.Origin[2][i], b.Far[i], b.Backward[0][i], b.Backward[1][i], b.Backward[2][i]}
		if first {
			b.Least, b.Most, first = fields, fields, false
		}
		for k, x := range fields {
			b.Least[k], b.Most[k] = min(b.Least[k], x), max(b.Most[k], x)
		}
	}
}

// cullChildrenPortable sets Children to those that the beam meets.
func cullChildrenPortable(b *Bundle, n *Node) {
	b.Children = 0
	for rank, order := range &n.Order {
		slot := order >> (b.Octant & 31) % Width
		enter, leave := int32(0), bitsOf(b.BeamFar)
		for a, side := range b.NearSide {
			enter = max(enter, bitsOf((b.BeamOrigin[a][0]-n.Sides[side/Width][slot])*b.BeamBackward[a][0]))
			leave = min(leave, bitsOf((b.BeamOrigin[a][1]-n.Sides[side/Width^1][slot])*b.BeamBackward[a][1]))
		}
		if enter <= leave {
			b.Children |= 1 << rank
		}
	}
}

// meetChildPortable keeps the members that meet the child in Slot.
func meetChildPortable(b *Bundle, n *Node) {
	for rays := b.Members; rays != 0; rays &= rays - 1 {
		i := bits.TrailingZeros64(rays)
		enter, leave := int32(0), bitsOf(b.Far[i])
		for a, side := range b.NearSide {
			enter = max(enter, bitsOf((b.Origin[a][i]-n.Sides[side/Width][b.Slot])*b.Backward[a][i]))
			leave = min(leave, bitsOf((b.Origin[a][i]-n.Sides[side/Width^1][b.Slot])*b.Backward[a][i]))
		}
		if enter > leave {
			b.Members &^= 1 << i
		}
	}
}

// visitBundlePortable tests Packet, and keeps the members for which that does not settle it.
func visitBundlePortable(b *Bundle, w *Wavefront) {
	p := &w.Packets[b.Packet.Index()]
	var distances Distances
	rays := b.Members
	for b.Members = 0; rays != 0; rays &= rays - 1 {
		i := bits.TrailingZeros64(rays)
		r := &w.Rays[i]
		switch {
		case !r.intersect(p, &distances):
		case !r.accept(&w.Search, p, distances):
			b.Members |= 1 << i
		case w.AnyHit && r.Row >= 0:
			b.Alive &^= 1 << i
		default:
			b.Far[i] = r.Far
		}
	}
}
