package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

type scorer func(outline func(int) vector, u, v vector) vector

func coverTriangles() {
	covering("coverTriangles", func(outline func(int) vector, u, v vector) vector {
		edge := func(k int) vector { return sub(dot(outline(k), u, outline(k+1), v), outline(k+2)) }
		first, second := edge(0), edge(3)
		return lesser(first, second, sub(outline(6), first, second))
	})
}

func coverDiscs() {
	covering("coverDiscs", func(outline func(int) vector, u, v vector) vector {
		u, v = sub(u, outline(0)), sub(v, outline(1))
		t := dot(outline(2), u, outline(3), v)
		return lesser(add(mul(sub(outline(4), dot(u, u, v, v, t, t)), outline(5)), float(1)), outline(6))
	})
}

func covering(name string, within scorer) {
	begin(name, "s")
	s, at := parameter[kernel.Shader]("s")
	eachVector := func(darken func(depth mem, score, ahead vector, this func(any) vector) vector) {
		count(get64(at(&s.Runs)), 1, func(k scalar) {
			eyes, rest := get32(at(&s.RunFirst).Idx(k, 4)), get32(at(&s.RunLength).Idx(k, 4))
			i, more := get64(rest), label("more")
			asm.ANDL(imm(kernel.LeafSize-1), i.As32())
			this := func(column any) vector { return all(at(column).Idx(i, 4)) }
			seen := func(k int) mem { return at(&s.Screen.At[k]).Idx(eyes, 4) }
			mark(more)
			u, v, depth := hold(seen(0)), hold(seen(1)), at(&s.Depth).Idx(eyes, 4)
			ahead := sub(this(&s.Plane[3]), dot(this(&s.Plane[0]), u, this(&s.Plane[1]), v, this(&s.Plane[2]), seen(2)))
			score := lesser(within(func(k int) vector { return this(&s.Outline[k]) }, u, v), ahead)
			set(depth, darken(depth, score, ahead, this))
			asm.ADDQ(imm(width), eyes)
			asm.SUBQ(imm(width<<kernel.ObjectBits), rest)
			leaveIfAbove(rest, kernel.LeafSize-1, more)
		})
	}
	stark, out := label("stark"), label("out")
	asm.CMPB(at(&s.Stark), imm8(0))
	asm.JNE(stark)
	eachVector(func(depth mem, score, ahead vector, this func(any) vector) vector {
		score = lesser(score, sub(this(&s.Plane[4]), ahead))
		sure := atMost(float(2), score)
		doubt := and(unless(sure, below(float(0), score)), integer(kernel.Unsure))
		return minU(or(addI(and(sure, this(&s.Opacity)), depth), doubt), integer(kernel.Dark))
	})
	asm.JMP(out)
	mark(stark)
	eachVector(func(depth mem, score, _ vector, _ func(any) vector) vector { return maxI(score, depth) })
	mark(out)
}
