package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/operand"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

func boundShade() {
	begin("boundShade", "b")
	b, at := parameter[kernel.Bounder]("b")
	from := func(array, index any) scalar { return address(item(get64(at(array)), get64(at(index)))) }
	var cells [len(b.Cells)]scalar
	for k := range cells {
		cells[k] = from(&b.Heights, &b.Cells[k])
	}
	overs, lastOvers := from(&b.Ring, &b.Over), from(&b.Ring, &b.LastOver)
	unders, lastUnders := from(&b.Ring, &b.Under), from(&b.Ring, &b.LastUnder)
	nears, lastNears := from(&b.Ring, &b.Near), from(&b.Ring, &b.LastNear)
	overDrop, underDrop := all(at(&b.OverDrop)), all(at(&b.UnderDrop))
	count(at(&b.Count), width, func(i scalar) {
		first, second := hold(item(cells[0], i)), hold(item(cells[1], i))
		over, under := greater(first, second, item(cells[2], i), item(cells[3], i)), lesser(first, second)
		set(item(overs, i), greater(sub(item(lastOvers, i), overDrop), over))
		set(item(nears, i), greater(sub(item(lastNears, i), overDrop), over))
		set(item(unders, i), greater(sub(item(lastUnders, i), underDrop), under))
	})
}

// marcher is what the kernels for columns and for a canopy share.
type marcher struct {
	*kernel.Marcher
	at                     func(any) mem
	i, heights, ring, dark scalar // at the present vector of eyes
}

func marching(name string, vectorOfEyes func(m *marcher, eyes vector)) {
	begin(name, "m")
	model, at := parameter[kernel.Marcher]("m")
	m := &marcher{Marcher: model, at: at, ring: get64(at(&model.Ring)), dark: get64(at(&model.Dark))}
	m.heights = address(item(get64(at(&m.Heights)), get64(at(&m.Cell))))
	count(lengthOf(at(&m.Eyes)), width, func(i scalar) {
		m.i = i
		vectorOfEyes(m, hold(item(get64(at(&m.Eyes)), i)))
		asm.INCQ(m.dark)
		asm.ADDQ(imm(4*width), m.heights)
		asm.ADDQ(imm(4*width), m.ring)
	})
}

// hops takes one hop after another, until take returns a bit for every lane. Where above, if it is
// given, returns one for every lane, the hops that the near bound covers are skipped.
func (m *marcher) hops(done operand.LabelRef, take func(h *kernel.Hop, of func(any) mem, cells int) scalar,
	above func(h *kernel.Hop, of func(any) mem) scalar,
) {
	hopSize := imm(int(reflect.TypeFor[kernel.Hop]().Size()))
	hop, hopsLeft, more := get64(m.at(&m.Hops)), get64(lengthOf(m.at(&m.Hops))), label("hop")
	h, of := pointee[kernel.Hop](hop)
	for _, cells := range []int{kernel.FirstHopCells, kernel.HopCells} {
		if cells == kernel.HopCells {
			asm.JEQ(done)
			mark(more)
		}
		asm.CMPQ(take(h, of, cells), imm(1<<width-1))
		asm.JEQ(done)
		if above != nil {
			stay := label("stay")
			asm.CMPQ(above(h, of), imm(1<<width-1))
			asm.JNE(stay)
			skip := getSigned(of(&h.Skip))
			asm.SUBQ(skip, hopsLeft)
			asm.IMUL3Q(hopSize, skip, skip)
			asm.ADDQ(skip, hop)
			mark(stay)
		}
		col, beyond := getSigned(of(&h.Aside)), get64(m.at(&m.Cols))
		asm.ADDQ(m.at(&m.Col), col)
		asm.ADDQ(imm(width), beyond)
		asm.CMPQ(address(mem{Base: col, Index: m.i, Scale: 1, Disp: width}), beyond)
		asm.JCC(done)
		asm.ADDQ(hopSize, hop)
		asm.DECQ(hopsLeft)
	}
	asm.JNE(more)
	mark(done)
}

func march() {
	marching("march", func(m *marcher, eyes vector) {
		dark, known := clone(integer(0)), clone(integer(0))
		m.hops(label("done"), func(h *kernel.Hop, of func(any) mem, cells int) scalar {
			rise := all(of(&h.Rise))
			shade := sub(item(m.ring, getSigned(of(&h.Under))), rise)
			for c := range cells {
				shade = greater(shade, add(all(of(&h.Falls[c])), item(m.heights, getSigned(of(&h.Cells[c])))))
			}
			set(dark, or(dark, below(eyes, shade)))
			set(known, or(known, dark, atMost(sub(item(m.ring, getSigned(of(&h.Over))), rise), eyes)))
			return signs(known)
		}, func(h *kernel.Hop, of func(any) mem) scalar {
			return signs(or(known, atMost(sub(item(m.ring, getSigned(of(&h.Near))), all(of(&h.Rise))), eyes)))
		})
		asm.MOVB(signs(dark).As8(), mem{Base: m.dark})
	})
}

func wade() {
	marching("wade", func(m *marcher, eyes vector) {
		risen, ceiling := clone(float(0)), signed(all(m.at(&m.Ceiling)), float(-1))
		bases := address(item(address(item(get64(m.at(&m.Bases)), get64(m.at(&m.Cell)))), m.i))
		known, done := asm.GP64(), label("done")
		asm.MOVBQZX(mem{Base: m.dark}, known)
		asm.CMPQ(known, imm(1<<width-1))
		asm.JEQ(done)
		m.hops(done, func(h *kernel.Hop, of func(any) mem, cells int) scalar {
			in, rise := all(of(&h.Falls[0])), all(of(&h.Rise))
			for c := range cells {
				var out vector
				if c+1 < cells {
					out = all(of(&h.Falls[c+1]))
				} else {
					out = signed(rise, float(-1))
				}
				cell := getSigned(of(&h.Cells[c]))
				asm.VADDPS(greater(sub(lesser(in, sub(eyes, item(bases, cell))), greater(out, ceiling, sub(eyes, item(m.heights, cell)))), float(0)), risen, risen)
				in = out
			}
			asm.ORQ(signs(atMost(item(m.ring, getSigned(of(&h.Over))), add(eyes, rise))), known)
			return known
		}, nil)
		set(item(get64(m.at(&m.Depths)), m.i), nearest(lesser(mul(risen, all(m.at(&m.Extinction))), float(kernel.Dark))))
	})
}
