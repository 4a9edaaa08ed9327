package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// Processors drop a prefetch when too many are under way, so each is issued a fixed number of
// visits before its use, rather than all in a burst.

func fetch() {
	Begin("fetch", "w")
	w, at := Parameter[kernel.Walkers]("w")
	starts, words, visits := Get64(at(&w.Starts)), Get64(at(&w.Words)), Get64(at(&w.Visits))
	Count(visits, 1, func(i Scalar) {
		Prefetch(Item(starts, Get32(at(&w.Visited[kernel.Ahead]).Idx(i, 4))))
		cell := Get32(at(&w.Visited).Idx(i, 4))
		start, next := Get32(Item(starts, cell)), Get32(Item(starts, cell).Offset(4))
		AddTo(next, start)
		AddTo(start, start)
		Put32(at(&w.First).Idx(i, 4), start)
		Put32(at(&w.End).Idx(i, 4), next)
	})
	few := Get64(Imm(kernel.Ahead))
	MoveIf(visits, Less, few, few, visits)
	Count(few, 1, func(i Scalar) { prefetchEntries(words, at(&w.First).Idx(i, 4), at(&w.End).Idx(i, 4)) })
	Put64(at(&w.Sifted), Imm(0))
	Put32(at(&w.Offset), Imm(0))
}

// prefetchEntries asks for the first filter of a cell, and for its first and last record.
func prefetchEntries(words Scalar, firstAt, endAt Address) {
	first, end := Get32(firstAt), Get32(endAt)
	Prefetch(Item(words, first))
	Prefetch(Item(words, end))
	AddTo(end, end)
	SubFrom(end, first)
	Prefetch(Item(words, end).Offset(-1))
}

func prefetch() {
	Begin("prefetch", "address")
	Prefetch(At(Pointer("address")))
}

func sift() {
	Begin("sift", "w")
	w, at := Parameter[kernel.Walkers]("w")
	words, found := Get64(at(&w.Words)), Get64(Imm(0))
	visit, offset := Get64(at(&w.Sifted)), Get32(at(&w.Offset))
	field := Load(Integer(kernel.Fine - 1))
	full := NewLabel("full")
	asked := Get64(Imm(0)) // the candidates whose records have been prefetched
	prefetchPrimitive := func() {
		lane, record := Get32(at(&w.FoundLane).Idx(asked, 4)), Get32(at(&w.FoundRecord).Idx(asked, 4))
		size := Get64(at(&w.RecordSize).Idx(lane, 8))
		MulBy(record, size)
		AddTo(record, at(&w.Records).Idx(lane, 8))
		Prefetch(At(record))
		Prefetch(At(record).Idx(size, 1).Offset(-1))
	}
	Loop(visit, at(&w.Visits), 1, func() {
		prefetchEntries(words, at(&w.First[kernel.Ahead]).Idx(visit, 4), at(&w.End[kernel.Ahead]).Idx(visit, 4))
		slot, entries := Get32(at(&w.Slot).Idx(visit, 4)), Get32(at(&w.End).Idx(visit, 4))
		first, lane := Get32(at(&w.First).Idx(visit, 4)), Get64(slot)
		AndWith(lane, Imm(kernel.Lanes-1))
		filters, records := AddressOf(Item(words, first)), AddressOf(Item(words, entries))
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
		Store(at(&w.FoundRecord).Idx(found, 4), p.Of(Item(records, offset)))
		Store(at(&w.FoundLane).Idx(found, 4), Broadcast(lane))
		p.Advance(found)
		AddTo(offset, Imm(Width))
		JumpIf(offset, Less, entries, more)
		Put64(offset, Imm(0))
		prefetchPrimitive()
		CountIfBelow(asked, asked, found)
	})
	Mark(full)
	Put64(at(&w.Sifted), visit)
	Put32(at(&w.Offset), offset)
	Put64(at(&w.Found), found)
	Loop(asked, found, 1, prefetchPrimitive)
}
