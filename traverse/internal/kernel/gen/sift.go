package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func fetch() {
	begin("fetch", "w")
	w, at := parameter[kernel.Walkers]("w")
	starts, words, visits := get64(at(&w.Starts)), get64(at(&w.Words)), get64(at(&w.Visits))
	count(visits, 1, func(i scalar) {
		asm.PREFETCHT0(item(starts, get32(at(&w.Visited).Idx(i, 4))))
	})
	count(visits, 1, func(i scalar) {
		cell := get32(at(&w.Visited).Idx(i, 4))
		start, next := get32(item(starts, cell)), get32(item(starts, cell).Offset(4))
		asm.PREFETCHT0(mem{Base: words, Index: start, Scale: 8})
		asm.PREFETCHT0(mem{Base: words, Index: next, Scale: 8, Disp: -1})
		asm.ADDL(start.As32(), next.As32())
		asm.ADDL(start.As32(), start.As32())
		asm.MOVL(start.As32(), at(&w.First).Idx(i, 4))
		asm.MOVL(next.As32(), at(&w.End).Idx(i, 4))
	})
	asm.MOVQ(imm(0), at(&w.Sifted))
	asm.MOVL(imm(0), at(&w.Offset))
}

func sift() {
	begin("sift", "w")
	w, at := parameter[kernel.Walkers]("w")
	words, found := get64(at(&w.Words)), get64(imm(0))
	visit, offset := get64(at(&w.Sifted)), get32(at(&w.Offset))
	field := hold(integer(kernel.Fine - 1))
	full := label("full")
	loop(visit, at(&w.Visits), 1, func() {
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
		passed, rest := signs(atMost(enter, leave)), get64(entries)
		asm.SUBQ(offset, rest)
		most := get64(imm(width))
		asm.CMPQ(rest, most)
		asm.CMOVQGT(most, rest)
		asm.BZHIQ(rest, passed, passed)
		p := pack(passed)
		set(at(&w.FoundRecord).Idx(found, 4), p.of(item(records, offset)))
		set(at(&w.FoundLane).Idx(found, 4), all(lane))
		p.advance(found)
		asm.ADDQ(imm(width), offset)
		asm.CMPQ(offset, entries)
		asm.JLT(more)
		asm.XORL(offset.As32(), offset.As32())
	})
	mark(full)
	asm.MOVQ(visit, at(&w.Sifted))
	asm.MOVL(offset.As32(), at(&w.Offset))
	asm.MOVQ(found, at(&w.Found))

	count(found, 1, func(i scalar) {
		lane, record := get32(at(&w.FoundLane).Idx(i, 4)), get32(at(&w.FoundRecord).Idx(i, 4))
		size := get64(at(&w.RecordSize).Idx(lane, 8))
		asm.IMULQ(size, record)
		asm.ADDQ(at(&w.Records).Idx(lane, 8), record)
		asm.PREFETCHT0(mem{Base: record})
		asm.PREFETCHT0(mem{Base: record, Index: size, Scale: 1, Disp: -1})
	})
}
