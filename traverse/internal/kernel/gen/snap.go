package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func snap() {
	begin("snap", "s")
	s, at := parameter[kernel.Snapper]("s")
	for k := range s.Columns {
		var from [3]scalar
		for a := range from {
			from[a] = address(mem{Base: get64(at(&s.Columns[k][a])), Index: get64(at(&s.First)), Scale: 8})
		}
		count(at(&s.Count), width, func(i scalar) {
			for _, half := range []int{0, width / 2} {
				var offset [3]vector
				for a := range offset {
					next := mem{Base: from[a], Index: i, Scale: 8, Disp: 8 * half}
					asm.PREFETCHT0(next.Offset(8 * kernel.LeafSize))
					offset[a] = sub64(next, all64(at(&s.Low[a])))
				}
				offset[2] = sub64(offset[2], mul64(all64(at(&s.Slope[0])), offset[0]), mul64(all64(at(&s.Slope[1])), offset[1]))
				for a := range offset {
					setNearest64(at(&s.At[k][a][half]).Idx(i, 4), sub64(mul64(offset[a], all64(at(&s.Scale[a]))), all64(at(&s.Half[a]))))
				}
			}
		})
	}
	count(at(&s.Count), width, func(i scalar) {
		size, outside := hold(integer(0)), hold(integer(0))
		for a := range 3 {
			corner := func(k int) vector { return hold(at(&s.At[k][a]).Idx(i, 4)) }
			p, q, r := corner(0), corner(1), corner(2)
			low, high := minI(p, q, r), maxI(p, q, r)
			outside = or(outside, aboveI(all(at(&s.Least[a])), low), aboveI(high, all(at(&s.Most[a]))))
			set(at(&s.Middle[a]).Idx(i, 4), shift(asm.VPSRAD, addI(low, high), 1))
			size = maxI(size, subI(high, low))
		}
		set(at(&s.Size).Idx(i, 4), or(size, outside))
	})
}

func store() {
	begin("store", "s")
	s, at := parameter[kernel.Snapper]("s")
	places, triangles, rows := get64(at(&s.Places)), get64(at(&s.Triangles)), get64(at(&s.Rows))
	destination := func(at mem) (triangle, row mem) {
		place := get32(at)
		return item(triangles, address(mem{Base: place, Index: place, Scale: 8})), item(rows, place)
	}
	count(at(&s.Count), 1, func(i scalar) {
		triangle, row := destination(item(places, i).Offset(4 * kernel.Ahead))
		asm.PREFETCHT0(triangle)
		asm.PREFETCHT0(triangle.Offset(triangleBytes - 1))
		asm.PREFETCHT0(row)
		outside := label("outside")
		asm.CMPL(at(&s.Size).Idx(i, 4), imm8(0))
		asm.JLT(outside)
		triangle, row = destination(item(places, i))
		for k := range 9 {
			asm.MOVL(get32(at(&s.At[k/3][k%3]).Idx(i, 4)).As32(), triangle.Offset(4*k))
		}
		number := get32(at(&s.Row))
		asm.ADDL(i.As32(), number.As32())
		asm.MOVL(number.As32(), row)
		mark(outside)
	})
}
