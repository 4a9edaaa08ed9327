package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func oval() {
	Begin("oval", "s", "o")
	s, screen := Parameter[kernel.Screen]("s")
	o, at := Parameter[kernel.Oval]("o")
	along, zero, dark := Broadcast(at(&o.Along)), Load(Float(0)), Load(Integer(kernel.Dark))
	Count(at(&o.Rows), Width, func(i Scalar) {
		row, cols := Add(ToFloat(AddI(Broadcast(i), LaneNumbers())), Broadcast(at(&o.Row))), Broadcast(at(&o.Cols))
		y := Sub(row, Broadcast(at(&o.Site[1])))
		across, middle := Mul(y, Broadcast(at(&o.Across))), Add(Mul(y, Broadcast(at(&o.Lean))), Broadcast(at(&o.Site[0])))
		rest := Sub(Broadcast(at(&o.Peak)), Mul(across, across))
		half := Div(Sqrt(Max(rest, zero)), along)
		from, to := Min(Max(Ceil(Sub(middle, half)), zero), cols), Max(Min(Ceil(Add(middle, half)), cols), zero)
		line := Mul(row, Broadcast(at(&o.Pitch)))
		Store(at(&o.First).Idx(i, 4), Truncate(Add(line, from)))
		Store(at(&o.End).Idx(i, 4), Truncate(Add(line, to)))
		Store(at(&o.Start).Idx(i, 4), Mul(Sub(from, middle), along))
		Store(at(&o.Rest).Idx(i, 4), rest)
	})
	ramp, stride := Mul(ToFloat(LaneNumbers()), along), Mul(along, Float(Width))
	Count(Get64(at(&o.Rows)), 1, func(i Scalar) {
		place, x, rest := Get32(at(&o.First).Idx(i, 4)), Add(ramp, Broadcast(at(&o.Start).Idx(i, 4))), Broadcast(at(&o.Rest).Idx(i, 4))
		Loop(place, Get32(at(&o.End).Idx(i, 4)), Width, func() {
			half, depth := Nearest(Sqrt(Max(Sub(rest, Mul(x, x)), zero))), screen(&s.Depth).Idx(place, 4)
			Store(depth, MinUnsigned(AddI(half, half, depth), dark))
			AddInto(x, stride)
		})
	})
}
