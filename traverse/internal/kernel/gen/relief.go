package main

import (
	"reflect"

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
	overDrop, underDrop := all(at(&b.OverDrop)), all(at(&b.UnderDrop))
	count(at(&b.Count), width, func(i scalar) {
		over := hold(item(cells[0], i))
		under := over
		for _, cell := range cells[1:] {
			height := hold(item(cell, i))
			over, under = greater(over, height), lesser(under, height)
		}
		set(item(overs, i), greater(sub(item(lastOvers, i), overDrop), over))
		set(item(unders, i), greater(sub(item(lastUnders, i), underDrop), under))
	})
}

func march() {
	begin("march", "m")
	m, at := parameter[kernel.Marcher]("m")
	hopSize := int(reflect.TypeFor[kernel.Hop]().Size())
	heights, ring := address(item(get64(at(&m.Heights)), get64(at(&m.Cell)))), get64(at(&m.Ring))
	out, end, beyond := get64(at(&m.Dark)), asm.GP64(), get64(at(&m.Cols))
	asm.IMUL3Q(imm(hopSize), length(at(&m.Hops)), end)
	asm.ADDQ(at(&m.Hops), end)
	asm.ADDQ(imm(width), beyond)
	count(length(at(&m.Eyes)), width, func(i scalar) {
		eyes, dark, known := hold(item(get64(at(&m.Eyes)), i)), clone(integer(0)), clone(integer(0))
		hop := get64(at(&m.Hops))
		h, of := pointee[kernel.Hop](hop)
		offset := func(part any) scalar {
			r := asm.GP64()
			asm.MOVLQSX(of(part), r)
			return r
		}
		more, done := label("hop"), label("done")
		take := func(cells int) {
			rise := all(of(&h.Rise))
			shade := sub(item(ring, offset(&h.Under)), rise)
			for c := range cells {
				shade = greater(shade, sub(item(heights, offset(&h.Cells[c])), all(of(&h.Rises[c]))))
			}
			set(dark, or(dark, below(eyes, shade)))
			set(known, or(known, dark, atMost(sub(item(ring, offset(&h.Over)), rise), eyes)))
			asm.CMPQ(signs(known), imm(1<<width-1))
			asm.JEQ(done)
			col := offset(&h.Aside)
			asm.ADDQ(at(&m.Col), col)
			asm.CMPQ(address(mem{Base: col, Index: i, Scale: 1, Disp: width}), beyond)
			asm.JCC(done)
			asm.ADDQ(imm(hopSize), hop)
			asm.CMPQ(hop, end)
		}
		take(kernel.FirstHopCells)
		asm.JEQ(done)
		mark(more)
		take(kernel.HopCells)
		asm.JNE(more)
		mark(done)
		asm.MOVB(signs(dark).As8(), mem{Base: out})
		asm.INCQ(out)
		asm.ADDQ(imm(4*width), heights)
		asm.ADDQ(imm(4*width), ring)
	})
}
