package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// ray emits the steps that one ray takes, alone or in a wavefront.
type ray struct {
	*kernel.Ray
	at Fields
}

func rayAt(base Scalar) ray {
	r, at := Pointee[kernel.Ray](base)
	return ray{r, at}
}

// storage emits the addresses of a tree's lists.
type storage struct {
	*kernel.Storage
	at Fields
}

// storage returns that of the tree which the ray is within.
func (r ray) storage(s *kernel.Search, search Fields) storage {
	base := Times(r.at(&r.Within), SizeOf[kernel.Storage]())
	AddTo(base, search(&s.Trees))
	model, at := Pointee[kernel.Storage](base)
	return storage{model, at}
}

// child returns the address of the T that a reference of a kind names.
func child[T any](array Operand, kind kernel.RefKind, ref Operand) Address {
	scale := SizeOf[T]() >> kernel.RefKindBits
	offset := Times(Get32(ref), scale)
	AddTo(offset, array)
	return At(offset).Offset(-scale * int(kind))
}

func prefetchAll[T any](first Address) {
	for line := 0; line < SizeOf[T](); line += 64 {
		Prefetch(first.Offset(line))
	}
}

// fieldsAt is like Pointee, for an address.
func fieldsAt[T any](m Address) (*T, Fields) {
	model, at := Pointee[T](m.Base.(Scalar))
	return model, func(part any) Address { return at(part).Offset(m.Disp) }
}

// meetBoxes returns the children in the order in which they are pushed, and a bit for each that the
// ray meets. If it is ordered, it also returns where the ray enters each.
func (r ray) meetBoxes(node Address, ordered bool) (children, enter Operand, met Scalar) {
	n, at := fieldsAt[kernel.Node](node)
	var near, far [3]Vector
	for a := range 3 {
		origin, backward := Broadcast(r.at(&r.Origin[a])), Broadcast(r.at(&r.Backward[a]))
		side := Get32(r.at(&r.NearSide[a]))
		near[a] = Mul(Sub(origin, at(&n.Sides).Idx(side, 4)), backward)
		XorWith(side, Imm(Width))
		far[a] = Mul(Sub(origin, at(&n.Sides).Idx(side, 4)), backward)
	}
	entered := MaxI(MaxI(near[0], Integer(0)), MaxI(near[1], near[2]))
	missed := AboveI(entered, MinI(MinI(far[0], Broadcast(r.at(&r.Far))), MinI(far[1], far[2])))
	children = at(&n.Children)
	if ordered {
		order := ShiftRightEach(at(&n.Order), Broadcast(r.at(&r.Octant)))
		missed = Permute(missed, order)
		children, enter = Permute(children, order), Permute(entered, order)
	}
	met = MoveMask(missed)
	XorWith(met, Imm(1<<Width-1))
	return children, enter, met
}

// push puts the chosen children on the stack, and updates its height. Enter may be nil.
func (r ray) push(c Compressor, children, enter Operand, top Scalar) {
	Store(r.at(&r.Refs).Idx(top, 4), c.Of(children))
	if enter != nil {
		Store(r.at(&r.Enter).Idx(top, 4), c.Of(enter))
	}
	c.Advance(top)
}

// eitherOrder emits body twice, and picks one by [kernel.Search.Unordered].
func eitherOrder(unordered Address, body func(ordered bool)) {
	second, done := NewLabel("unordered"), NewLabel("done")
	JumpIfTrue(unordered, second)
	body(true)
	Jump(done)
	Mark(second)
	body(false)
	Mark(done)
}

// pop updates the height of the stack, and returns what was on top.
func (r ray) pop(top Scalar) Scalar {
	SubFrom(top, Imm(1))
	return Get32(r.at(&r.Refs).Idx(top, 4))
}

// intersect returns the distances to a packet's triangles, and a bit for each that the ray may hit.
// If there is a label, it may jump there when the ray misses all.
func (r ray) intersect(packet Address, missedAll Label) (distances func() Vector, some Scalar) {
	p, at := fieldsAt[kernel.Packet](packet)
	var view [3][3]Vector // by axis and corner
	for _, a := range []int{2, 0, 1} {
		axis, from := Get32(r.at(&r.Axis[a])), Broadcast64(r.at(&r.From[a]))
		for k := range 3 {
			view[a][k] = Sub64(LoadIntegers64(at(&p.Corners[k]).Idx(axis, 4)), from)
		}
		if a != 2 {
			slope := Broadcast64(r.at(&r.Slope[a]))
			for k := range 3 {
				view[a][k] = Sub64(view[a][k], Mul64(slope, view[2][k]))
			}
		}
	}
	edges, agreement := edgeFunctions(view[0], view[1])
	outside := Below64(agreement, Float64(0))
	if missedAll != "" {
		JumpIf(MoveMask64(outside), Equal, Imm(1<<kernel.PacketSize-1), missedAll)
	}
	distance := Mul64(depthAt(edges, triple{view[2][0], view[2][1], view[2][2]}), Broadcast64(r.at(&r.Inverse)))
	missed := Or(outside, Below64(distance, Broadcast64(r.at(&r.Least))), Below64(Broadcast64(r.at(&r.Until)), distance))
	some = MoveMask64(missed)
	XorWith(some, Imm(1<<kernel.PacketSize-1))
	return func() Vector {
		return Blend64(missed, Float64(math.Inf(1)), Blend64(Equal64(agreement, Float64(0)), Float64(math.Inf(-1)), distance))
	}, some
}

// edgeFunctions returns those of a triangle's view, and a product that is positive if their signs agree.
func edgeFunctions(x, y [3]Vector) (edges triple, agreement Vector) {
	for k := range edges {
		from, to := (k+1)%3, (k+2)%3
		edges[k] = Sub64(Mul64(x[from], y[to]), Mul64(y[from], x[to]))
	}
	return edges, Mul64(Min64(edges[0], edges[1], edges[2]), Max64(edges[0], edges[1], edges[2]))
}

func depthAt(edges, z triple) Vector { return Div64(edges.dot(z), Add64(edges[0], edges[1], edges[2])) }

// accept takes the nearest hit in a packet and updates the height of the stack, or else jumps.
func (r ray) accept(s *kernel.Search, search Fields, packet Address, distances Operand, top Scalar, unsettled Label) {
	p, at := fieldsAt[kernel.Packet](packet)
	settled, nearestHit, note := NewLabel("settled"), NewLabel("nearest"), NewLabel("note")
	kept := Blend64(r.offLayers(at(&p.Layers)), Float64(math.Inf(1)), distances)
	hits := MoveMask64(Below64(kept, Float64(math.Inf(1))))
	JumpIfZero(hits, settled)
	distance := Across64(Min64, kept)
	AndWith(hits, MoveMask(LoadHalf(at(&p.Primitives))))
	OrWith(hits, MoveMask64(AtMost64(distance, Broadcast64(r.at(&r.Sure)))))
	JumpUnlessZero(hits, unsettled)
	slot := LowestBit(MoveMask64(Equal64(kept, distance)))
	JumpIfZero(Get8(search(&s.AnyHit)), nearestHit)
	Put64(top, Imm(1))
	r.endWithLeg(Get64(Imm(1)))
	Jump(note)

	Mark(nearestHit)
	tied := Add64(distance, Broadcast64(search(&s.TieEpsilon)))
	ties := WithoutLowestBit(MoveMask64(AtMost64(kept, tied)))
	OrWith(ties, MoveMask64(AtMost64(Broadcast64(r.at(&r.Best)), tied)))
	JumpUnlessZero(ties, unsettled)
	r.shorten(Min64(tied, Broadcast64(r.at(&r.Until))), top)

	Mark(note)
	StoreFirst64(r.at(&r.Best), distance)
	Put32(r.at(&r.Primitive), Get32(at(&p.Primitives).Idx(slot, 4)))
	Put32(r.at(&r.Row), Get32(at(&p.Rows).Idx(slot, 4)))
	Put64(r.at(&r.Source), Imm(0))
	Mark(settled)
}

// endWithLeg turns a wall at the bottom of the stack into an end, if a flag is 1.
func (r ray) endWithLeg(flag Scalar) {
	bottom := Get32(r.at(&r.Refs))
	AndWith(flag, Imm(int(kernel.WallRef^kernel.EndRef)))
	ClearBits(bottom, flag)
	Put32(r.at(&r.Refs), bottom)
}

// offLayers returns a mask of 64-bit lanes, for the slots of a packet that the ray cannot meet.
func (r ray) offLayers(layers Address) Vector {
	return Permute(EqualI(And(LoadHalf(layers), Broadcast(r.at(&r.Layers))), Integer(0)), doubledLanes())
}

func (r ray) shorten(until Vector, top Scalar) {
	StoreFirst64(r.at(&r.Until), until)
	r.endWithLeg(MoveMask64(Below64(until, Broadcast64(r.at(&r.Leave)))))
	far := Min(Max(Narrow(Sub64(until, Broadcast64(r.at(&r.Began)))), Float(0)), Broadcast(r.at(&r.Far)))
	StoreFirst(r.at(&r.Far), far)
	far = Permute(far, Integer(0))
	height := Get64(top)
	Put64(top, Imm(0))
	Count(height, Width, func(i Scalar) {
		enter := Load(r.at(&r.Enter).Idx(i, 4))
		r.push(Compress(Before(height, i, MoveMask(AtMost(enter, far)))), r.at(&r.Refs).Idx(i, 4), enter, top)
	})
}
