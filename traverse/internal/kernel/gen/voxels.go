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
	perCell, strides := Load(at(&w.PerCell)), Load(at(&w.Strides))
	Count(s.at(&s.Len), Width, func(i Scalar) {
		w.i, w.index, w.now = i, w.each(&w.First), Zero()
		var exits []Vector // in rising order
		for a := range axes {
			cell := Min(Max(Floor(w.entry(a)), w.each(&w.Low[a])), w.each(&w.High[a]))
			Store(w.index, AddI(w.index, MulI(Nearest(cell), w.each(&w.Strides[a]))))
			exit := w.ticks(Sub(Mul(Sub(Add(cell, Float(1)), s.of(&s.From[a], i)), s.each(&s.Inverse[a])), s.of(&s.Enter, i)))
			exits = append([]Vector{Zero()}, exits...)
			replaceFirst(exits, Or(And(exit, Integer(^3)), Integer(int32(a))))
		}
		lanes, sum, step, more := s.lanes(i), Zero(), begin(w), NewLabel("step")
		end := And(w.ticks(Sub(s.of(&s.Leave, i), s.of(&s.Enter, i))), MaskOf(lanes))
		Mark(more)
		until, density := step(MinI(exits[0], end))
		AddInto(sum, Mul(ToFloat(SubI(until, w.now)), density))
		ticks, stride := Permute(perCell, exits[0]), Permute(strides, exits[0])
		if axes < 3 { // the step may have ended at a layer
			crosses := EqualI(exits[0], until)
			ticks, stride = And(ticks, crosses), And(stride, crosses)
		}
		Store(w.index, AddI(w.index, stride))
		replaceFirst(exits, AddI(exits[0], ticks))
		Store(w.now, until)
		JumpUnlessZero(MoveMask(AboveI(end, until)), more)
		s.finish(i, lanes, s.depthOf(sum))
	})
	Put64(s.at(&s.Len), Imm(0))
}

// replaceFirst updates registers that are in rising order, so that they stay so.
func replaceFirst(sorted []Vector, value Vector) {
	for k, next := range sorted[1:] {
		Store(sorted[k], MinI(value, next))
		value = MaxI(value, next)
	}
	Store(sorted[len(sorted)-1], value)
}

func throughVoxels() {
	throughBlock("throughVoxels", 3, func(w *voxelWalk) func(Vector) (Vector, Vector) {
		densities, last := Get64(w.at(&w.Density)), w.each(&w.Last)
		return func(exit Vector) (Vector, Vector) {
			return exit, GatherInserting(densities, MinUnsigned(w.index, last))
		}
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
