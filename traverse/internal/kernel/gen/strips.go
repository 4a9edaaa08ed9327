package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func boundStrips() {
	Begin("boundStrips", "s")
	s, at := Parameter[kernel.Strips]("s")
	cells := func(array any, offsets []int) (starts []Scalar) {
		for k := range offsets {
			starts = append(starts, AddressOf(Item(Get64(at(array)), Get64(at(&offsets[k])))))
		}
		return starts
	}
	tops, solids := cells(&s.Tops, s.TopCells[:]), cells(&s.Solids, s.SolidCells[:])
	overs, unders, packed := Get64(at(&s.Overs)), Get64(at(&s.Unders)), Get64(at(&s.Packed))
	overDrop, underDrop, scale, shift := Broadcast(at(&s.OverDrop)), Broadcast(at(&s.UnderDrop)), Broadcast(at(&s.Scale)), Broadcast(at(&s.Shift))
	up, down := Add(shift, Float(kernel.PackingEpsilon)), Sub(shift, Float(kernel.PackingEpsilon))
	zero, most := Zero(), Copy(Float(1<<16-1))
	pack := func(height, shift Vector) Vector {
		return Nearest(Min(Max(Add(Mul(height, scale), shift), zero), most))
	}
	Count(LengthOf(at(&s.Packed)), Width, func(i Scalar) {
		over := Max(Sub(Item(overs, i), overDrop), Item(tops[0], i), Item(tops[1], i), Item(tops[2], i), Item(tops[3], i))
		under := Max(Sub(Item(unders, i), underDrop), Min(Item(solids[0], i), Item(solids[1], i), Item(solids[2], i)))
		Store(Item(overs, i), over)
		Store(Item(unders, i), under)
		Store(Item(packed, i), Or(ShiftLeft(pack(over, up), 16), pack(under, down)))
	})
}

func envelope() {
	Begin("envelope", "e")
	e, at := Parameter[kernel.Envelope]("e")
	near, far, sure, tops, solids := Get64(at(&e.Near)), Get64(at(&e.Far)), Get64(at(&e.Sure)), Get64(at(&e.Tops)), Get64(at(&e.Solids))
	drop := Broadcast(at(&e.Drop))
	Count(LengthOf(at(&e.Tops)), Width, func(i Scalar) {
		Store(Item(tops, i), Max(Sub(Max(Item(far, i), Item(far, i).Offset(4)), drop), Item(near, i), Item(near, i).Offset(4)))
		Store(Item(solids, i), Min(Item(sure, i), Item(sure, i).Offset(4)))
	})
}
