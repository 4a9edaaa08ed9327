package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func step() {
	begin("step", "w")
	w, at := parameter[kernel.Walkers]("w")
	occupied, visits, finished := get64(at(&w.Occupied)), get64(imm(0)), get64(imm(0))
	stepped := get64(imm(0))
	count(at(&w.Used), width, func(group scalar) {
		lanes := func(part any) mem { return at(part).Idx(group, 4) }
		aim(w, lanes)

		var from, half, delta, stride, move [3]mem
		var next, corner [3]vector
		for a := range 3 {
			inverse := hold(lanes(&w.Inverse[a]))
			from[a] = spill(sub(lanes(&w.From[a]), float(0.5)))
			half[a] = spill(mul(abs(inverse), float(0.5+kernel.StepEpsilon)))
			delta[a] = spill(nearest(lesser(mul(abs(inverse), float(kernel.Fine)), float(kernel.Span))))
			stride[a] = spill(signedI(lanes(&w.Stride[a]), inverse))
			move[a] = spill(signed(float(kernel.Fine), inverse))
			next[a], corner[a] = hold(lanes(&w.Next[a])), hold(lanes(&w.Corner[a]))
		}
		limit, cell, entered := lanes(&w.Limit), hold(lanes(&w.Cell)), hold(lanes(&w.Entered))
		past, slot := aboveI(entered, limit), all(group)
		for k := range kernel.Steps {
			bit := shiftEach(gather(occupied, right(cell, 5)), and(cell, integer(31)))
			live := signs(past)
			asm.XORQ(imm(1<<width-1), live)
			tally(live, stepped)
			p := pack(signs(unless(past, bit)))
			set(at(&w.Slot).Idx(visits, 4), addI(p.lanes, slot))
			set(at(&w.Visited).Idx(visits, 4), p.of(cell))
			p.advance(visits)
			slot = addI(slot, integer(kernel.Lanes))

			entered = minI(next[0], next[1], next[2])
			past = aboveI(entered, limit)
			taken := past
			for a := range 3 {
				middle := mul(sub(corner[a], from[a]), lanes(&w.Inverse[a]))
				set(lanes(&w.Near[a][k*kernel.Lanes]), sub(middle, half[a]))
				set(lanes(&w.Far[a][k*kernel.Lanes]), add(middle, half[a]))

				crosses := unless(taken, equalI(next[a], entered))
				if a < 2 {
					taken = or(taken, crosses)
				}
				cell = addI(cell, and(crosses, stride[a]))
				corner[a] = add(corner[a], and(crosses, move[a]))
				next[a] = addI(next[a], and(crosses, delta[a]))
			}
		}
		for a := range 3 {
			set(lanes(&w.Next[a]), next[a])
			set(lanes(&w.Corner[a]), corner[a])
		}
		set(lanes(&w.Cell), cell)
		set(lanes(&w.Entered), entered)
		done := signs(past)
		asm.SHLXQ(group, done, done)
		asm.ORQ(done, finished)
	})
	asm.MOVQ(visits, at(&w.Visits))
	asm.MOVQ(stepped, at(&w.Stepped))
	asm.MOVQ(finished, at(&w.Finished))
}

func aim(w *kernel.Walkers, lanes func(any) mem) {
	aimed := label("aimed")
	fresh := equalI(lanes(&w.Entered), integer(kernel.Fresh))
	leaveIfZero(signs(fresh), aimed)
	renew := func(part any, v op) { set(lanes(part), pick(fresh, v, lanes(part))) }
	first := hold(lanes(&w.Cell))
	for a := range 3 {
		from, run := hold(lanes(&w.From[a])), hold(lanes(&w.Run[a]))
		cell := floor(mul(from, float(1.0/kernel.Fine)))
		corner := mul(cell, float(kernel.Fine))
		inverse := signed(div(float(kernel.Span), greater(abs(run), float(kernel.Slowest))), run)
		plane := pick(inverse, corner, add(corner, float(kernel.Fine)))
		first = addI(first, mulI(truncate(cell), lanes(&w.Stride[a])))
		renew(&w.Corner[a], corner)
		renew(&w.Inverse[a], inverse)
		renew(&w.Next[a], nearest(lesser(mul(sub(plane, from), inverse), float(kernel.Span))))
	}
	renew(&w.Cell, first)
	renew(&w.Entered, integer(0))
	mark(aimed)
}
