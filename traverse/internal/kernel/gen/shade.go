package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func view() {
	Begin("view", "s")
	s, at := Parameter[kernel.Shader]("s")
	for k := range s.View {
		row := [4]Vector{Broadcast(at(&s.View[k][0])), Broadcast(at(&s.View[k][1])), Broadcast(at(&s.View[k][2])), Broadcast(at(&s.View[k][3]))}
		epsilon := Broadcast(at(&s.EdgeEpsilon))
		Count(at(&s.Corners.Count), Width, func(i Scalar) {
			these := func(column any) Address { return at(column).Idx(i, 4) }
			var seen [3]Vector
			for corner := range seen {
				from := &s.Corners.At[corner]
				seen[corner] = Add(Dot(row[0], these(&from[0]), row[1], these(&from[1]), row[2], these(&from[2])), row[3])
				Store(these(&s.Seen[corner][k]), seen[corner])
			}
			if k < 2 {
				Store(these(&s.Low[k]), Sub(Min(seen[0], seen[1], seen[2]), epsilon))
				Store(these(&s.High[k]), Add(Max(seen[0], seen[1], seen[2]), epsilon))
			}
		})
	}
}

func outline() {
	Begin("outline", "s")
	s, at := Parameter[kernel.Shader]("s")
	Count(at(&s.Corners.Count), Width, func(i Scalar) {
		these := func(column any) Address { return at(column).Idx(i, 4) }
		p := func(k int) Address { return these(&s.Seen[0][k]) }
		var e, f, n [3]Vector
		for k := range 3 {
			e[k], f[k] = Sub(these(&s.Seen[1][k]), p(k)), Sub(these(&s.Seen[2][k]), p(k))
		}
		for k := range 3 {
			n[k] = Sub(Mul(e[(k+1)%3], f[(k+2)%3]), Mul(e[(k+2)%3], f[(k+1)%3]))
		}
		perimeter := Add(Abs(e[0]), Abs(e[1]), Abs(f[0]), Abs(f[1]))
		inward := FlipSign(Div(Float(1), Add(Mul(perimeter, Broadcast(at(&s.EdgeEpsilon))), Float(kernel.Tiny))), n[2])
		outward := FlipSign(inward, Float(-1))
		for k, edge := range [2][4]Vector{{e[1], outward, e[0], inward}, {f[1], inward, f[0], outward}} {
			a, b := Mul(edge[0], edge[1]), Mul(edge[2], edge[3])
			Store(these(&s.Outline[3*k]), a)
			Store(these(&s.Outline[3*k+1]), b)
			Store(these(&s.Outline[3*k+2]), Sub(Dot(a, p(0), b, p(1)), Float(1)))
		}
		Store(these(&s.Outline[6]), Add(Mul(n[2], inward), Float(3)))

		square := func(v [3]Vector) Vector { return Dot(v[0], v[0], v[1], v[1], v[2], v[2]) }
		area, sides := Sqrt(square(n)), Add(square(e), square(f))
		scale := Div(Float(1), Add(Mul(Add(Mul(sides, Float(1.0/16)), area), Broadcast(at(&s.Epsilon))), Float(kernel.Tiny)))
		begins := Min(Mul(area, Broadcast(at(&s.Tol))), Mul(Abs(n[2]), Broadcast(at(&s.GrazeEpsilon))))
		towards := FlipSign(scale, n[2])
		var plane [3]Vector
		for k := range plane {
			plane[k] = Mul(n[k], towards)
			Store(these(&s.Plane[k]), plane[k])
		}
		Store(these(&s.Plane[3]), Add(Sub(Dot(plane[0], p(0), plane[1], p(1), plane[2], p(2)), Mul(begins, scale)), Float(1)))
		Store(these(&s.Plane[4]), Add(Mul(Sub(Mul(Abs(n[2]), Broadcast(at(&s.Farther))), begins), scale), Float(2)))
	})
}

func enlist() {
	Begin("enlist", "s")
	s, at := Parameter[kernel.Shader]("s")
	active, pitch := Get64(Imm(0)), Truncate(Add(Broadcast(at(&s.Last[0])), Float(2)))
	Count(at(&s.Corners.Count), Width, func(i Scalar) {
		bounds := func(k int) (first, n Vector) {
			first, last := cover(&s.Screen, at, k, at(&s.Low[k]).Idx(i, 4), at(&s.High[k]).Idx(i, 4))
			return first, AddI(SubI(last, first), Integer(1))
		}
		object := AddI(Broadcast(i), LaneNumbers())
		col, cols := bounds(0)
		row, rows := bounds(1)
		p := Compress(MoveMask(And(AboveI(MinI(cols, rows), Integer(0)), AboveI(Broadcast(at(&s.Corners.Count)), object))))
		Store(at(&s.NextBin).Idx(active, 4), p.Of(AddI(MulI(row, pitch), col)))
		Store(at(&s.Cols).Idx(active, 4), p.Of(cols))
		Store(at(&s.Rows).Idx(active, 4), p.Of(Or(ShiftLeft(rows, kernel.ObjectBits), object)))
		p.Advance(active)
	})
	Put64(at(&s.Active), active)
}

func scan() {
	Begin("scan", "s")
	s, at := Parameter[kernel.Shader]("s")
	active, runs, starts := Get64(at(&s.Active)), Get64(Imm(0)), Get64(at(&s.Starts))
	pitch := Truncate(Add(Broadcast(at(&s.Last[0])), Float(2)))
	round, out := NewLabel("round"), NewLabel("out")
	Mark(round)
	JumpIfZero(active, out)
	JumpIf(runs, Greater, Imm(kernel.FewRuns), out)
	kept, n := Get64(Imm(0)), Broadcast(active)
	Count(active, Width, func(i Scalar) {
		present := AboveI(n, AddI(Broadcast(i), LaneNumbers()))
		bin, cols := And(present, at(&s.NextBin).Idx(i, 4)), And(present, at(&s.Cols).Idx(i, 4))
		rows := And(present, at(&s.Rows).Idx(i, 4))
		p := Compress(MoveMask(AboveI(rows, Integer(2*kernel.LeafSize-1))))
		Store(at(&s.NextBin).Idx(kept, 4), p.Of(AddI(bin, pitch)))
		Store(at(&s.Cols).Idx(kept, 4), p.Of(cols))
		Store(at(&s.Rows).Idx(kept, 4), p.Of(SubI(rows, Integer(kernel.LeafSize))))
		p.Advance(kept)

		first, end := Gather(starts, bin), Gather(starts, AddI(bin, cols))
		p = Compress(MoveMask(AboveI(end, first)))
		Store(at(&s.RunFirst).Idx(runs, 4), p.Of(first))
		Store(at(&s.RunLength).Idx(runs, 4), p.Of(Or(ShiftLeft(SubI(end, first), kernel.ObjectBits), And(rows, Integer(kernel.LeafSize-1)))))
		p.Advance(runs)
	})
	Put64(active, kept)
	Jump(round)
	Mark(out)
	Put64(at(&s.Active), active)
	Put64(at(&s.Runs), runs)
}
