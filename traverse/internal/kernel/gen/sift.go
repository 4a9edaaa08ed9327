package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

// Processors drop a prefetch when too many are under way, so each is issued a fixed number of
// visits before its use, rather than all in a burst.

func fetch() {
	begin("fetch", "w")
	w, at := parameter[kernel.Walkers]("w")
	starts, words, visits := get64(at(&w.Starts)), get64(at(&w.Words)), get64(at(&w.Visits))
	count(visits, 1, func(i scalar) {
		asm.PREFETCHT0(item(starts, get32(at(&w.Visited[kernel.Ahead]).Idx(i, 4))))
		cell := get32(at(&w.Visited).Idx(i, 4))
		start, next := get32(item(starts, cell)), get32(item(starts, cell).Offset(4))
		asm.ADDL(start.As32(), next.As32())
		asm.ADDL(start.As32(), start.As32())
		asm.MOVL(start.As32(), at(&w.First).Idx(i, 4))
		asm.MOVL(next.As32(), at(&w.End).Idx(i, 4))
	})
	few := get64(imm(kernel.Ahead))
	asm.CMPQ(visits, few)
	asm.CMOVQLT(visits, few)
	count(few, 1, func(i scalar) { prefetchEntries(words, at(&w.First).Idx(i, 4), at(&w.End).Idx(i, 4)) })
	asm.MOVQ(imm(0), at(&w.Sifted))
	asm.MOVL(imm(0), at(&w.Offset))
}

// prefetchEntries asks for the first filter of a cell, and for its first and last record.
func prefetchEntries(words scalar, firstAt, endAt mem) {
	first, end := get32(firstAt), get32(endAt)
	asm.PREFETCHT0(item(words, first))
	asm.PREFETCHT0(item(words, end))
	asm.ADDQ(end, end)
	asm.SUBQ(first, end)
	asm.PREFETCHT0(item(words, end).Offset(-1))
}

func prefetch() {
	begin("prefetch", "address")
	asm.PREFETCHT0(mem{Base: asm.Load(asm.Param("address"), asm.GP64())})
}

func sift() {
	begin("sift", "w")
	w, at := parameter[kernel.Walkers]("w")
	words, found := get64(at(&w.Words)), get64(imm(0))
	visit, offset := get64(at(&w.Sifted)), get32(at(&w.Offset))
	field := hold(integer(kernel.Fine - 1))
	full := label("full")
	asked := get64(imm(0)) // the candidates whose records have been prefetched
	askForRecord := func() {
		lane, record := get32(at(&w.FoundLane).Idx(asked, 4)), get32(at(&w.FoundRecord).Idx(asked, 4))
		size := get64(at(&w.RecordSize).Idx(lane, 8))
		asm.IMULQ(size, record)
		asm.ADDQ(at(&w.Records).Idx(lane, 8), record)
		asm.PREFETCHT0(mem{Base: record})
		asm.PREFETCHT0(mem{Base: record, Index: size, Scale: 1, Disp: -1})
	}
	loop(visit, at(&w.Visits), 1, func() {
		prefetchEntries(words, at(&w.First[kernel.Ahead]).Idx(visit, 4), at(&w.End[kernel.Ahead]).Idx(visit, 4))
		slot, entries := get32(at(&w.Slot).Idx(visit, 4)), get32(at(&w.End).Idx(visit, 4))
		first, lane := get32(at(&w.First).Idx(visit, 4)), get64(slot)
		asm.ANDQ(imm(kernel.Lanes-1), lane)
		filters, records := address(item(words, first)), address(item(words, entries))
		asm.SUBQ(first, entries)

		more := label("more")
		mark(more)
		leaveIfAbove(found, kernel.MostFound-width, full)
		filter := hold(item(filters, offset))
		enter, leave := hold(float(0)), toFloat(all(at(&w.Limit).Idx(lane, 4)))
		for a := range 3 {
			inverse := all(at(&w.Inverse[a]).Idx(lane, 4))
			low := mul(toFloat(and(right(filter, 2*a*kernel.FineBits), field)), inverse)
			high := mul(toFloat(and(right(filter, (2*a+1)*kernel.FineBits), field)), inverse)
			enter = greater(enter, add(lesser(low, high), all(at(&w.Near[a]).Idx(slot, 4))))
			leave = lesser(leave, add(greater(low, high), all(at(&w.Far[a]).Idx(slot, 4))))
		}
		p := pack(before(entries, offset, signs(atMost(enter, leave))))
		set(at(&w.FoundRecord).Idx(found, 4), p.of(item(records, offset)))
		set(at(&w.FoundLane).Idx(found, 4), all(lane))
		p.advance(found)
		asm.ADDQ(imm(width), offset)
		asm.CMPQ(offset, entries)
		asm.JLT(more)
		asm.XORL(offset.As32(), offset.As32())
		askForRecord()
		asm.CMPQ(asked, found)
		asm.ADCQ(imm(0), asked)
	})
	mark(full)
	asm.MOVQ(visit, at(&w.Sifted))
	asm.MOVL(offset.As32(), at(&w.Offset))
	asm.MOVQ(found, at(&w.Found))
	loop(asked, found, 1, askForRecord)
}
