package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func project() {
	Begin("project", "s")
	s, at := Parameter[kernel.Screen]("s")
	offsets := AddressOf(at(&s.Offset))
	pitch := Add(Broadcast(at(&s.Last[0])), Float(2))
	Count(at(&s.Count), Width, func(i Scalar) {
		offset := LoadColumns(func(lane int) Address {
			eye := Get32(at(&s.Eye[lane]).Idx(i, 4))
			AddTo(eye, eye)
			return At(offsets).Idx(eye, 8)
		}, 0, 3)
		x, y, z := offset[0], offset[1], offset[2]
		var bin [2]Vector
		for k := range s.Axes {
			seen := Dot(Broadcast(at(&s.Axes[k][0])), x, Broadcast(at(&s.Axes[k][1])), y, Broadcast(at(&s.Axes[k][2])), z)
			Store(at(&s.At[k]).Idx(i, 4), seen)
			if k < 2 {
				bin[k] = Floor(Min(Max(binOf(s, at, k, seen), Float(0)), Broadcast(at(&s.Last[k]))))
			}
		}
		Store(at(&s.Bin).Idx(i, 4), Truncate(Add(Mul(bin[1], pitch), bin[0])))
	})
}

func binOf(s *kernel.Screen, at Fields, k int, x Operand) Vector {
	return Add(Mul(Broadcast(at(&s.Scale[k])), x), Broadcast(at(&s.Shift[k])))
}

// cover returns the first and the last column or row of shadows.
func cover(s *kernel.Screen, at Fields, k int, low, high Operand) (first, last Vector) {
	most := Broadcast(at(&s.Last[k]))
	return Truncate(Min(Max(binOf(s, at, k, low), Float(0)), Add(most, Float(1)))),
		Truncate(Floor(Max(Min(binOf(s, at, k, high), most), Float(-1))))
}

func lit() {
	Begin("lit", "s")
	s, at := Parameter[kernel.Screen]("s")
	kept, dark := Get64(Imm(0)), Load(Integer(kernel.Dark))
	Count(at(&s.Count), Width, func(i Scalar) { CountBits(kept, MoveMask(AboveI(dark, at(&s.Depth).Idx(i, 4)))) })
	Put64(at(&s.Kept), kept)
}

func keep() {
	Begin("keep", "s")
	s, at := Parameter[kernel.Screen]("s")
	kept, doubts := Get64(Imm(0)), Get64(Imm(0))
	Count(at(&s.Count), Width, func(i Scalar) {
		depth := Load(at(&s.Depth).Idx(i, 4))
		lit := AboveI(Integer(kernel.Dark), depth)
		CountBits(doubts, MoveMask(And(lit, AboveI(And(depth, Broadcast(at(&s.Doubt))), Integer(0)))))
		p := Compress(MoveMask(lit))
		Store(at(&s.Eye).Idx(kept, 4), p.Of(at(&s.Eye).Idx(i, 4)))
		Store(at(&s.Depth).Idx(kept, 4), p.Of(depth))
		p.Advance(kept)
	})
	Put64(at(&s.Kept), kept)
	Put64(at(&s.Doubts), doubts)
}
