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
		perimeter := add(abs(e[0]), abs(e[1]), abs(f[0]), abs(f[1]))
		inward := signed(div(float(1), add(mul(perimeter, all(at(&s.EdgeBlur))), float(kernel.Tiny))), n[2])
		outward := signed(inward, float(-1))
		for k, edge := range [2][4]vector{{e[1], outward, e[0], inward}, {f[1], inward, f[0], outward}} {
			a, b := mul(edge[0], edge[1]), mul(edge[2], edge[3])
			set(these(&s.Outline[3*k]), a)
			set(these(&s.Outline[3*k+1]), b)
			set(these(&s.Outline[3*k+2]), sub(dot(a, p(0), b, p(1)), float(1)))
		}
		set(these(&s.Outline[6]), add(mul(n[2], inward), float(3)))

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
		set(these(&s.Plane[3]), add(sub(dot(plane[0], p(0), plane[1], p(1), plane[2], p(2)), mul(begins, scale)), float(1)))
		set(these(&s.Plane[4]), add(mul(sub(mul(abs(n[2]), all(at(&s.Farther))), begins), scale), float(2)))
	})
}

func enlist() {
	begin("enlist", "s")
	s, at := parameter[kernel.Shader]("s")
	active, pitch := get64(imm(0)), truncate(add(all(at(&s.Last[0])), float(2)))
	count(at(&s.Corners.Count), width, func(i scalar) {
		bounds := func(k int) (first, n vector) {
			first, last := cover(&s.Screen, at, k, at(&s.Low[k]).Idx(i, 4), at(&s.High[k]).Idx(i, 4))
			return first, addI(subI(last, first), integer(1))
		}
		object := addI(all(i), laneNumbers())
		col, cols := bounds(0)
		row, rows := bounds(1)
		p := pack(signs(and(aboveI(minI(cols, rows), integer(0)), aboveI(all(at(&s.Corners.Count)), object))))
		set(at(&s.NextBin).Idx(active, 4), p.of(addI(mulI(row, pitch), col)))
		set(at(&s.Cols).Idx(active, 4), p.of(cols))
		set(at(&s.Rows).Idx(active, 4), p.of(or(left(rows, kernel.ObjectBits), object)))
		p.advance(active)
	})
	asm.MOVQ(active, at(&s.Active))
}

func scan() {
	begin("scan", "s")
	s, at := parameter[kernel.Shader]("s")
	active, runs, starts := get64(at(&s.Active)), get64(imm(0)), get64(at(&s.Starts))
	pitch := truncate(add(all(at(&s.Last[0])), float(2)))
	round, out := label("round"), label("out")
	mark(round)
	leaveIfZero(active, out)
	leaveIfAbove(runs, kernel.FewRuns, out)
	kept, n := get64(imm(0)), all(active)
	count(active, width, func(i scalar) {
		present := aboveI(n, addI(all(i), laneNumbers()))
		bin, cols := and(present, at(&s.NextBin).Idx(i, 4)), and(present, at(&s.Cols).Idx(i, 4))
		rows := and(present, at(&s.Rows).Idx(i, 4))
		p := pack(signs(aboveI(rows, integer(2*kernel.LeafSize-1))))
		set(at(&s.NextBin).Idx(kept, 4), p.of(addI(bin, pitch)))
		set(at(&s.Cols).Idx(kept, 4), p.of(cols))
		set(at(&s.Rows).Idx(kept, 4), p.of(subI(rows, integer(kernel.LeafSize))))
		p.advance(kept)

		first, end := gather(starts, bin), gather(starts, addI(bin, cols))
		p = pack(signs(aboveI(end, first)))
		set(at(&s.RunFirst).Idx(runs, 4), p.of(first))
		set(at(&s.RunLength).Idx(runs, 4), p.of(or(left(subI(end, first), kernel.ObjectBits), and(rows, integer(kernel.LeafSize-1)))))
		p.advance(runs)
	})
	asm.MOVQ(kept, active)
	asm.JMP(round)
	mark(out)
	asm.MOVQ(active, at(&s.Active))
	asm.MOVQ(runs, at(&s.Runs))
}
