package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// keyViewers gives a lane to each axis.
func keyViewers() {
	Begin("key", "k")
	k, at := Parameter[kernel.Keyer]("k")
	perUnit, first := LoadHalf(at(&k.PerUnit)), LoadHalf(at(&k.First))
	mask, stride := LoadHalf(at(&k.Mask)), LoadHalf(at(&k.Stride))
	viewer, keys := Get64(at(&k.Viewers)), Get64(at(&k.Keys))
	Count(LengthOf(at(&k.Viewers)), 1, func(i Scalar) {
		scaled := Min(Max(Mul(At(viewer), perUnit), Float(-kernel.LastCell)), Float(kernel.LastCell))
		terms := MulI(And(SubI(Truncate(Floor(scaled)), first), mask), stride)
		lane := func(n int) Vector { return Shuffle(terms, [4]int{n}) }
		StoreFirst(Item(keys, i), AddI(terms, lane(1), lane(2)))
		AddTo(viewer, Imm(4*Width))
	})
}

func joinStretches() {
	const ahead = 16
	size := SizeOf[kernel.Stretch]()
	Begin("join", "j")
	j, at := Parameter[kernel.Joiner]("j")
	lists, words, to := Get64(at(&j.Lists)), Get64(at(&j.Words)), Get64(at(&j.To))
	stretch, end := Get64(at(&j.Stretches)), Get64(LengthOf(at(&j.Stretches)))
	ShiftUp(end, 4)
	AddTo(end, stretch)
	source := func(s Scalar) Scalar {
		model, of := Pointee[kernel.Stretch](s)
		list, first := Get32(of(&model.List)), Get64(of(&model.First))
		list = AddressOf(At(list).Idx(list, 2)) // a slice is three words
		MulBy(first, words)
		return AddressOf(Item(Get64(At(lists).Idx(list, 8)), first))
	}
	Loop(stretch, end, size, func() {
		later := AddressOf(At(stretch).Offset(ahead * size))
		MoveIf(later, GreaterOrEqual, end, later, stretch)
		soon := source(later)
		Prefetch(At(soon))
		Prefetch(At(soon).Offset(4*kernel.Overrun - 1))

		model, of := Pointee[kernel.Stretch](stretch)
		from, length := source(stretch), Get32(of(&model.Length))
		MulBy(length, words)
		i, more := Get64(Imm(0)), NewLabel("more")
		Mark(more)
		for offset := 0; offset < 4*kernel.Overrun; offset += 4 * Width {
			Store(Item(to, i).Offset(offset), Item(from, i).Offset(offset))
		}
		AddTo(i, Imm(kernel.Overrun))
		JumpIf(i, Less, length, more)
		Put64(to, AddressOf(Item(to, length)))
	})
}
