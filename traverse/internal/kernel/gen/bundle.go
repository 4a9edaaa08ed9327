package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// bundle emits the work on a set of rays.
type bundle struct {
	*kernel.Bundle
	at Fields
}

func beginBundle(name string, others ...string) bundle {
	Begin(name, append([]string{"b"}, others...)...)
	b, at := Parameter[kernel.Bundle]("b")
	return bundle{b, at}
}

func wavefrontParameter() wavefront {
	w, at := Parameter[kernel.Wavefront]("w")
	return wavefront{w, at}
}

// eachBit runs body for each bit of a set that is not empty, from the lowest.
func eachBit(set Scalar, body func(bit Scalar)) {
	more := NewLabel("more")
	Mark(more)
	body(LowestBit(set))
	Put64(set, WithoutLowestBit(set))
	JumpUnlessZero(set, more)
}

func loadBundle() {
	b, w := beginBundle("loadBundle", "w"), wavefrontParameter()
	Count(Imm(kernel.Rays), Width, func(i Scalar) {
		r := w.ray(i)
		for k, column := range r.columns(&r.Origin, 4) {
			Store(b.at([...]any{&b.Origin[0], &b.Origin[1], &b.Origin[2], &b.Far}[k]).Idx(i, 4), column)
		}
		for k, column := range r.columns(&r.Backward, 4) {
			Store(b.at([...]any{&b.Backward[0], &b.Backward[1], &b.Backward[2], &b.Octants}[k]).Idx(i, 4), column)
		}
	})
}

func alike() {
	b := beginBundle("alike")
	octant, set := Broadcast(b.at(&b.Octant)), Get64(Imm(0))
	for first := kernel.Rays - Width; first >= 0; first -= Width {
		ShiftUp(set, Width)
		OrWith(set, MoveMask(EqualI(octant, b.at(&b.Octants[first]))))
	}
	Put64(b.at(&b.Members), set)
}

func boundBundle() {
	b, w := beginBundle("boundBundle", "w"), wavefrontParameter()
	low, high := Copy(Float(float32(math.Inf(1)))), Copy(Float(float32(math.Inf(-1))))
	eachBit(Get64(b.at(&b.Members)), func(number Scalar) {
		r := w.ray(number)
		fields := Load(r.at(&r.Origin))
		Store(low, Min(low, fields))
		Store(high, Max(high, fields))
	})
	Store(b.at(&b.Bounds[0]), low)
	Store(b.at(&b.Bounds[1]), high)
}

func cullChildren() {
	b := beginBundle("cullChildren", "n")
	n, at := Parameter[kernel.Node]("n")
	enter, leave := Zero(), Broadcast(b.at(&b.BeamFar))
	for a := range 3 {
		side := Get32(b.at(&b.NearSide[a]))
		distance := func(end int) Vector {
			return Mul(Sub(Broadcast(b.at(&b.BeamOrigin[a][end])), at(&n.Sides).Idx(side, 4)), Broadcast(b.at(&b.BeamBackward[a][end])))
		}
		enter = MaxI(enter, distance(0))
		XorWith(side, Imm(Width))
		leave = MinI(leave, distance(1))
	}
	met := MoveMask(Permute(AboveI(enter, leave), ShiftRightEach(at(&n.Order), Broadcast(b.at(&b.Octant)))))
	XorWith(met, Imm(1<<Width-1))
	Put64(b.at(&b.Children), met)
}

func meetChild() {
	b := beginBundle("meetChild", "n")
	n, at := Parameter[kernel.Node]("n")
	var sides [3][2]Vector
	for a := range sides {
		side := Get32(b.at(&b.NearSide[a]))
		AddTo(side, b.at(&b.Slot))
		sides[a][0] = Broadcast(at(&n.Sides).Idx(side, 4))
		XorWith(side, Imm(Width))
		sides[a][1] = Broadcast(at(&n.Sides).Idx(side, 4))
	}
	left, members, zero, more := Get64(b.at(&b.Members)), Get64(b.at(&b.Members)), Zero(), NewLabel("more")
	vector := Get64(Imm(1<<Width - 1))
	Mark(more)
	first := LowestBit(left)
	AndWith(first, Imm(-Width))
	ClearBits(left, ShiftedUp(vector, first))
	enter, leave := Operand(zero), Operand(b.at(&b.Far).Idx(first, 4))
	for a := range sides {
		origin, backward := Load(b.at(&b.Origin[a]).Idx(first, 4)), Load(b.at(&b.Backward[a]).Idx(first, 4))
		enter = MaxI(Mul(Sub(origin, sides[a][0]), backward), enter)
		leave = MinI(Mul(Sub(origin, sides[a][1]), backward), leave)
	}
	ClearBits(members, ShiftedUp(MoveMask(AboveI(enter, leave)), first))
	JumpUnlessZero(left, more)
	Put64(b.at(&b.Members), members)
}

func visitBundle() {
	b, w := beginBundle("visitBundle", "w"), wavefrontParameter()
	packet, rays := child[kernel.Packet](w.at(&w.Packets), kernel.PacketRef, b.at(&b.Packet)), Get64(b.at(&b.Members))
	Put64(b.at(&b.Members), Imm(0))
	eachBit(rays, func(number Scalar) {
		unsettled, ended, next := NewLabel("unsettled"), NewLabel("ended"), NewLabel("next")
		r := w.ray(number)
		distances, some := r.intersect(packet, next)
		JumpIfZero(some, next)
		top := Get32(r.at(&r.Top))
		r.accept(&w.Search, w.at, packet, distances(), top, unsettled)
		Put32(r.at(&r.Top), top)
		JumpIfTrue(w.at(&w.AnyHit), ended)
		Put32(b.at(&b.Far).Idx(number, 4), Get32(r.at(&r.Far)))
		Jump(next)
		Mark(ended)
		JumpIfNegative32(r.at(&r.Row), next)
		OrWith(b.at(&b.Children), ShiftedUp(Get64(Imm(1)), number))
		Jump(next)
		Mark(unsettled)
		OrWith(b.at(&b.Members), ShiftedUp(Get64(Imm(1)), number))
		Mark(next)
	})
}
