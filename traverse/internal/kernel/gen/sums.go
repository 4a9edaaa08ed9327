package main

import (
	"fmt"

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

func face() {
	Begin("face", "f")
	f, at := Parameter[kernel.Facer]("f")
	codes, normal, sum, cosines := Get64(at(&f.Codes)), Get64(at(&f.Normals)), Get64(at(&f.Sums)), Local(8*Width)
	Count(LengthOf(at(&f.Codes)), 1, func(eye Scalar) {
		code, n := Broadcast(Get8(At(codes).Idx(eye, 1))), [3]Vector{}
		for a := range n {
			n[a] = Broadcast64(At(normal).Offset(8 * a))
		}
		for half := range 2 {
			bits := Table(fmt.Sprint("halfBits", half), Width, func(i int) uint32 { return 1 << (4*half + i/2) })
			cosine := Dot64(n[0], at(&f.Headings[0][4*half]), n[1], at(&f.Headings[1][4*half]), n[2], at(&f.Headings[2][4*half]))
			Store(cosines.Offset(32*half), And(Max64(cosine, Integer(0)), EqualI(And(code, bits), bits)))
		}
		light := Load(At(sum))
		for bit := range f.Facing {
			light = Add64(light, Mul64(Broadcast64(cosines.Offset(8*bit)), at(&f.Facing[bit])))
		}
		Store(At(sum), light)
		AddTo(normal, Imm(3*8))
		AddTo(sum, Imm(kernel.SumWidth*8))
	})
}
