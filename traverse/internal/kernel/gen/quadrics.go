package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// triple is a vector of float64 for each axis.
type triple [3]Operand

func (v triple) dot(w triple) Vector { return Dot64(v[0], w[0], v[1], w[1], v[2], w[2]) }

// pierce adds the optical depth of a packet of quadrics to the ray's, and returns its suspects.
func (r ray) pierce(s *kernel.Search, search Fields, tree storage, ref Operand) (suspects Scalar) {
	packet := child[kernel.Quadrics](tree.at(&tree.Quadrics), kernel.QuadricsRef, ref)
	q, at := fieldsAt[kernel.Quadrics](packet)
	enter, leave := r.chord(tree, packet)
	length := Sub64(Min64(leave, Broadcast64(r.at(&r.Leave))), Max64(enter, Broadcast64(r.at(&r.Began))))
	met := AndNot(r.offLayers(at(&q.Layers)), Below64(enter, leave))
	listAll := AboveI(Broadcast(Get8(search(&s.ListAll))), Integer(0))
	listed := Or(Equal64(at(&q.Extinction), Float64(0)), listAll)
	counts := And(met, Below64(Broadcast64(search(&s.TieEpsilon)), length), Below64(Broadcast64(r.at(&r.Clear)), leave))
	Store(r.at(&r.Depth), Add64(And(AndNot(listed, counts), Mul64(length, at(&q.Extinction))), r.at(&r.Depth)))
	suspects = MoveMask64(And(met, listed, Below64(Sub64(Zero(), Broadcast64(search(&s.Tol))), length)))
	Put64(r.at(&r.Suspects), suspects)
	return suspects
}

func (r ray) chord(tree storage, packet Address) (enter, leave Vector) {
	q, at := fieldsAt[kernel.Quadrics](packet)
	var centre, heading, from, dir triple
	for a := range 3 {
		centre[a] = Mul64(Sub64(at(&q.Site[a]), Broadcast64(r.at(&r.Start[a]))), Broadcast64(tree.at(&tree.UnitSize[a])))
		heading[a] = Broadcast64(r.at(&r.Heading[a]))
	}
	centre[2] = Add64(centre[2], Dot64(Broadcast64(tree.at(&tree.Slope[0])), centre[0], Broadcast64(tree.at(&tree.Slope[1])), centre[1]))
	nearest := Mul64(centre.dot(heading), Broadcast64(r.at(&r.Stretch)))
	axis := func(a int) triple { return triple{at(&q.Axes[a][0]), at(&q.Axes[a][1]), at(&q.Axes[a][2])} }
	for a := range 3 {
		centre[a] = Sub64(Mul64(heading[a], nearest), centre[a])
	}
	for a := range 3 {
		from[a], dir[a] = centre.dot(axis(a)), heading.dot(axis(a))
	}
	ellipsoids, done := NewLabel("ellipsoids"), NewLabel("chord")
	JumpIfTrue(at(&q.Ellipsoids), ellipsoids)
	enter, leave = pierceQuadric(packet, from, dir)
	for a := range 3 {
		inverse := Div64(Float64(1), Blend64(Equal64(dir[a], Float64(0)), Float64(shape.Tiny), dir[a]))
		low, high := Mul64(Sub64(at(&q.Low[a]), from[a]), inverse), Mul64(Sub64(at(&q.High[a]), from[a]), inverse)
		enter, leave = Max64(enter, Min64(low, high)), Min64(leave, Max64(low, high))
	}
	enter, leave = Add64(nearest, enter), Add64(nearest, leave)
	Jump(done)

	Mark(ellipsoids)
	a, b := dir.dot(dir), from.dot(dir)
	root := Sqrt64(Max64(Sub64(Mul64(b, b), Mul64(a, Sub64(from.dot(from), Float64(1)))), Float64(0)))
	inverse := Div64(Float64(1), a)
	Store(enter, Sub64(nearest, Mul64(Add64(b, root), inverse)))
	Store(leave, Add64(nearest, Mul64(Sub64(root, b), inverse)))
	Mark(done)
	return enter, leave
}

func pierceQuadric(packet Address, from, dir triple) (enter, leave Vector) {
	q, at := fieldsAt[kernel.Quadrics](packet)
	level := func(v, w triple) Vector { return Dot64(v[0], w[0], v[1], w[1]) }
	slant := Mul64(dir[2], at(&q.Girth[2]))
	a := Sub64(level(dir, dir), Mul64(slant, dir[2]))
	b := Sub64(level(from, dir), Mul64(slant, from[2]), Mul64(at(&q.Girth[1]), Float64(0.5), dir[2]))
	c := Sub64(level(from, from), at(&q.Girth[0]), Mul64(Add64(Mul64(from[2], at(&q.Girth[2])), at(&q.Girth[1])), from[2]))
	a = Blend64(Below64(Abs64(a), Float64(shape.Tiny)), Float64(shape.Tiny), a)
	square := Sub64(Mul64(b, b), Mul64(a, c))
	root := Add64(Sqrt64(Max64(square, Float64(0))), Float64(shape.Tiny*shape.Tiny))
	k := Sub64(Zero(), b, Or(And(b, Bits64(1<<63)), root))
	first, second := Div64(k, a), Div64(c, k)
	first, second = Min64(first, second), Max64(first, second)
	widens := Below64(Zero(), Mul64(dir[2], at(&q.Widens)))
	enter = Blend64(a, Blend64(widens, second, Float64(math.Inf(-1))), first)
	leave = Blend64(AtMost64(square, Float64(0)), first, second)
	return enter, Blend64(a, Blend64(widens, Float64(math.Inf(1)), first), leave)
}
