package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func drape() {
	marching("drape", func(m *shadower, eyes Vector) {
		met, dark, known := Zero(), Zero(), Zero()
		twists := AddressOf(Item(AddressOf(Item(Get64(m.at(&m.Twists)), Get64(m.at(&m.Cell)))), m.i))
		m.hops(NewLabel("done"), kernel.HopPatches, func(h *kernel.Hop, ofHop Fields, passes int) Scalar {
			place := Times(GetSigned32(ofHop(&h.Patches)), SizeOf[kernel.PatchHop]())
			AddTo(place, m.at(&m.PatchHops))
			p, of := Pointee[kernel.PatchHop](place)
			each := func(field any) Vector { return Broadcast(of(field)) }

			patch := GetSigned32(of(&p.Passes[0].Patch))
			corner, across := Load(Item(m.heights, patch)), each(&p.Entry[1])
			perAlong := Add(Sub(Item(m.heights, patch).Offset(4), corner), Mul(Item(twists, patch), across))
			AddTo(patch, m.at(&m.Pitch))
			before := Sub(Add(Sub(eyes, corner), each(&p.EntryRise)), Mul(perAlong, each(&p.Entry[0])), Mul(Sub(Item(m.heights, patch), corner), across))
			for k := range passes {
				pass := &p.Passes[k]
				from, twist := Load(Item(m.heights, GetSigned32(of(&pass.From)))), Load(Item(twists, GetSigned32(of(&pass.Patch))))
				after := Sub(Add(Sub(eyes, from), each(&pass.Rise)), Mul(Sub(Item(m.heights, GetSigned32(of(&pass.To))), from), each(&pass.Share)))
				excess := Sub(Mul(twist, each(&pass.Bulge)), before, after)
				dips := Or(Below(after, Float(0)), Below(Mul(before, Float(4), after), Mul(excess, Max(excess, Float(0)))))
				if k == 0 {
					dips = Or(dips, Below(before, Float(0)))
				}
				Store(met, Or(met, dips))
				Store(dark, Or(dark, And(dips, ShiftLeft(twist, 31), each(&pass.Within)))) // only the signs count
				before = after
			}
			rise := Broadcast(ofHop(&h.Rise))
			Store(dark, Or(dark, Below(eyes, Sub(Item(m.ring, GetSigned32(ofHop(&h.Under))), rise))))
			Store(known, Or(known, dark, AtMost(Sub(Item(m.ring, GetSigned32(ofHop(&h.Over))), rise), eyes)))
			return MoveMask(known)
		}, m.aboveNear(known, eyes))
		Put8(At(m.dark), MoveMask(Or(met, dark)))
		vectors := Get64(m.i)
		ShiftDown(vectors, 3)
		Put8(At(Get64(m.at(&m.Unsure))).Idx(vectors, 1), MoveMask(AndNot(dark, met)))
	})
}
