package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

const triangleBytes = 9 * 4

func load() {
	begin("load", "c")
	c, at := parameter[kernel.Corners]("c")
	from, next := get64(at(&c.From)), get64(at(&c.Next))
	zero := [3]vector{all(at(&c.Zero[0])), all(at(&c.Zero[1])), all(at(&c.Zero[2]))}
	count(at(&c.Count), width, func(i scalar) {
		for _, run := range []struct{ first, wanted int }{{0, 0}, {4, 0}, {5, 3}} {
			columns := transpose(func(lane int) mem { return mem{Base: from, Disp: lane*triangleBytes + 4*run.first} }, run.wanted, 4)
			for k := run.wanted; k < 4; k++ {
				number := run.first + k
				set(at(&c.At[number/3][number%3]).Idx(i, 4), toFloat(subI(columns[k], zero[number%3])))
			}
		}
		for line := 0; line < width*triangleBytes; line += 64 {
			asm.PREFETCHT1(mem{Base: next, Disp: line})
		}
		asm.ADDQ(imm(width*triangleBytes), from)
		asm.ADDQ(imm(width*triangleBytes), next)
	})
}

// transpose reads four numbers from each of a vector of records, and returns them as columns,
// but only those from first up to end.
func transpose(record func(lane int) mem, first, end int) (columns [4]vector) {
	var rows [4]vector
	for i := range rows {
		rows[i] = asm.YMM()
		asm.VBROADCASTI128(record(i), rows[i])
		asm.VINSERTI128(imm8(1), record(i+4), rows[i], rows[i])
	}
	for half, weave := range []func(op, ...op) vector{binary(asm.VPUNPCKLDQ), binary(asm.VPUNPCKHDQ)} {
		if first > 2*half+1 {
			continue
		}
		front, back := weave(rows[0], rows[1]), weave(rows[2], rows[3])
		if first <= 2*half {
			columns[2*half] = binary(asm.VPUNPCKLQDQ)(front, back)
		}
		if 2*half+1 < end {
			columns[2*half+1] = binary(asm.VPUNPCKHQDQ)(front, back)
		}
	}
	return columns
}

func bound() {
	begin("bound", "c", "b")
	c, corners := parameter[kernel.Corners]("c")
	b, boxes := parameter[kernel.Boxes]("b")
	n := get64(corners(&c.Count))
	asm.MOVQ(n, boxes(&b.Count))
	count(n, width, func(i scalar) {
		for a := range 3 {
			corner := func(k int) vector { return hold(corners(&c.At[k][a]).Idx(i, 4)) }
			p, q, r := corner(0), corner(1), corner(2)
			set(boxes(&b.Low[a]).Idx(i, 4), lesser(p, q, r))
			set(boxes(&b.High[a]).Idx(i, 4), greater(p, q, r))
		}
	})
}

func survey() {
	begin("survey", "b")
	b, at := parameter[kernel.Boxes]("b")
	for a := range b.Surveyed {
		least, most, sides := clone(at(&b.Low[a])), clone(at(&b.High[a])), clone(float(0))
		count(at(&b.Count), width, func(i scalar) {
			low, high := hold(at(&b.Low[a]).Idx(i, 4)), hold(at(&b.High[a]).Idx(i, 4))
			set(least, lesser(least, low))
			set(most, greater(most, high))
			set(sides, add(sides, sub(high, low)))
		})
		set(at(&b.Surveyed[a].Low), least)
		set(at(&b.Surveyed[a].High), most)
		set(at(&b.Surveyed[a].Sides), sides)
	}
}
