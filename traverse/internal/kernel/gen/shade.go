package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func view() {
	begin("view", "s")
	s, at := parameter[kernel.Shader]("s")
	for k := range s.View {
		row := [4]vector{all(at(&s.View[k][0])), all(at(&s.View[k][1])), all(at(&s.View[k][2])), all(at(&s.View[k][3]))}
		blur := all(at(&s.EdgeBlur))
		count(at(&s.Corners.Count), width, func(i scalar) {
			these := func(column any) mem { return at(column).Idx(i, 4) }
			var seen [3]vector
			for corner := range seen {
				from := &s.Corners.At[corner]
				seen[corner] = add(dot(row[0], these(&from[0]), row[1], these(&from[1]), row[2], these(&from[2])), row[3])
				set(these(&s.Seen[corner][k]), seen[corner])
			}
			if k < 2 {
				set(these(&s.Low[k]), sub(lesser(seen[0], seen[1], seen[2]), blur))
				set(these(&s.High[k]), add(greater(seen[0], seen[1], seen[2]), blur))
			}
		})
	}
}

func outline() {
	begin("outline", "s")
	s, at := parameter[kernel.Shader]("s")
	count(at(&s.Corners.Count), width, func(i scalar) {
		these := func(column any) mem { return at(column).Idx(i, 4) }
		p := func(k int) mem { return these(&s.Seen[0][k]) }
		var e, f, n [3]vector
		for k := range 3 {
			e[k], f[k] = sub(these(&s.Seen[1][k]), p(k)), sub(these(&s.Seen[2][k]), p(k))
		}
		for k := range 3 {
			n[k] = sub(mul(e[(k+1)%3], f[(k+2)%3]), mul(e[(k+2)%3], f[(k+1)%3]))
		}
		square := func(v [3]vector) vector { return dot(v[0], v[0], v[1], v[1], v[2], v[2]) }
		area, sides := sqrt(square(n)), add(square(e), square(f))
		scale := div(float(1), add(mul(add(mul(sides, float(1.0/16)), area), all(at(&s.Blur))), float(kernel.Tiny)))
		begins := lesser(mul(area, all(at(&s.Tol))), mul(abs(n[2]), all(at(&s.Skim))))
		towards := signed(scale, n[2])
		var plane [3]vector
		for k := range plane {
			plane[k] = mul(n[k], towards)
			set(these(&s.Plane[k]), plane[k])
		}
		set(these(&s.Plane[3]), sub(dot(plane[0], p(0), plane[1], p(1), plane[2], p(2)), mul(begins, scale)))
		set(these(&s.Plane[4]), mul(sub(mul(abs(n[2]), all(at(&s.Farther))), begins), scale))
		for corner := range 3 {
			from, to := &s.Seen[corner], &s.Seen[(corner+1)%3]
			a, b := sub(these(&from[1]), these(&to[1])), sub(these(&to[0]), these(&from[0]))
			inward := signed(div(float(1), add(mul(add(abs(a), abs(b)), all(at(&s.EdgeBlur))), float(kernel.Tiny))), n[2])
			a, b = mul(a, inward), mul(b, inward)
			set(these(&s.Outline[3*corner]), a)
			set(these(&s.Outline[3*corner+1]), b)
			set(these(&s.Outline[3*corner+2]), dot(a, these(&from[0]), b, these(&from[1])))
		}
	})
}

func pair() {
	begin("pair", "s")
	s, at := parameter[kernel.Shader]("s")
	done, found, starts := get64(at(&s.Done)), get64(imm(0)), get64(at(&s.Starts))
	cols := truncate(add(all(at(&s.Last[0])), float(1)))
	full := label("full")
	loop(done, at(&s.Corners.Count), width, func() {
		leaveIfAbove(found, kernel.FewPairs, full)
		bounds := func(k int) (first, last vector) {
			return cover(&s.Screen, at, k, at(&s.Low[k]).Idx(done, 4), at(&s.High[k]).Idx(done, 4))
		}
		object := addI(all(done), laneNumbers())
		leftmost, rightmost := bounds(0)
		row, top := bounds(1)
		wanted := unless(aboveI(leftmost, rightmost), aboveI(all(at(&s.Corners.Count)), object))
		rows := and(wanted, addI(subI(top, row), integer(1)))
		bin, across := addI(mulI(row, cols), leftmost), addI(subI(rightmost, leftmost), integer(1))
		next := clone(integer(0))

		nextRow, nextVector, out := label("row"), label("vector"), label("out")
		mark(nextRow)
		active := aboveI(rows, integer(0))
		leaveIfZero(signs(active), out)
		first, end := gather(starts, and(active, bin)), gather(starts, and(active, addI(bin, across)))
		asm.VPADDD(cols, bin, bin)
		asm.VPADDD(integer(-1), rows, rows)
		end = and(aboveI(end, first), right(addI(end, integer(width-1)), widthBits))
		set(next, maxI(next, right(first, widthBits)))
		mark(nextVector)
		within := aboveI(end, next)
		p := pack(signs(within))
		set(at(&s.Pairs).Idx(found, 4), p.of(or(left(next, kernel.PairBits), object)))
		p.advance(found)
		asm.VPSUBD(within, next, next)
		leaveIfZero(signs(aboveI(end, next)), nextRow)
		asm.JMP(nextVector)
		mark(out)
	})
	mark(full)
	asm.MOVQ(done, at(&s.Done))
	asm.MOVQ(found, at(&s.Found))
}

func coverTriangles() {
	covering("coverTriangles", func(outline func(int) vector, u, v vector) vector {
		edge := func(k int) vector { return sub(dot(outline(k), u, outline(k+1), v), outline(k+2)) }
		return lesser(edge(0), edge(3), edge(6))
	})
}

func coverDiscs() {
	covering("coverDiscs", func(outline func(int) vector, u, v vector) vector {
		u, v = sub(u, outline(0)), sub(v, outline(1))
		t := dot(outline(2), u, outline(3), v)
		return lesser(mul(sub(outline(4), dot(u, u, v, v, t, t)), outline(5)), outline(6))
	})
}

func covering(name string, within func(outline func(int) vector, u, v vector) vector) {
	begin(name, "s")
	s, at := parameter[kernel.Shader]("s")
	one, minusOne, unsure, dark := hold(float(1)), hold(float(-1)), hold(integer(kernel.Unsure)), hold(integer(kernel.Dark))
	count(get64(at(&s.Found)), 1, func(k scalar) {
		eyes := get32(at(&s.Pairs).Idx(k, 4))
		i := get64(eyes)
		asm.ANDL(imm(kernel.Brick-1), i.As32())
		asm.SHRL(imm8(kernel.PairBits), eyes.As32())
		asm.SHLL(imm8(widthBits), eyes.As32())
		this := func(column any) vector { return all(at(column).Idx(i, 4)) }
		u, v := hold(at(&s.Screen.At[0]).Idx(eyes, 4)), hold(at(&s.Screen.At[1]).Idx(eyes, 4))
		ahead := sub(this(&s.Plane[3]), dot(this(&s.Plane[0]), u, this(&s.Plane[1]), v, this(&s.Plane[2]), at(&s.Screen.At[2]).Idx(eyes, 4)))
		score := lesser(within(func(k int) vector { return this(&s.Outline[k]) }, u, v), ahead, sub(this(&s.Plane[4]), ahead))
		sure, depth := below(one, score), at(&s.Depth).Idx(eyes, 4)
		doubt := and(unless(sure, below(minusOne, score)), unsure)
		set(depth, minU(or(addI(and(sure, this(&s.Opacity)), depth), doubt), dark))
	})
}
