package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func step() {
	Begin("step", "w")
	w, at := Parameter[kernel.DDA]("w")
	visits, finished := Get64(Imm(0)), Get64(Imm(0))
	stepped := Get64(Imm(0))
	Count(at(&w.Used), Width, func(group Scalar) {
		lanes := func(part any) Address { return at(part).Idx(group, 4) }
		aim(w, lanes)
		occupied := Local(8 * Width)
		for lane := range Width {
			v, grid := Pointee[kernel.Voxels](Get64(at(&w.Grids[lane]).Idx(group, 8)))
			Put64(occupied.Offset(8*lane), Get64(grid(&v.Occupied)))
		}
		arrays := func(lane int) Scalar { return Get64(occupied.Offset(8 * lane)) }

		var from, half, delta, stride, move [3]Address
		var next, corner [3]Vector
		for a := range 3 {
			inverse := Load(lanes(&w.Inverse[a]))
			from[a] = Spill(Sub(lanes(&w.From[a]), Float(0.5)))
			half[a] = Spill(Mul(Abs(inverse), Float(0.5+kernel.StepEpsilon)))
			delta[a] = Spill(Nearest(Min(Mul(Abs(inverse), Float(kernel.Fine)), Float(kernel.Span))))
			stride[a] = Spill(FlipSignI(lanes(&w.Stride[a]), inverse))
			move[a] = Spill(FlipSign(Float(kernel.Fine), inverse))
			next[a], corner[a] = Load(lanes(&w.Next[a])), Load(lanes(&w.Corner[a]))
		}
		limit, cell, entered := lanes(&w.Limit), Load(lanes(&w.Cell)), Load(lanes(&w.Entered))
		past, slot := AboveI(entered, limit), Broadcast(group)
		for k := range kernel.Steps {
			bit := ShiftLeftEach(GatherEach(arrays, ShiftRight(cell, 5)), And(cell, Integer(31)))
			live := MoveMask(past)
			XorWith(live, Imm(1<<Width-1))
			CountBits(stepped, live)
			p := Compress(MoveMask(AndNot(past, bit)))
			Store(at(&w.Slot).Idx(visits, 4), AddI(p.Lanes, slot))
			Store(at(&w.Visited).Idx(visits, 4), p.Of(cell))
			p.Advance(visits)
			slot = AddI(slot, Integer(kernel.Lanes))

			entered = MinI(next[0], next[1], next[2])
			past = AboveI(entered, limit)
			taken := past
			for a := range 3 {
				middle := Mul(Sub(corner[a], from[a]), lanes(&w.Inverse[a]))
				Store(lanes(&w.Near[a][k*kernel.Lanes]), Sub(middle, half[a]))
				Store(lanes(&w.Far[a][k*kernel.Lanes]), Add(middle, half[a]))

				crosses := AndNot(taken, EqualI(next[a], entered))
				if a < 2 {
					taken = Or(taken, crosses)
				}
				cell = AddI(cell, And(crosses, stride[a]))
				corner[a] = Add(corner[a], And(crosses, move[a]))
				next[a] = AddI(next[a], And(crosses, delta[a]))
			}
		}
		for a := range 3 {
			Store(lanes(&w.Next[a]), next[a])
			Store(lanes(&w.Corner[a]), corner[a])
		}
		Store(lanes(&w.Cell), cell)
		Store(lanes(&w.Entered), entered)
		OrWith(finished, ShiftedUp(MoveMask(past), group))
	})
	Put64(at(&w.Visits), visits)
	Put64(at(&w.Stepped), stepped)
	Put64(at(&w.Finished), finished)
}

func aim(w *kernel.DDA, lanes Fields) {
	aimed := NewLabel("aimed")
	fresh := EqualI(lanes(&w.Entered), Integer(kernel.Fresh))
	JumpIfZero(MoveMask(fresh), aimed)
	renew := func(part any, v Operand) { Store(lanes(part), Blend(fresh, v, lanes(part))) }
	first := Load(lanes(&w.Cell))
	for a := range 3 {
		from, run := Load(lanes(&w.From[a])), Load(lanes(&w.Run[a]))
		cell := Floor(Mul(from, Float(1.0/kernel.Fine)))
		corner := Mul(cell, Float(kernel.Fine))
		inverse := FlipSign(Div(Float(kernel.Span), Max(Abs(run), Float(kernel.Slowest))), run)
		plane := Blend(inverse, corner, Add(corner, Float(kernel.Fine)))
		first = AddI(first, MulI(Truncate(cell), lanes(&w.Stride[a])))
		renew(&w.Corner[a], corner)
		renew(&w.Inverse[a], inverse)
		renew(&w.Next[a], Nearest(Min(Mul(Sub(plane, from), inverse), Float(kernel.Span))))
	}
	renew(&w.Cell, first)
	renew(&w.Entered, Integer(0))
	Mark(aimed)
}
