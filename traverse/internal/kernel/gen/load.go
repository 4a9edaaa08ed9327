package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

const triangleBytes = 9 * 4

func load() {
	Begin("load", "c")
	c, at := Parameter[kernel.Corners]("c")
	from, next := Get64(at(&c.From)), Get64(at(&c.Next))
	zero := [3]Vector{Broadcast(at(&c.Zero[0])), Broadcast(at(&c.Zero[1])), Broadcast(at(&c.Zero[2]))}
	Count(at(&c.Count), Width, func(i Scalar) {
		for _, run := range []struct{ first, wanted int }{{0, 0}, {4, 0}, {5, 3}} {
			columns := LoadColumns(func(lane int) Address { return At(from).Offset(lane*triangleBytes + 4*run.first) }, run.wanted, 4)
			for k := run.wanted; k < 4; k++ {
				number := run.first + k
				Store(at(&c.At[number/3][number%3]).Idx(i, 4), ToFloat(SubI(columns[k], zero[number%3])))
			}
		}
		for line := 0; line < Width*triangleBytes; line += 64 {
			PrefetchFar(At(next).Offset(line))
		}
		AddTo(from, Imm(Width*triangleBytes))
		AddTo(next, Imm(Width*triangleBytes))
	})
}

func bound() {
	Begin("bound", "c", "b")
	c, corners := Parameter[kernel.Corners]("c")
	b, boxes := Parameter[kernel.Boxes]("b")
	n := Get64(corners(&c.Count))
	Put64(boxes(&b.Count), n)
	Count(n, Width, func(i Scalar) {
		for a := range 3 {
			corner := func(k int) Vector { return Load(corners(&c.At[k][a]).Idx(i, 4)) }
			p, q, r := corner(0), corner(1), corner(2)
			Store(boxes(&b.Low[a]).Idx(i, 4), Min(p, q, r))
			Store(boxes(&b.High[a]).Idx(i, 4), Max(p, q, r))
		}
	})
}

func survey() {
	Begin("survey", "b")
	b, at := Parameter[kernel.Boxes]("b")
	for a := range b.Surveyed {
		least, most, sides := Copy(at(&b.Low[a])), Copy(at(&b.High[a])), Copy(Float(0))
		Count(at(&b.Count), Width, func(i Scalar) {
			low, high := Load(at(&b.Low[a]).Idx(i, 4)), Load(at(&b.High[a]).Idx(i, 4))
			Store(least, Min(least, low))
			Store(most, Max(most, high))
			Store(sides, Add(sides, Sub(high, low)))
		})
		Store(at(&b.Surveyed[a].Low), least)
		Store(at(&b.Surveyed[a].High), most)
		Store(at(&b.Surveyed[a].Sides), sides)
	}
}
