package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

type scorer func(outline func(int) Vector, u, v Vector) Vector

func coverTriangles() {
	covering("coverTriangles", func(outline func(int) Vector, u, v Vector) Vector {
		edge := func(k int) Vector { return Sub(Dot(outline(k), u, outline(k+1), v), outline(k+2)) }
		first, second := edge(0), edge(3)
		return Min(first, second, Sub(outline(6), first, second))
	})
}

func coverDiscs() {
	covering("coverDiscs", func(outline func(int) Vector, u, v Vector) Vector {
		u, v = Sub(u, outline(0)), Sub(v, outline(1))
		t := Dot(outline(2), u, outline(3), v)
		return Min(Add(Mul(Sub(outline(4), Dot(u, u, v, v, t, t)), outline(5)), Float(1)), outline(6))
	})
}

func covering(name string, within scorer) {
	Begin(name, "s")
	s, at := Parameter[kernel.Shader]("s")
	eachVector := func(darken func(depth Address, score, ahead Vector, this func(any) Vector) Vector) {
		Count(Get64(at(&s.Runs)), 1, func(k Scalar) {
			eyes, rest := Get32(at(&s.RunFirst).Idx(k, 4)), Get32(at(&s.RunLength).Idx(k, 4))
			i, more := Get64(rest), NewLabel("more")
			AndWith(i, Imm(kernel.LeafSize-1))
			this := func(column any) Vector { return Broadcast(at(column).Idx(i, 4)) }
			seen := func(k int) Address { return at(&s.Screen.At[k]).Idx(eyes, 4) }
			Mark(more)
			u, v, depth := Load(seen(0)), Load(seen(1)), at(&s.Depth).Idx(eyes, 4)
			ahead := Sub(this(&s.Plane[3]), Dot(this(&s.Plane[0]), u, this(&s.Plane[1]), v, this(&s.Plane[2]), seen(2)))
			score := Min(within(func(k int) Vector { return this(&s.Outline[k]) }, u, v), ahead)
			Store(depth, darken(depth, score, ahead, this))
			AddTo(eyes, Imm(Width))
			SubFrom(rest, Imm(Width<<kernel.ObjectBits))
			JumpIf(rest, Greater, Imm(kernel.LeafSize-1), more)
		})
	}
	binary, out := NewLabel("binary"), NewLabel("out")
	JumpIfTrue(at(&s.Binary), binary)
	eachVector(func(depth Address, score, ahead Vector, this func(any) Vector) Vector {
		score = Min(score, Sub(this(&s.Plane[4]), ahead))
		sure := AtMost(Float(2), score)
		doubt := And(AndNot(sure, Below(Float(0), score)), Integer(kernel.Unsure))
		return MinUnsigned(Or(AddI(And(sure, this(&s.Opacity)), depth), doubt), Integer(kernel.Dark))
	})
	Jump(out)
	Mark(binary)
	eachVector(func(depth Address, score, _ Vector, _ func(any) Vector) Vector { return MaxI(score, depth) })
	Mark(out)
}
