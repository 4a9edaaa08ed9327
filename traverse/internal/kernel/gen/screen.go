package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func project() {
	begin("project", "s")
	s, at := parameter[kernel.Screen]("s")
	offsets := address(at(&s.Offset))
	pitch := add(all(at(&s.Last[0])), float(2))
	count(at(&s.Count), width, func(i scalar) {
		offset := transpose(func(lane int) mem {
			eye := get32(at(&s.Eye[lane]).Idx(i, 4))
			asm.ADDL(eye.As32(), eye.As32())
			return mem{Base: offsets, Index: eye, Scale: 8}
		}, 0, 3)
		x, y, z := offset[0], offset[1], offset[2]
		var bin [2]vector
		for k := range s.Axes {
			seen := dot(all(at(&s.Axes[k][0])), x, all(at(&s.Axes[k][1])), y, all(at(&s.Axes[k][2])), z)
			set(at(&s.At[k]).Idx(i, 4), seen)
			if k < 2 {
				bin[k] = floor(lesser(greater(binOf(s, at, k, seen), float(0)), all(at(&s.Last[k]))))
			}
		}
		set(at(&s.Bin).Idx(i, 4), truncate(add(mul(bin[1], pitch), bin[0])))
	})
}

func binOf(s *kernel.Screen, at func(any) mem, k int, x op) vector {
	return add(mul(all(at(&s.Scale[k])), x), all(at(&s.Shift[k])))
}

// cover returns the first and the last column or row of shadows.
func cover(s *kernel.Screen, at func(any) mem, k int, low, high op) (first, last vector) {
	most := all(at(&s.Last[k]))
	return truncate(lesser(greater(binOf(s, at, k, low), float(0)), add(most, float(1)))),
		truncate(floor(greater(lesser(binOf(s, at, k, high), most), float(-1))))
}

func lit() {
	begin("lit", "s")
	s, at := parameter[kernel.Screen]("s")
	kept, dark := get64(imm(0)), hold(integer(kernel.Dark))
	count(at(&s.Count), width, func(i scalar) { tally(signs(aboveI(dark, at(&s.Depth).Idx(i, 4))), kept) })
	asm.MOVQ(kept, at(&s.Kept))
}

func keep() {
	begin("keep", "s")
	s, at := parameter[kernel.Screen]("s")
	kept, doubts := get64(imm(0)), get64(imm(0))
	count(at(&s.Count), width, func(i scalar) {
		depth := hold(at(&s.Depth).Idx(i, 4))
		lit := aboveI(integer(kernel.Dark), depth)
		tally(signs(and(lit, aboveI(and(depth, all(at(&s.Doubt))), integer(0)))), doubts)
		p := pack(signs(lit))
		set(at(&s.Eye).Idx(kept, 4), p.of(at(&s.Eye).Idx(i, 4)))
		set(at(&s.Depth).Idx(kept, 4), p.of(depth))
		p.advance(kept)
	})
	asm.MOVQ(kept, at(&s.Kept))
	asm.MOVQ(doubts, at(&s.Doubts))
}
