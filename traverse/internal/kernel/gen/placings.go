package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// passage emits the work on one gaze's rays, in vectors that have a lane for each axis.
type passage struct {
	*kernel.Passage
	at, search   Fields
	outer, inner ray
}

func pass() {
	Begin("pass", "p", "parked", "ready")
	var p passage
	p.Passage, p.at = Parameter[kernel.Passage]("p")
	p.Search, p.search = Pointee[kernel.Search](Get64(p.at(&p.Search)))
	counter, length, half := Local(8), Local(8), Local(8) // in memory, for want of registers
	number := Local(8)
	add := func(queue string, ray, ref Scalar) {
		q, at := Parameter[kernel.Queue](queue)
		place := Get64(at(&q.Len))
		Put32(at(&q.Rays).Idx(place, 4), ray)
		Put32(at(&q.Refs).Idx(place, 4), ref)
		AddTo(at(&q.Len), Imm(1))
	}
	q, at := Parameter[kernel.Queue]("parked")
	Put64(length, Get64(at(&q.Len)))
	Put64(at(&q.Len), Imm(0))
	Put64(counter, Imm(0))
	rays := Get64(LengthOf(p.at(&p.Rays)))
	ShiftDown(rays, 1)
	Put64(half, rays)

	next, keep, leave, pop, done := NewLabel("next"), NewLabel("keep"), NewLabel("leave"), NewLabel("pop"), NewLabel("done")
	Mark(next)
	i := Get64(counter)
	JumpIf(i, GreaterOrEqual, length, done)
	AddTo(counter, Imm(1))
	q, at = Parameter[kernel.Queue]("parked")
	ray, ref, own := Get32(at(&q.Rays).Idx(i, 4)), Get32(at(&q.Refs).Idx(i, 4)), Get64(half)
	SubFrom(own, Imm(1))
	AndWith(own, ray)
	Put64(number, own)
	JumpIfAnyBit(ShiftedDown(Get64(p.at(&p.InLane)), own), 1, keep)
	outer, inner := Times(own, SizeOf[kernel.Ray]()), Times(half, SizeOf[kernel.Ray]())
	AddTo(outer, p.at(&p.Rays))
	AddTo(inner, outer)
	p.outer, p.inner = rayAt(outer), rayAt(inner)
	JumpIf(ref, Equal, Imm(int(kernel.Leaving)), leave)
	JumpIf(ray, NotEqual, own, keep)
	placing := Get64(ref)
	XorWith(placing, Imm(int(kernel.LeafRef)))
	JumpIfAnyBit(placing, 1<<kernel.RefKindBits-1, keep)
	ShiftDown(placing, kernel.RefKindBits)
	SubFrom(placing, p.at(&p.FirstLeaf))
	JumpIf(placing, Less, Imm(0), keep)
	root, entered := p.enter(placing, pop), Get64(number)
	AddTo(entered, half)
	add("ready", entered, root)
	Jump(next)

	Mark(keep)
	add("parked", ray, ref)
	Jump(next)

	Mark(leave)
	p.leave(pop)
	Mark(pop)
	top := Get32(p.outer.at(&p.outer.Top))
	popped := p.outer.pop(top)
	Put32(p.outer.at(&p.outer.Top), top)
	add("ready", Get64(number), popped)
	Jump(next)
	Mark(done)
}

// enter returns the prototype's root, or jumps if the gaze cannot meet the placing.
func (p passage) enter(number Scalar, missed Label) (root Scalar) {
	outer, inner := p.outer, p.inner
	Put64(inner.at(&inner.Placing), number)
	base := Times(number, SizeOf[kernel.Placing]())
	AddTo(base, p.at(&p.Placings))
	placing, at := Pointee[kernel.Placing](base)
	layers, own := Get32(outer.at(&outer.Layers)), Get32(at(&placing.Layers))
	layered, unowned := NewLabel("layered"), NewLabel("unowned")
	JumpIfZero(own, layered)
	AndWith(own, layers)
	JumpIfZero(own, missed)
	Put64(layers, Imm(-1))
	Mark(layered)
	Put32(inner.at(&inner.Layers), layers)
	owner := Get32(at(&placing.Owner))
	JumpIfZero(owner, unowned)
	for i := range p.Ignored {
		row := Get64(outer.at(&outer.Gaze))
		AndWith(row, p.at(&p.Ignored[i].Mask))
		JumpIf(Get32(Item(Get64(p.at(&p.Ignored[i].Rows)), row)), Equal, owner, missed)
	}
	Mark(unowned)
	within := Get32(at(&placing.Prototype))
	AddTo(within, Imm(1))
	Put64(inner.at(&inner.Within), within)
	tree := inner.storage(p.Search, p.search)

	local := func(v triple) Vector {
		return v.dot(triple{at(&placing.Inverse[0]), at(&placing.Inverse[1]), at(&placing.Inverse[2])})
	}
	offset := Mul64(Sub64(outer.at(&outer.Start), at(&placing.Site), at(&placing.Residue)), p.search(&p.UnitSize))
	x, y := Lane64(offset, 0), Lane64(offset, 1)
	z := Add64(Lane64(offset, 2), Dot64(Broadcast64(p.search(&p.Slope[0])), x, Broadcast64(p.search(&p.Slope[1])), y))
	of := func(r ray, field *float64) Vector { return Broadcast64(r.at(field)) }
	heading := local(triple{of(outer, &outer.Heading[0]), of(outer, &outer.Heading[1]), of(outer, &outer.Heading[2])})
	Store(inner.at(&inner.Heading), heading)
	start, dir := Mul64(local(triple{x, y, z}), tree.at(&tree.PerMetric)), withoutTiny(Mul64(heading, tree.at(&tree.PerMetric)))
	inverses, tie := invert(dir), Broadcast64(p.search(&p.TieEpsilon))
	low, high := Mul64(Sub64(tree.at(&tree.Sides[0]), start), inverses), Mul64(Sub64(tree.at(&tree.Sides[1]), start), inverses)
	began, until := of(outer, &outer.Began), Min64(of(outer, &outer.Until), Add64(of(outer, &outer.Leave), tie))
	first, last := Across64(Max64, WithLane64(Min64(low, high), 3, began)), Across64(Min64, WithLane64(Max64(low, high), 3, until))
	JumpIfZero(MoveMask64(AtMost64(first, last)), missed)

	Store(inner.at(&inner.Start), start)
	StoreFirst64(inner.at(&inner.Least), Max64(of(outer, &outer.Least), Sub64(began, tie)))
	StoreFirst64(inner.at(&inner.Until), until)
	StoreFirst64(inner.at(&inner.Stretch), Mul64(Broadcast64(at(&placing.Stretch)), Broadcast64(at(&placing.Stretch))))
	for _, field := range [...][2]*float64{
		{&inner.Sure, &outer.Sure}, {&inner.Clear, &outer.Clear}, {&inner.Leave, &outer.Leave}, {&inner.Best, &outer.Best},
	} {
		Put64(inner.at(field[0]), Get64(outer.at(field[1])))
	}
	Put32(inner.at(&inner.Row), Get64(Imm(-1)))
	Put32(inner.at(&inner.Refs), Get64(Imm(int(kernel.Leaving))))
	Store(inner.at(&inner.Depth), Zero())
	inner.aim(start, dir, inverses, octantOf(inverses), first, last)
	return Get32(tree.at(&tree.Entry))
}

func (p passage) leave(done Label) {
	outer, inner := p.outer, p.inner
	tree := inner.storage(p.Search, p.search)
	Store(outer.at(&outer.Depth), Add64(Mul64(Broadcast64(tree.at(&tree.Dimming)), inner.at(&inner.Depth)), outer.at(&outer.Depth)))
	JumpIfNegative32(inner.at(&inner.Row), done)
	Put64(outer.at(&outer.Source), Get64(p.at(&p.PlacedSource)))
	Put64(outer.at(&outer.Placing), Get64(inner.at(&inner.Placing)))
	Put32(outer.at(&outer.Primitive), Get32(inner.at(&inner.Primitive)))
	Put32(outer.at(&outer.Row), Get32(inner.at(&inner.Row)))
	distance, top, nearestHit := Broadcast64(inner.at(&inner.Best)), Get64(Imm(1)), NewLabel("nearest")
	StoreFirst64(outer.at(&outer.Best), distance)
	JumpIfZero(Get8(p.search(&p.AnyHit)), nearestHit)
	Put32(outer.at(&outer.Top), top)
	outer.endWithLeg(top)
	Jump(done)

	Mark(nearestHit)
	top = Get32(outer.at(&outer.Top))
	outer.shorten(Min64(Add64(distance, Broadcast64(p.search(&p.TieEpsilon))), Broadcast64(outer.at(&outer.Until))), top)
	Put32(outer.at(&outer.Top), top)
}
