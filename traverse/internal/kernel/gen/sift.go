package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// Processors drop a prefetch when too many are under way, so each is issued a fixed number of
// visits before its use, rather than all in a burst.

// gridOf returns the grid of the lane in a slot.
func gridOf(w *kernel.DDA, at Fields, slot Operand) (*kernel.Voxels, Fields) {
	lane := Get32(slot)
	AndWith(lane, Imm(kernel.Lanes-1))
	return Pointee[kernel.Voxels](Get64(at(&w.Grids).Idx(lane, 8)))
}

func fetch() {
	Begin("fetch", "w")
	w, at := Parameter[kernel.DDA]("w")
	visits := Get64(at(&w.Visits))

	// What is asked for beyond the last visit is the first cell of the first lane's grid, which costs nothing.
	for i := 0; i < kernel.Ahead; i += Width {
		Store(at(&w.Slot[i]).Idx(visits, 4), Broadcast(at(&w.Slot)))
		for _, column := range []any{&w.Visited[i], &w.First[i], &w.End[i]} {
			Store(at(column).Idx(visits, 4), Zero())
		}
	}
	startOf := func(visit Scalar, ahead int) Address {
		v, grid := gridOf(w, at, at(&w.Slot[ahead]).Idx(visit, 4))
		return Item(Get64(grid(&v.Starts)), Get32(at(&w.Visited[ahead]).Idx(visit, 4)))
	}
	Count(visits, 1, func(i Scalar) {
		Prefetch(startOf(i, kernel.Ahead))
		cell := startOf(i, 0)
		start, next := Get32(cell), Get32(cell.Offset(4))
		AddTo(next, start)
		AddTo(start, start)
		Put32(at(&w.First).Idx(i, 4), start)
		Put32(at(&w.End).Idx(i, 4), next)
	})
	few := Get64(Imm(kernel.Ahead))
	MoveIf(visits, Less, few, few, visits)
	Count(few, 1, func(i Scalar) { prefetchFilters(w, at, i, 0) })
	Put64(at(&w.Sifted), Imm(0))
	Put32(at(&w.Offset), Imm(0))
}

// prefetchFilters asks for the first and the last filter of a visit's cell.
func prefetchFilters(w *kernel.DDA, at Fields, visit Scalar, ahead int) {
	v, grid := gridOf(w, at, at(&w.Slot[ahead]).Idx(visit, 4))
	words := Get64(grid(&v.Words))
	first, end := Get32(at(&w.First[ahead]).Idx(visit, 4)), Get32(at(&w.End[ahead]).Idx(visit, 4))
	Prefetch(Item(words, first))
	Prefetch(Item(words, end).Offset(-1))
}

func prefetch() {
	Begin("prefetch", "address")
	Prefetch(At(Pointer("address")))
}

func sift() {
	Begin("sift", "w")
	w, at := Parameter[kernel.DDA]("w")
	found := Get64(Imm(0))
	visit, offset := Get64(at(&w.Sifted)), Get32(at(&w.Offset))
	field := Load(Integer(kernel.Fine - 1))
	full := NewLabel("full")

	// A candidate's number is asked for at once. Some candidates later it is read, and its primitive is asked for.
	const lag = 10
	asked, read := Get64(Imm(0)), Get64(Imm(0))
	numberOf := func(candidate Scalar) Address {
		v, grid := gridOf(w, at, at(&w.FoundLane).Idx(candidate, 4))
		return Item(Get64(grid(&v.Words)), Get32(at(&w.FoundWord).Idx(candidate, 4)))
	}
	askNumber := func() { Prefetch(numberOf(asked)) }
	readNumber := func() {
		lane, number := Get32(at(&w.FoundLane).Idx(read, 4)), Get32(numberOf(read))
		Put32(at(&w.FoundPrimitive).Idx(read, 4), number)
		size := Get64(at(&w.PrimitiveSize).Idx(lane, 8))
		MulBy(number, size)
		AddTo(number, at(&w.Primitives).Idx(lane, 8))
		Prefetch(At(number))
		Prefetch(At(number).Idx(size, 1).Offset(-1))
	}
	Loop(visit, at(&w.Visits), 1, func() {
		prefetchFilters(w, at, visit, kernel.Ahead)
		slot, entries := Get32(at(&w.Slot).Idx(visit, 4)), Get32(at(&w.End).Idx(visit, 4))
		first, lane := Get32(at(&w.First).Idx(visit, 4)), Get64(slot)
		AndWith(lane, Imm(kernel.Lanes-1))
		v, grid := Pointee[kernel.Voxels](Get64(at(&w.Grids).Idx(lane, 8)))
		filters, numbers := AddressOf(Item(Get64(grid(&v.Words)), first)), Broadcast(entries)
		SubFrom(entries, first)

		more := NewLabel("more")
		Mark(more)
		JumpIf(found, Greater, Imm(kernel.MostFound-Width), full)
		filter := Load(Item(filters, offset))
		enter, leave := Load(Float(0)), ToFloat(Broadcast(at(&w.Limit).Idx(lane, 4)))
		for a := range 3 {
			inverse := Broadcast(at(&w.Inverse[a]).Idx(lane, 4))
			low := Mul(ToFloat(And(ShiftRight(filter, 2*a*kernel.FineBits), field)), inverse)
			high := Mul(ToFloat(And(ShiftRight(filter, (2*a+1)*kernel.FineBits), field)), inverse)
			enter = Max(enter, Add(Min(low, high), Broadcast(at(&w.Near[a]).Idx(slot, 4))))
			leave = Min(leave, Add(Max(low, high), Broadcast(at(&w.Far[a]).Idx(slot, 4))))
		}
		p := Compress(Before(entries, offset, MoveMask(AtMost(enter, leave))))
		Store(at(&w.FoundWord).Idx(found, 4), AddI(Broadcast(offset), numbers, p.Lanes))
		Store(at(&w.FoundLane).Idx(found, 4), Broadcast(lane))
		p.Advance(found)
		AddTo(offset, Imm(Width))
		JumpIf(offset, Less, entries, more)
		Put64(offset, Imm(0))
		askNumber()
		CountIfBelow(asked, asked, found)
		readNumber()
		CountIfBelow(read, AddressOf(At(read).Offset(lag)), asked)
	})
	Mark(full)
	Put64(at(&w.Sifted), visit)
	Put32(at(&w.Offset), offset)
	Put64(at(&w.Found), found)
	Loop(asked, found, 1, askNumber)
	Loop(read, found, 1, readNumber)
}
