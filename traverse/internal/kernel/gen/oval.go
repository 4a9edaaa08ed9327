package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func oval() {
	begin("oval", "s", "o")
	s, screen := parameter[kernel.Screen]("s")
	o, at := parameter[kernel.Oval]("o")
	along, zero, dark := all(at(&o.Along)), hold(float(0)), hold(integer(kernel.Dark))
	count(at(&o.Rows), width, func(i scalar) {
		row, cols := add(toFloat(addI(all(i), laneNumbers())), all(at(&o.Row))), all(at(&o.Cols))
		y := sub(row, all(at(&o.Site[1])))
		across, middle := mul(y, all(at(&o.Across))), add(mul(y, all(at(&o.Lean))), all(at(&o.Site[0])))
		rest := sub(all(at(&o.Peak)), mul(across, across))
		half := div(sqrt(greater(rest, zero)), along)
		from, to := lesser(greater(ceil(sub(middle, half)), zero), cols), greater(lesser(ceil(add(middle, half)), cols), zero)
		line := mul(row, all(at(&o.Pitch)))
		set(at(&o.First).Idx(i, 4), truncate(add(line, from)))
		set(at(&o.End).Idx(i, 4), truncate(add(line, to)))
		set(at(&o.Start).Idx(i, 4), mul(sub(from, middle), along))
		set(at(&o.Rest).Idx(i, 4), rest)
	})
	ramp, stride := mul(toFloat(laneNumbers()), along), mul(along, float(width))
	count(get64(at(&o.Rows)), 1, func(i scalar) {
		place, x, rest := get32(at(&o.First).Idx(i, 4)), add(ramp, all(at(&o.Start).Idx(i, 4))), all(at(&o.Rest).Idx(i, 4))
		loop(place, get32(at(&o.End).Idx(i, 4)), width, func() {
			half, depth := nearest(sqrt(greater(sub(rest, mul(x, x)), zero))), screen(&s.Depth).Idx(place, 4)
			set(depth, minU(addI(half, half, depth), dark))
			asm.VADDPS(stride, x, x)
		})
	})
}
