package kernel

import "math/bits"

// Bundle takes rays that go much the same way down a tree together, so that they share the work at
// its nodes. The beam around them culls a node's children, and each child that is left meets the rays
// by the vector. See Boulos, Wald and Shirley, "Geometric and Arithmetic Culling Methods for Entire
// Ray Packets", 2006.
//
// What is not worth sharing, or is no plain triangle, is deferred: it goes onto the rays' own stacks.
// Sets of rays have a bit for each.
type Bundle struct {
	// The rays' tests of boxes, as columns. The Far of a ray that has ended is negative.
	Origin, Backward [3][Rays]float32
	Far              [Rays]float32
	Octants          [Rays]int32

	// Bounds has the least and the greatest of the members' Origin, Far and Backward, as in a ray.
	Bounds [2][Width]float32

	// The beam: on each axis, what gives the soonest entry and then the latest exit.
	BeamOrigin, BeamBackward [3][2]float32
	BeamFar                  float32
	NearSide                 [3]int32
	Octant                   int32

	// What a kernel takes and gives.
	Slot     int
	Packet   Ref
	Members  uint64
	Children uint64 // a bit for each entry of [Node.Order]

	stack [MaxDepth + 1]bundleVisit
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

// Alike returns the loaded rays that are in the same octant as the first of a set.
func (b *Bundle) Alike(rays uint64) (alike uint64) {
	octant := b.Octants[bits.TrailingZeros64(rays)%Rays]
	b.Octant = octant
	run(b, alikeVector, alikePortable)
	return b.Members & rays
}

// Trace takes loaded rays of one octant, whose stacks are empty, through the tree under a node.
// What they have still to visit is then on their stacks.
func (b *Bundle) Trace(w *Wavefront, root Ref, rays uint64) {
	b.aim(w, rays)
	alive := rays
	b.stack[0] = b.enter(w, root, rays)
	for depth := 0; depth >= 0 && alive != 0; {
		visit := &b.stack[depth]
		b.Members = visit.rays & alive
		if visit.children == 0 || b.Members == 0 {
			depth--
			continue
		}
		rank := bits.Len64(visit.children) - 1
		visit.children &^= 1 << rank
		b.Slot = int(visit.node.Order[rank%Width] >> (b.Octant & 31) % Width)
		runOn(b, visit.node, meetChildVector, meetChildPortable)
		switch ref := visit.node.Children[b.Slot]; {
		case b.Members == 0:
		case ref.Kind() == NodeRef && bits.OnesCount64(b.Members) >= fewestAtNode:
			depth++
			b.stack[depth] = b.enter(w, ref, b.Members)
		case ref.Kind() == PacketRef:
			w.PacketVisits += int64(bits.OnesCount64(b.Members))
			b.Packet, b.Children = ref, 0
			runOn(b, w, visitBundleVector, visitBundlePortable)
			alive &^= b.Children | postpone(w, b.Members, ref, root)
		default:
			alive &^= postpone(w, b.Members, ref, root)
		}
	}
}

// aim sets the beam around some rays.
func (b *Bundle) aim(w *Wavefront, rays uint64) {
	b.Members = rays
	runOn(b, w, boundBundleVector, boundBundlePortable)
	first := &w.Rays[bits.TrailingZeros64(rays)%Rays]
	b.NearSide, b.Octant, b.BeamFar = first.NearSide, first.Octant, b.Bounds[1][3]
	for a, side := range b.NearSide {
		trailing := side / Width & 1
		leading := trailing ^ 1
		b.BeamOrigin[a] = [2]float32{b.Bounds[leading][a], b.Bounds[trailing][a]}
		b.BeamBackward[a] = [2]float32{b.Bounds[leading][Width/2+a], b.Bounds[trailing][Width/2+a]}
	}
}

func (b *Bundle) enter(w *Wavefront, ref Ref, rays uint64) bundleVisit {
	node := &w.Nodes[ref.Index()]
	w.NodeVisits++
	runOn(b, node, cullChildrenVector, cullChildrenPortable)
	return bundleVisit{node, rays, b.Children}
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
	for i := range w.Rays {
		r := &w.Rays[i]
		for a := range 3 {
			b.Origin[a][i], b.Backward[a][i] = r.Origin[a], r.Backward[a]
		}
		b.Far[i], b.Octants[i] = r.Far, r.Octant
	}
}

func alikePortable(b *Bundle) {
	b.Members = 0
	for i, octant := range &b.Octants {
		if octant == b.Octant {
			b.Members |= 1 << i
		}
	}
}

func boundBundlePortable(b *Bundle, w *Wavefront) {
	for rays := b.Members; rays != 0; rays &= rays - 1 {
		r := &w.Rays[bits.TrailingZeros64(rays)]
		fields := [Width]float32{r.Origin[0], r.Origin[1], r.Origin[2], r.Far, r.Backward[0], r.Backward[1], r.Backward[2]}
		if rays == b.Members {
			b.Bounds = [2][Width]float32{fields, fields}
		}
		for k, x := range fields {
			b.Bounds[0][k], b.Bounds[1][k] = lesser(b.Bounds[0][k], x), greater(b.Bounds[1][k], x)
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
// It adds to Children the rays that have ended.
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
			b.Children |= 1 << i
		default:
			b.Far[i] = r.Far
		}
	}
}
