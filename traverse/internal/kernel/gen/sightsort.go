package main

import (
	"unsafe"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// keyViewers gives a lane to each axis.
func keyViewers() {
	begin("key", "k")
	k, at := parameter[kernel.Keyer]("k")
	twice := func(half mem) vector {
		r := asm.YMM()
		asm.VBROADCASTF128(half, r)
		return r
	}
	perUnit, first, mask, stride := twice(at(&k.PerUnit)), twice(at(&k.First)), twice(at(&k.Mask)), twice(at(&k.Stride))
	viewer, keys := get64(at(&k.Viewers)), get64(at(&k.Keys))
	count(lengthOf(at(&k.Viewers)), 1, func(i scalar) {
		scaled := lesser(greater(mul(mem{Base: viewer}, perUnit), float(-kernel.LastCell)), float(kernel.LastCell))
		terms := mulI(and(subI(truncate(floor(scaled)), first), mask), stride)
		lane := func(n int) vector { return unary(asm.VPSHUFD, imm8(n))(terms) }
		asm.VMOVD(addI(terms, lane(1), lane(2)).AsX(), item(keys, i))
		asm.ADDQ(imm(4*width), viewer)
	})
}

func joinStretches() {
	const ahead, size = 16, int(unsafe.Sizeof(kernel.Stretch{}))
	begin("join", "j")
	j, at := parameter[kernel.Joiner]("j")
	lists, words, to := get64(at(&j.Lists)), get64(at(&j.Words)), get64(at(&j.To))
	stretch, end := get64(at(&j.Stretches)), get64(lengthOf(at(&j.Stretches)))
	asm.SHLQ(imm8(4), end)
	asm.ADDQ(stretch, end)
	source := func(s scalar) scalar {
		list, first := get32(mem{Base: s}), get64(mem{Base: s, Disp: int(unsafe.Offsetof(kernel.Stretch{}.First))})
		asm.LEAQ(mem{Base: list, Index: list, Scale: 2}, list) // a slice is three words
		asm.IMULQ(words, first)
		return address(item(get64(mem{Base: lists, Index: list, Scale: 8}), first))
	}
	loop(stretch, end, size, func() {
		later := address(mem{Base: stretch, Disp: ahead * size})
		asm.CMPQ(later, end)
		asm.CMOVQGE(stretch, later)
		soon := source(later)
		asm.PREFETCHT0(mem{Base: soon})
		asm.PREFETCHT0(mem{Base: soon, Disp: 4*kernel.Overrun - 1})

		from, length := source(stretch), get32(mem{Base: stretch, Disp: int(unsafe.Offsetof(kernel.Stretch{}.Length))})
		asm.IMULQ(words, length)
		i, more := get64(imm(0)), label("more")
		mark(more)
		for offset := 0; offset < 4*kernel.Overrun; offset += 4 * width {
			set(item(to, i).Offset(offset), item(from, i).Offset(offset))
		}
		asm.ADDQ(imm(kernel.Overrun), i)
		asm.CMPQ(i, length)
		asm.JLT(more)
		asm.LEAQ(item(to, length), to)
	})
}
