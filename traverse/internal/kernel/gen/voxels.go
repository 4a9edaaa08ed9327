package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// voxelWalk is a vector of segments in a block.
type voxelWalk struct {
	*kernel.VoxelMarch
	at         Fields
	s          segments
	i          Scalar
	index, now Vector
}

func (w *voxelWalk) each(field any) Vector { return Broadcast(w.at(field)) }

func (w *voxelWalk) ticks(length Operand) Vector {
	return Nearest(Min(Max(Mul(length, w.each(&w.Ticks)), Float(0)), Float(kernel.MostTicks)))
}

func (w *voxelWalk) entry(a int) Vector {
	s := w.s
	return Add(s.of(&s.From[a], w.i), Mul(s.of(&s.Enter, w.i), s.each(&s.Pace[a])))
}

// throughBlock writes a kernel that steps along some axes. Begin is called for each vector, and returns
// what takes the next exit along those axes to the end of a step and the density on it.
func throughBlock(name string, axes int, begin func(w *voxelWalk) func(exit Vector) (until, density Vector)) {
	Begin(name, "m", "s")
	model, at := Parameter[kernel.VoxelMarch]("m")
	s := segmentsParameter()
	w := &voxelWalk{VoxelMarch: model, at: at, s: s}
	var perCell, strides [3]Address
	for a := range axes {
		perCell[a], strides[a] = Spill(w.each(&w.PerCell[a])), Spill(w.each(&w.Strides[a]))
	}
	Count(s.at(&s.Len), Width, func(i Scalar) {
		w.i, w.index, w.now = i, w.each(&w.First), Zero()
		exits := make([]Vector, axes)
		for a := range exits {
			cell := Min(Max(Floor(w.entry(a)), w.each(&w.Low[a])), w.each(&w.High[a]))
			Store(w.index, AddI(w.index, MulI(Nearest(cell), strides[a])))
			exits[a] = w.ticks(Sub(Mul(Sub(Add(cell, Float(1)), s.of(&s.From[a], i)), s.each(&s.Inverse[a])), s.of(&s.Enter, i)))
		}
		lanes, sum, step, more := s.lanes(i), Zero(), begin(w), NewLabel("step")
		end := And(w.ticks(Sub(s.of(&s.Leave, i), s.of(&s.Enter, i))), MaskOf(lanes))
		Mark(more)
		exit := end
		for _, next := range exits {
			exit = MinI(exit, next)
		}
		until, density := step(exit)
		AddInto(sum, Mul(ToFloat(SubI(until, w.now)), density))
		for a, next := range exits {
			crosses := EqualI(next, until)
			Store(next, AddI(next, And(crosses, perCell[a])))
			Store(w.index, AddI(w.index, And(crosses, strides[a])))
		}
		Store(w.now, until)
		JumpUnlessZero(MoveMask(AboveI(end, until)), more)
		s.finish(i, lanes, s.depthOf(sum))
	})
	Put64(s.at(&s.Len), Imm(0))
}

func throughVoxels() {
	throughBlock("throughVoxels", 3, func(w *voxelWalk) func(Vector) (Vector, Vector) {
		densities, last := Get64(w.at(&w.Density)), w.each(&w.Last)
		return func(exit Vector) (Vector, Vector) { return exit, Gather(densities, MinUnsigned(w.index, last)) }
	})
}

func throughLifted() {
	throughBlock("throughLifted", 2, func(w *voxelWalk) func(Vector) (Vector, Vector) {
		s, densities, lifts := w.s, Get64(w.at(&w.Density)), Get64(w.at(&w.Lifts))
		first, perTick := Spill(w.entry(2)), Spill(Div(s.each(&s.Pace[2]), w.each(&w.Ticks)))
		return func(exit Vector) (Vector, Vector) {
			height := Sub(Add(first, Mul(ToFloat(w.now), perTick)), Gather(lifts, MinUnsigned(w.index, w.each(&w.LastLift))))
			layer := Max(Floor(Add(height, s.each(&s.Epsilon))), Float(-1))
			below := Below(layer, w.each(&w.Layers))
			top := AddI(w.now, MaxI(w.ticks(Mul(Sub(Add(layer, Float(1)), height), s.each(&s.Inverse[2]))), Integer(1)))
			density := Gather(densities, MinUnsigned(AddI(w.index, MulI(Nearest(layer), w.each(&w.Strides[2]))), w.each(&w.Last)))
			return Blend(below, MinI(exit, top), exit), And(density, below, Below(Float(-1), layer))
		}
	})
}
