package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func transmit() {
	Begin("transmit", "a")
	a, at := Parameter[kernel.Adder]("a")
	depths, out := Get64(at(&a.Depths)), Get64(at(&a.Passed))
	Count(LengthOf(at(&a.Depths)), Width, func(i Scalar) {
		halvings := Mul(ToFloat(Item(depths, i)), Float(1/kernel.HalfLife))
		whole := Nearest(halvings)
		rest, passed := Sub(halvings, ToFloat(whole)), Load(Float(kernel.HalvingSeries[0]))
		for _, term := range kernel.HalvingSeries[1:] {
			passed = Add(Mul(passed, rest), Float(term))
		}
		StoreWidened(At(out).Idx(i, 8), Mul(passed, ShiftLeft(SubI(Integer(127), whole), 23)))
	})
}

func accrue() {
	Begin("accrue", "a")
	a, at := Parameter[kernel.Adder]("a")
	sums, eyes, n := Get64(at(&a.Sums)), Get64(at(&a.Eyes)), Get64(LengthOf(at(&a.Eyes)))
	passed, normals := Get64(at(&a.Passed)), Get64(at(&a.Normals))
	dimmed, facing := Get64(LengthOf(at(&a.Passed))), Get64(LengthOf(at(&a.Normals)))
	Count(n, 1, func(i Scalar) {
		eye, light := Get32(Item(eyes, i)), Copy(at(&a.Plain))
		alike, undimmed := NewLabel("alike"), NewLabel("undimmed")
		JumpIfZero(facing, alike)
		normal := AddressOf(At(eye).Idx(eye, 2))
		term := func(k int) Vector {
			return Mul64(Broadcast64(At(normals).Idx(normal, 8).Offset(8*k)), Broadcast64(at(&a.Heading).Offset(8*k)))
		}
		Store(light, Add64(light, Mul64(Max64(Add64(term(0), term(1), term(2)), Integer(0)), at(&a.Facing))))
		Mark(alike)
		JumpIfZero(dimmed, undimmed)
		Store(light, Mul64(light, Broadcast64(At(passed).Idx(i, 8))))
		Mark(undimmed)
		ShiftUp(eye, 5)
		sum := At(sums).Idx(eye, 1)
		Store(sum, Add64(light, sum))
	})
}
