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
			chosen := MoveMask(EqualI(kind, Integer(int32(kinds[k]))))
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

func visitNodes() {
	w := beginWavefront("visitNodes")
	nodes, table, n := Get64(w.at(&w.Nodes)), CompressTable(), Get64(w.at(&w.AtNode.Len))
	visit := func(i Scalar, ordered bool) {
		prefetchChild[kernel.Node](nodes, kernel.NodeRef, w.at(&w.AtNode.Refs[Width]).Idx(i, 4))
		number := Get32(w.at(&w.AtNode.Rays).Idx(i, 4))
		r := w.ray(number)
		children, enter, met := r.meetBoxes(child[kernel.Node](nodes, kernel.NodeRef, w.at(&w.AtNode.Refs).Idx(i, 4)), ordered)
		top := Get32(r.at(&r.Top))
		r.push(CompressWith(table, met), children, enter, top)
		w.put(&w.Ready, i, number, r.pop(top))
		Put32(r.at(&r.Top), top)
	}
	eitherOrder(w.at(&w.Unordered), func(ordered bool) { Count(n, 1, func(i Scalar) { visit(i, ordered) }) })
	Put64(w.at(&w.Ready.Len), n)
}

// visitPackets writes each ray to both queues, and then counts it in one.
func visitPackets() {
	w := beginWavefront("visitPackets")
	packets, ready, hits := Get64(w.at(&w.Packets)), Get64(w.at(&w.Ready.Len)), Get64(Imm(0))
	Count(w.at(&w.AtPacket.Len), 1, func(i Scalar) {
		prefetchChild[kernel.Packet](packets, kernel.PacketRef, w.at(&w.AtPacket.Refs[Width/2]).Idx(i, 4))
		number, ref := Get32(w.at(&w.AtPacket.Rays).Idx(i, 4)), Get32(w.at(&w.AtPacket.Refs).Idx(i, 4))
		r := w.ray(number)
		distances, some := r.intersect(child[kernel.Packet](packets, kernel.PacketRef, ref), "")
		top := Get32(r.at(&r.Top))
		w.put(&w.Ready, ready, number, r.pop(top))
		w.put(&w.AtHit, hits, number, ref)
		Store(w.at(&w.Distances).Idx(Times(hits, kernel.PacketSize), 8), distances())
		CountIfZero(ready, some)
		CountUnlessZero(hits, some)
		CountUnlessZero(top, some)
		Put32(r.at(&r.Top), top)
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
		r.accept(&w.Search, w.at, child[kernel.Packet](w.at(&w.Packets), kernel.PacketRef, ref), distances, top, unsettled)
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
		suspects := r.pierce(&w.Search, w.at, child[kernel.Quadrics](w.at(&w.Quadrics), kernel.QuadricsRef, ref))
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
	quadrics := NewLabel("quadrics")
	top, visitsLeft := Get32(r.at(&r.Top)), Get64(Imm(kernel.MostVisits))
	ref, inOrder := Get32(r.at(&r.Refs).Idx(top, 4)), Local(4*Width)
	JumpIfAnyBit(ref, 1<<kernel.RefKindBits-1, other)

	// The next child is picked without waiting for the stack.
	Mark(node)
	JumpIfZero(visitsLeft, parked)
	SubFrom(visitsLeft, Imm(1))
	children, enter, met := r.meetBoxes(child[kernel.Node](search(&s.Nodes), kernel.NodeRef, ref), ordered)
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
	AddTo(search(&s.PacketVisits), Imm(1))
	JumpIfAnyBit(ref, int(kernel.QuadricsRef), quadrics)
	packet := child[kernel.Packet](search(&s.Packets), kernel.PacketRef, ref)
	distances, some := r.intersect(packet, pop)
	JumpIfZero(some, pop)
	r.accept(s, search, packet, distances(), top, parked)

	Mark(pop)
	Put64(ref, r.pop(top))
	JumpIfAnyBit(ref, 1<<kernel.RefKindBits-1, other)
	Jump(node)

	Mark(quadrics)
	JumpIfZero(r.pierce(s, search, child[kernel.Quadrics](search(&s.Quadrics), kernel.QuadricsRef, ref)), pop)

	Mark(parked)
	Put32(r.at(&r.Refs).Idx(top, 4), ref)
	Put32(r.at(&r.Top), top)
	AddTo(search(&s.NodeVisits), Imm(kernel.MostVisits))
	SubFrom(search(&s.NodeVisits), visitsLeft)
}
