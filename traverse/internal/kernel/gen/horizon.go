package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func boundShade() {
	Begin("boundShade", "b")
	b, at := Parameter[kernel.HorizonBounds]("b")
	from := func(array, index any) Scalar { return AddressOf(Item(Get64(at(array)), Get64(at(index)))) }
	var cells [len(b.Cells)]Scalar
	for k := range cells {
		cells[k] = from(&b.Heights, &b.Cells[k])
	}
	solid := Get64(at(&b.Solid))
	overs, lastOvers := from(&b.Ring, &b.Over), from(&b.Ring, &b.LastOver)
	unders, lastUnders := from(&b.Ring, &b.Under), from(&b.Ring, &b.LastUnder)
	nears, lastNears := from(&b.Ring, &b.Near), from(&b.Ring, &b.LastNear)
	overDrop, underDrop := Broadcast(at(&b.OverDrop)), Broadcast(at(&b.UnderDrop))
	Count(at(&b.Count), Width, func(i Scalar) {
		over := Max(Item(cells[0], i), Item(cells[1], i), Item(cells[2], i), Item(cells[3], i))
		under := Min(Item(cells[0], solid), Item(cells[1], solid))
		AddTo(solid, Imm(Width))
		Store(Item(overs, i), Max(Sub(Item(lastOvers, i), overDrop), over))
		Store(Item(nears, i), Max(Sub(Item(lastNears, i), overDrop), over))
		Store(Item(unders, i), Max(Sub(Item(lastUnders, i), underDrop), under))
	})
}

// shadower is what the kernels for columns and for a canopy share.
type shadower struct {
	*kernel.Shadower
	at                     Fields
	i, heights, ring, dark Scalar // at the present vector of eyes
}

func marching(name string, vectorOfEyes func(m *shadower, eyes Vector)) {
	Begin(name, "m")
	model, at := Parameter[kernel.Shadower]("m")
	m := &shadower{Shadower: model, at: at, ring: Get64(at(&model.Ring)), dark: Get64(at(&model.Dark))}
	m.heights = AddressOf(Item(Get64(at(&m.Heights)), Get64(at(&m.Cell))))
	Count(LengthOf(at(&m.Eyes)), Width, func(i Scalar) {
		m.i = i
		vectorOfEyes(m, Load(Item(Get64(at(&m.Eyes)), i)))
		AddTo(m.dark, Imm(1))
		AddTo(m.heights, Imm(4*Width))
		AddTo(m.ring, Imm(4*Width))
	})
}

// hops takes one hop after another, until take returns a bit for every lane. Where above, if it is
// given, returns one for every lane, the hops that the near bound covers are skipped.
func (m *shadower) hops(done Label, usual int, take func(h *kernel.Hop, of Fields, cells int) Scalar,
	above func(h *kernel.Hop, of Fields) Scalar,
) {
	hopSize := SizeOf[kernel.Hop]()
	hop, hopsLeft, more := Get64(m.at(&m.Hops)), Get64(LengthOf(m.at(&m.Hops))), NewLabel("hop")
	h, of := Pointee[kernel.Hop](hop)
	for _, cells := range []int{kernel.FirstHopCells, usual} {
		if cells == usual {
			JumpIfZero(hopsLeft, done)
			Mark(more)
		}
		JumpIf(take(h, of, cells), Equal, Imm(1<<Width-1), done)
		if above != nil {
			stay := NewLabel("stay")
			JumpIf(above(h, of), NotEqual, Imm(1<<Width-1), stay)
			skip := GetSigned32(of(&h.Skip))
			SubFrom(hopsLeft, skip)
			AddTo(hop, Times(skip, hopSize))
			Mark(stay)
		}
		col, beyond := GetSigned32(of(&h.Aside)), Get64(m.at(&m.Cols))
		AddTo(col, m.at(&m.Col))
		AddTo(beyond, Imm(Width))
		JumpIf(AddressOf(At(col).Idx(m.i, 1).Offset(Width)), NotBelowUnsigned, beyond, done)
		AddTo(hop, Imm(hopSize))
		SubFrom(hopsLeft, Imm(1))
	}
	JumpUnlessZero(hopsLeft, more)
	Mark(done)
}

func (m *shadower) aboveNear(known, eyes Vector) func(h *kernel.Hop, of Fields) Scalar {
	return func(h *kernel.Hop, of Fields) Scalar {
		return MoveMask(Or(known, AtMost(Sub(Item(m.ring, GetSigned32(of(&h.Near))), Broadcast(of(&h.Rise))), eyes)))
	}
}

func shadow() {
	marching("shadow", func(m *shadower, eyes Vector) {
		dark, known := Copy(Integer(0)), Copy(Integer(0))
		m.hops(NewLabel("done"), kernel.HopCells, func(h *kernel.Hop, of Fields, cells int) Scalar {
			rise := Broadcast(of(&h.Rise))
			shade := Sub(Item(m.ring, GetSigned32(of(&h.Under))), rise)
			for c := range cells {
				shade = Max(shade, Add(Broadcast(of(&h.Falls[c])), Item(m.heights, GetSigned32(of(&h.Cells[c])))))
			}
			Store(dark, Or(dark, Below(eyes, shade)))
			Store(known, Or(known, dark, AtMost(Sub(Item(m.ring, GetSigned32(of(&h.Over))), rise), eyes)))
			return MoveMask(known)
		}, m.aboveNear(known, eyes))
		Put8(At(m.dark), MoveMask(dark))
	})
}

func integrate() {
	marching("integrate", func(m *shadower, eyes Vector) {
		risen, ceiling := Copy(Float(0)), FlipSign(Broadcast(m.at(&m.Ceiling)), Float(-1))
		bases := AddressOf(Item(AddressOf(Item(Get64(m.at(&m.Bases)), Get64(m.at(&m.Cell)))), m.i))
		known, done := Get8(At(m.dark)), NewLabel("done")
		JumpIf(known, Equal, Imm(1<<Width-1), done)
		m.hops(done, kernel.HopCells, func(h *kernel.Hop, of Fields, cells int) Scalar {
			in, rise := Broadcast(of(&h.Falls[0])), Broadcast(of(&h.Rise))
			for c := range cells {
				var out Vector
				if c+1 < cells {
					out = Broadcast(of(&h.Falls[c+1]))
				} else {
					out = FlipSign(rise, Float(-1))
				}
				cell := GetSigned32(of(&h.Cells[c]))
				AddInto(risen, Max(Sub(Min(in, Sub(eyes, Item(bases, cell))), Max(out, ceiling, Sub(eyes, Item(m.heights, cell)))), Float(0)))
				in = out
			}
			OrWith(known, MoveMask(AtMost(Item(m.ring, GetSigned32(of(&h.Over))), Add(eyes, rise))))
			return known
		}, nil)
		Store(Item(Get64(m.at(&m.Depths)), m.i), Nearest(Min(Mul(risen, Broadcast(m.at(&m.Extinction))), Float(kernel.Dark))))
	})
}
