package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// wavefront emits the passes over a wavefront's queues.
type wavefront struct {
	*kernel.Wavefront
	at Fields
}

func beginWavefront(name string) wavefront {
	Begin(name, "w")
	w, at := Parameter[kernel.Wavefront]("w")
	return wavefront{w, at}
}

func (w wavefront) ray(number Scalar) ray {
	base := Times(number, SizeOf[kernel.Ray]())
	AddTo(base, AddressOf(w.at(&w.Rays)))
	return rayAt(base)
}

// put writes an entry of a queue.
func (w wavefront) put(q *kernel.Queue, place Scalar, number, ref Operand) {
	Put32(w.at(&q.Rays).Idx(place, 4), number)
	Put32(w.at(&q.Refs).Idx(place, 4), ref)
}

func classify() {
	w := beginWavefront("classify")
	kinds := [...]kernel.RefKind{kernel.NodeRef, kernel.PacketRef, kernel.QuadricsRef, kernel.EndRef, kernel.WallRef, kernel.LaneRef}
	queues := [...]*kernel.Queue{&w.AtNode, &w.AtPacket, &w.AtQuadrics, &w.Ended, &w.AtWall, &w.Parked}
	var lengths [len(queues)]Scalar
	for k, q := range queues {
		if kernel.Ref(kinds[k]).Stops() {
			lengths[k] = Get64(w.at(&q.Len))
		} else {
			lengths[k] = Get64(Imm(0))
		}
	}
	table := CompressTable()
	Count(w.at(&w.Ready.Len), Width, func(i Scalar) {
		rays, refs := Load(w.at(&w.Ready.Rays).Idx(i, 4)), Load(w.at(&w.Ready.Refs).Idx(i, 4))
		listed := Before(w.at(&w.Ready.Len), i, Get64(Imm(1<<Width-1)))
		kind := MinI(And(refs, Integer(1<<kernel.RefKindBits-1)), Integer(int32(kernel.LaneRef)))
		for k, q := range queues {
			mask := EqualI(kind, Integer(int32(kinds[k])))
			if kinds[k] == kernel.NodeRef {
				mask = Or(mask, EqualI(kind, Integer(int32(kernel.PlacingNodeRef))))
			}
			chosen := MoveMask(mask)
			AndWith(chosen, listed)
			c := CompressWith(table, chosen)
			Store(w.at(&q.Rays).Idx(lengths[k], 4), c.Of(rays))
			Store(w.at(&q.Refs).Idx(lengths[k], 4), c.Of(refs))
			c.Advance(lengths[k])
		}
	})
	for k, q := range queues {
		Put64(w.at(&q.Len), lengths[k])
	}
	Put64(w.at(&w.Ready.Len), Imm(0))
}

// eitherTree emits body twice: for rays that are all in one tree, and for those that may be in placings.
// Only the second is handed the way to find what they visit.
func (w wavefront) eitherTree(placed func(ray, Address) Address, body func(placed func(ray, Address) Address)) {
	second, done := NewLabel("placed"), NewLabel("done")
	JumpIf(Get64(LengthOf(w.at(&w.PlacingNodes))), NotEqual, Imm(0), second)
	body(nil)
	Jump(done)
	Mark(second)
	body(placed)
	Mark(done)
}

// locate notes the address of what each ray of a queue visits. In a pass of its own, the loads that lead
// there overlap.
func (w wavefront) locate(q *kernel.Queue, address func(r ray, ref Address) Address) (addresses Address) {
	addresses = Local(8 * len(q.Rays))
	Count(w.at(&q.Len), 1, func(i Scalar) {
		Put64(addresses.Idx(i, 8), AddressOf(address(w.ray(Get32(w.at(&q.Rays).Idx(i, 4))), w.at(&q.Refs).Idx(i, 4))))
	})
	return addresses
}

// placedNode returns the address of a node of either kind, for a ray that may be in a placing.
func (w wavefront) placedNode(r ray, ref Address) Address {
	tree, index := r.storage(&w.Search, w.at), Get32(ref)
	nodes, kind := Get64(tree.at(&tree.Nodes)), Get64(index)
	AndWith(kind, Imm(int(kernel.PlacingNodeRef)))
	MoveIf(kind, NotEqual, Imm(0), nodes, w.at(&w.PlacingNodes))
	SubFrom(index, kind)
	return child[kernel.Node](nodes, kernel.NodeRef, index)
}

// placedPacket is like placedNode.
func (w wavefront) placedPacket(r ray, ref Address) Address {
	tree := r.storage(&w.Search, w.at)
	return child[kernel.Packet](tree.at(&tree.Packets), kernel.PacketRef, ref)
}

// visited returns a function that gives the address of the T which a ray of a queue visits, so many after the ith.
func visited[T any](w wavefront, q *kernel.Queue, kind kernel.RefKind, array Scalar, placed func(ray, Address) Address) func(i Scalar, ahead int) Address {
	if placed == nil {
		return func(i Scalar, ahead int) Address { return child[T](array, kind, w.at(&q.Refs[ahead]).Idx(i, 4)) }
	}
	addresses := w.locate(q, placed)
	return func(i Scalar, ahead int) Address { return At(Get64(addresses.Offset(8*ahead).Idx(i, 8))) }
}

func visitNodes() {
	w := beginWavefront("visitNodes")
	nodes, table, n := Get64(w.at(&w.Nodes)), CompressTable(), Get64(w.at(&w.AtNode.Len))
	visit := func(i Scalar, ordered bool, node func(Scalar, int) Address) {
		prefetchAll[kernel.Node](node(i, Width))
		number := Get32(w.at(&w.AtNode.Rays).Idx(i, 4))
		r := w.ray(number)
		children, enter, met := r.meetBoxes(node(i, 0), ordered)
		top := Get32(r.at(&r.Top))
		r.push(CompressWith(table, met), children, enter, top)
		w.put(&w.Ready, i, number, r.pop(top))
		Put32(r.at(&r.Top), top)
	}
	w.eitherTree(w.placedNode, func(placed func(ray, Address) Address) {
		node := visited[kernel.Node](w, &w.AtNode, kernel.NodeRef, nodes, placed)
		eitherOrder(w.at(&w.Unordered), func(ordered bool) { Count(n, 1, func(i Scalar) { visit(i, ordered, node) }) })
	})
	Put64(w.at(&w.Ready.Len), n)
}

// visitPackets writes each ray to both queues, and then counts it in one.
func visitPackets() {
	w := beginWavefront("visitPackets")
	packets, ready, hits := Get64(w.at(&w.Packets)), Get64(w.at(&w.Ready.Len)), Get64(Imm(0))
	visit := func(i Scalar, packet func(Scalar, int) Address) {
		prefetchAll[kernel.Packet](packet(i, Width/2))
		number, ref := Get32(w.at(&w.AtPacket.Rays).Idx(i, 4)), Get32(w.at(&w.AtPacket.Refs).Idx(i, 4))
		r := w.ray(number)
		distances, some := r.intersect(packet(i, 0), "")
		top := Get32(r.at(&r.Top))
		w.put(&w.Ready, ready, number, r.pop(top))
		w.put(&w.AtHit, hits, number, ref)
		Store(w.at(&w.Distances).Idx(Times(hits, kernel.PacketSize), 8), distances())
		CountIfZero(ready, some)
		CountUnlessZero(hits, some)
		CountUnlessZero(top, some)
		Put32(r.at(&r.Top), top)
	}
	w.eitherTree(w.placedPacket, func(placed func(ray, Address) Address) {
		packet := visited[kernel.Packet](w, &w.AtPacket, kernel.PacketRef, packets, placed)
		Count(w.at(&w.AtPacket.Len), 1, func(i Scalar) { visit(i, packet) })
	})
	Put64(w.at(&w.Ready.Len), ready)
	Put64(w.at(&w.AtHit.Len), hits)
}

func acceptHits() {
	w := beginWavefront("acceptHits")
	Count(w.at(&w.AtHit.Len), 1, func(i Scalar) {
		unsettled, next := NewLabel("unsettled"), NewLabel("next")
		number, ref := w.at(&w.AtHit.Rays).Idx(i, 4), w.at(&w.AtHit.Refs).Idx(i, 4)
		add := func(q *kernel.Queue, ref Scalar) {
			w.put(q, Get64(w.at(&q.Len)), Get32(number), ref)
			AddTo(w.at(&q.Len), Imm(1))
		}
		r := w.ray(Get32(number))
		top, distances := Get32(r.at(&r.Top)), Load(w.at(&w.Distances).Idx(Times(i, kernel.PacketSize), 8))
		r.accept(&w.Search, w.at, w.placedPacket(r, ref), distances, top, unsettled)
		add(&w.Ready, r.pop(top))
		Put32(r.at(&r.Top), top)
		Jump(next)
		Mark(unsettled)
		add(&w.Parked, Get32(ref))
		Mark(next)
	})
}

// visitQuadrics writes each ray to both queues, and then counts it in one.
func visitQuadrics() {
	w := beginWavefront("visitQuadrics")
	ready, parked := Get64(w.at(&w.Ready.Len)), Get64(w.at(&w.Parked.Len))
	Count(w.at(&w.AtQuadrics.Len), 1, func(i Scalar) {
		number, ref := Get32(w.at(&w.AtQuadrics.Rays).Idx(i, 4)), Get32(w.at(&w.AtQuadrics.Refs).Idx(i, 4))
		r := w.ray(number)
		suspects := r.pierce(&w.Search, w.at, r.storage(&w.Search, w.at), ref)
		top := Get32(r.at(&r.Top))
		w.put(&w.Ready, ready, number, r.pop(top))
		w.put(&w.Parked, parked, number, ref)
		CountIfZero(ready, suspects)
		CountUnlessZero(parked, suspects)
		CountUnlessZero(top, suspects)
		Put32(r.at(&r.Top), top)
	})
	Put64(w.at(&w.Ready.Len), ready)
	Put64(w.at(&w.Parked.Len), parked)
}

func descend() {
	Begin("descend", "s", "r")
	s, search := Parameter[kernel.Search]("s")
	r := rayAt(Pointer("r"))
	eitherOrder(search(&s.Unordered), func(ordered bool) { r.descend(s, search, ordered) })
}

func (r ray) descend(s *kernel.Search, search Fields, ordered bool) {
	node, other, pop, parked := NewLabel("node"), NewLabel("other"), NewLabel("pop"), NewLabel("parked")
	visit, quadrics, placingNode := NewLabel("visit"), NewLabel("quadrics"), NewLabel("placingNode")
	tree, nodes := r.storage(s, search), Get64(Imm(0))
	top, visitsLeft := Get32(r.at(&r.Top)), Get64(Imm(kernel.MostVisits))
	ref, inOrder := Get32(r.at(&r.Refs).Idx(top, 4)), Local(4*Width)
	JumpIfAnyBit(ref, 1<<kernel.RefKindBits-1, other)

	// The next child is picked without waiting for the stack.
	Mark(node)
	Put64(nodes, tree.at(&tree.Nodes))
	Mark(visit)
	JumpIfZero(visitsLeft, parked)
	SubFrom(visitsLeft, Imm(1))
	children, enter, met := r.meetBoxes(child[kernel.Node](nodes, kernel.NodeRef, ref), ordered)
	JumpIfZero(met, pop)
	listed, inMemory := children.(Address)
	if !inMemory {
		listed = inOrder
		Store(listed, children)
	}
	Put64(ref, Get32(listed.Idx(HighestBit(met), 4)))
	r.push(Compress(met), children, enter, top)
	SubFrom(top, Imm(1))
	JumpIfAnyBit(ref, 1<<kernel.RefKindBits-1, other)
	Jump(node)

	Mark(other)
	JumpIfAnyBit(ref, int(kernel.EndRef), parked)
	JumpIfAnyBit(ref, int(kernel.QuadricsRef), quadrics)
	AddTo(search(&s.PacketVisits), Imm(1))
	packet := child[kernel.Packet](tree.at(&tree.Packets), kernel.PacketRef, ref)
	distances, some := r.intersect(packet, pop)
	JumpIfZero(some, pop)
	r.accept(s, search, packet, distances(), top, parked)

	Mark(pop)
	Put64(ref, r.pop(top))
	JumpIfAnyBit(ref, 1<<kernel.RefKindBits-1, other)
	Jump(node)

	Mark(placingNode)
	Put64(nodes, search(&s.PlacingNodes))
	SubFrom(nodes, Imm(SizeOf[kernel.Node]()>>kernel.RefKindBits*int(kernel.PlacingNodeRef))) // which the reference adds again
	Jump(visit)

	Mark(quadrics)
	JumpIfAnyBit(ref, int(kernel.PlacingNodeRef^kernel.QuadricsRef), placingNode)
	AddTo(search(&s.PacketVisits), Imm(1))
	JumpIfZero(r.pierce(s, search, tree, ref), pop)

	Mark(parked)
	Put32(r.at(&r.Refs).Idx(top, 4), ref)
	Put32(r.at(&r.Top), top)
	AddTo(search(&s.NodeVisits), Imm(kernel.MostVisits))
	SubFrom(search(&s.NodeVisits), visitsLeft)
}
