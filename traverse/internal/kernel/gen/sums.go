package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func transmit() {
	begin("transmit", "a")
	a, at := parameter[kernel.Adder]("a")
	depths, out := get64(at(&a.Depths)), get64(at(&a.Passed))
	count(lengthOf(at(&a.Depths)), width, func(i scalar) {
		halvings := mul(toFloat(item(depths, i)), float(1/kernel.HalfLife))
		whole := nearest(halvings)
		rest, passed := sub(halvings, toFloat(whole)), hold(float(kernel.HalvingSeries[0]))
		for _, term := range kernel.HalvingSeries[1:] {
			passed = add(mul(passed, rest), float(term))
		}
		setWidened(mem{Base: out, Index: i, Scale: 8}, mul(passed, left(subI(integer(127), whole), 23)))
	})
}

func accrue() {
	begin("accrue", "a")
	a, at := parameter[kernel.Adder]("a")
	sums, eyes, n := get64(at(&a.Sums)), get64(at(&a.Eyes)), get64(lengthOf(at(&a.Eyes)))
	passed, normals := get64(at(&a.Passed)), get64(at(&a.Normals))
	dimmed, facing := get64(lengthOf(at(&a.Passed))), get64(lengthOf(at(&a.Normals)))
	count(n, 1, func(i scalar) {
		eye, light := get32(item(eyes, i)), clone(at(&a.Plain))
		alike, undimmed := label("alike"), label("undimmed")
		leaveIfZero(facing, alike)
		normal := address(mem{Base: eye, Index: eye, Scale: 2})
		term := func(k int) vector {
			return mul64(all64(mem{Base: normals, Index: normal, Scale: 8, Disp: 8 * k}), all64(at(&a.Heading).Offset(8*k)))
		}
		set(light, add64(light, mul64(greater64(add64(term(0), term(1), term(2)), integer(0)), at(&a.Facing))))
		mark(alike)
		leaveIfZero(dimmed, undimmed)
		set(light, mul64(light, all64(mem{Base: passed, Index: i, Scale: 8})))
		mark(undimmed)
		asm.SHLQ(imm8(5), eye)
		sum := mem{Base: sums, Index: eye, Scale: 1}
		set(sum, add64(light, sum))
	})
}
