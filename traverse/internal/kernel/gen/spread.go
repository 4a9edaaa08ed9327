package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func spread() {
	Begin("spread", "s")
	s, at := Parameter[kernel.Spreader]("s")
	entries, done := Get64(Imm(0)), Get64(at(&s.Done))
	full := NewLabel("full")
	var reached [3]Vector
	for a := range reached {
		reached[a] = Load(at(&s.Reached[a]))
	}
	Loop(done, at(&s.Count), Width, func() {
		var low, high [3]Operand
		box := AddI(Broadcast(done), LaneNumbers())
		owners := Spill(AddI(box, Broadcast(at(&s.FirstPrimitive))))
		wanted := AboveI(Broadcast(at(&s.Count)), box)
		for a := range 3 {
			fine := func(side, shift any) Vector {
				return Add(Mul(Broadcast(at(&s.Scale[a])), at(side).Idx(done, 4)), Broadcast(at(shift)))
			}
			first := Truncate(Floor(Min(Max(fine(&s.Low[a], &s.Down[a]), Broadcast(at(&s.Least[a]))), Float(kernel.Span))))
			high[a] = Truncate(Floor(Max(Min(fine(&s.High[a], &s.Up[a]), Broadcast(at(&s.Most[a]))), Float(-1))))
			wanted = AndNot(AboveI(first, high[a]), wanted)
			low[a] = Spill(first)
		}
		high[2] = Blend(wanted, high[2], Integer(-1))

		again, next := NewLabel("again"), NewLabel("next")
		JumpIfTrue(at(&s.Midway), again)
		for a := range reached {
			Store(reached[a], low[a])
		}
		Put8(at(&s.Midway), Imm(1))
		Mark(again)
		JumpIf(entries, Greater, Imm(kernel.MostEntries-Width), full)
		carry := Xor(AboveI(reached[2], high[2]), Integer(-1))
		active := MoveMask(carry)
		JumpIfZero(active, next)
		cell, filter := Zero(), Zero()
		for a, step := range reached {
			field := Integer(kernel.Fine - 1)
			last := Or(step, field)
			cell = AddI(cell, MulI(ShiftRight(step, kernel.FineBits), Broadcast(at(&s.Stride[a]))))
			filter = Or(filter, ShiftLeft(And(step, field), 2*a*kernel.FineBits))
			filter = Or(filter, ShiftLeft(And(MinI(last, high[a]), field), (2*a+1)*kernel.FineBits))
			onward := AddI(last, Integer(1))
			if a == 2 {
				Store(step, Blend(carry, onward, step))
				break
			}
			wraps := AboveI(onward, high[a])
			Store(step, Blend(carry, Blend(wraps, low[a], onward), step))
			carry = And(carry, wraps)
		}
		p := Compress(active)
		Store(at(&s.Cells).Idx(entries, 4), p.Of(cell))
		Store(at(&s.Filters).Idx(entries, 4), p.Of(filter))
		Store(at(&s.Owners).Idx(entries, 4), p.Of(owners))
		p.Advance(entries)
		Jump(again)
		Mark(next)
		Put8(at(&s.Midway), Imm(0))
	})
	Mark(full)
	for a := range reached {
		Store(at(&s.Reached[a]), reached[a])
	}
	Put64(at(&s.Done), done)
	Put64(at(&s.Entries), entries)
}
