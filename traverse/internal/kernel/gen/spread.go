package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func spread() {
	begin("spread", "s")
	s, at := parameter[kernel.Spreader]("s")
	entries, done := get64(imm(0)), get64(at(&s.Done))
	full := label("full")
	var reached [3]vector
	for a := range reached {
		reached[a] = hold(at(&s.Reached[a]))
	}
	loop(done, at(&s.Count), width, func() {
		var low, high [3]op
		box := addI(all(done), laneNumbers())
		owners := spill(addI(box, all(at(&s.Record))))
		wanted := aboveI(all(at(&s.Count)), box)
		for a := range 3 {
			fine := func(side, shift any) vector {
				return add(mul(all(at(&s.Scale[a])), at(side).Idx(done, 4)), all(at(shift)))
			}
			first := truncate(floor(lesser(greater(fine(&s.Low[a], &s.Down[a]), all(at(&s.Least[a]))), float(kernel.Span))))
			high[a] = truncate(floor(greater(lesser(fine(&s.High[a], &s.Up[a]), all(at(&s.Most[a]))), float(-1))))
			wanted = unless(aboveI(first, high[a]), wanted)
			low[a] = spill(first)
		}
		high[2] = pick(wanted, high[2], integer(-1))

		again, next := label("again"), label("next")
		asm.CMPB(at(&s.Midway), imm8(0))
		asm.JNE(again)
		for a := range reached {
			asm.VMOVDQU(low[a], reached[a])
		}
		asm.MOVB(imm8(1), at(&s.Midway))
		mark(again)
		leaveIfAbove(entries, kernel.MostEntries-width, full)
		carry := xor(aboveI(reached[2], high[2]), integer(-1))
		active := signs(carry)
		leaveIfZero(active, next)
		cell, filter := all(at(&s.Cell)), hold(integer(0))
		for a, step := range reached {
			field := integer(kernel.Fine - 1)
			last := or(step, field)
			cell = addI(cell, mulI(right(step, kernel.FineBits), all(at(&s.Stride[a]))))
			filter = or(filter, left(and(step, field), 2*a*kernel.FineBits))
			filter = or(filter, left(and(minI(last, high[a]), field), (2*a+1)*kernel.FineBits))
			onward := addI(last, integer(1))
			if a == 2 {
				set(step, pick(carry, onward, step))
				break
			}
			wraps := aboveI(onward, high[a])
			set(step, pick(carry, pick(wraps, low[a], onward), step))
			carry = and(carry, wraps)
		}
		p := pack(active)
		set(at(&s.Cells).Idx(entries, 4), p.of(cell))
		set(at(&s.Filters).Idx(entries, 4), p.of(filter))
		set(at(&s.Owners).Idx(entries, 4), p.of(owners))
		p.advance(entries)
		asm.JMP(again)
		mark(next)
		asm.MOVB(imm8(0), at(&s.Midway))
	})
	mark(full)
	for a := range reached {
		set(at(&s.Reached[a]), reached[a])
	}
	asm.MOVQ(done, at(&s.Done))
	asm.MOVQ(entries, at(&s.Entries))
}
