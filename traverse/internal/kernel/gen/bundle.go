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

func loadBundle() {
	b, w := beginBundle("loadBundle", "w"), wavefrontParameter()
	Count(Imm(kernel.Rays), Width, func(i Scalar) {
		r := w.ray(i)
		for k, column := range r.columns(&r.Origin, 4) {
			Store(b.at([...]any{&b.Origin[0], &b.Origin[1], &b.Origin[2], &b.Far}[k]).Idx(i, 4), column)
		}
		for k, column := range r.columns(&r.Backward, 4) {
			Store(b.at([...]any{&b.Backward[0], &b.Backward[1], &b.Backward[2], &b.Classes}[k]).Idx(i, 4), column)
		}
	})
}

func alike() {
	b := beginBundle("alike")
	octant, set := Broadcast(b.at(&b.Octant)), Get64(Imm(0))
	for first := kernel.Rays - Width; first >= 0; first -= Width {
		ShiftUp(set, Width)
		OrWith(set, MoveMask(EqualI(octant, b.at(&b.Classes[first]))))
	}
	Put64(b.at(&b.Members), set)
}

func boundBundle() {
	b := beginBundle("boundBundle")
	columns := [...]any{&b.Origin[0], &b.Origin[1], &b.Origin[2], &b.Far, &b.Backward[0], &b.Backward[1], &b.Backward[2]}
	for _, end := range []struct {
		fold Binary
		from int
		into *[Width]float32
	}{{Min, 1, &b.Least}, {Max, -1, &b.Most}} {
		ignored := Float(float32(math.Inf(end.from)))
		var bounds [Width]Vector
		for k := range bounds {
			bounds[k] = Copy(ignored)
		}
		eachVectorOf(Get64(b.at(&b.Members)), Width, func(first Scalar) {
			members := MaskOf(ShiftedDown(Get64(b.at(&b.Members)), first))
			for k, column := range columns {
				Store(bounds[k], Blend(members, end.fold(bounds[k], b.at(column).Idx(first, 4)), bounds[k]))
			}
		})
		for first := 0; first < Width; first += Width / 2 {
			lanes := Transpose([4]Vector(bounds[first:]))
			halves := end.fold(lanes[0], lanes[1], lanes[2], lanes[3])
			StoreHalf(b.at(&end.into[first]), end.fold(halves, SwapHalves(halves)))
		}
	}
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
	members, zero := Get64(b.at(&b.Members)), Zero()
	eachVectorOf(Get64(members), Width, func(first Scalar) {
		enter, leave := Operand(zero), Operand(b.at(&b.Far).Idx(first, 4))
		for a := range sides {
			origin, backward := Load(b.at(&b.Origin[a]).Idx(first, 4)), Load(b.at(&b.Backward[a]).Idx(first, 4))
			enter = MaxI(Mul(Sub(origin, sides[a][0]), backward), enter)
			leave = MinI(Mul(Sub(origin, sides[a][1]), backward), leave)
		}
		ClearBits(members, ShiftedUp(MoveMask(AboveI(enter, leave)), first))
	})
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
		XorWith(b.at(&b.Alive), ShiftedUp(Get64(Imm(1)), number))
		Jump(next)
		Mark(unsettled)
		OrWith(b.at(&b.Members), ShiftedUp(Get64(Imm(1)), number))
		Mark(next)
	})
}
