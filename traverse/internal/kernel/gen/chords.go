package main

import (
	"reflect"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

func chords() {
	begin("chords", "s", "q")
	s, screen := parameter[kernel.Screen]("s")
	q, at := parameter[kernel.Quadric]("q")
	this := func(part any) vector { return all(at(part)) }
	slabSize := int(reflect.TypeFor[kernel.Slab]().Size())
	slabBytes := asm.GP64()
	asm.IMUL3Q(imm(slabSize), at(&q.SlabCount), slabBytes)
	count(at(&q.RunCount), 1, func(run scalar) {
		i := get32(at(&q.Runs[0][0]).Idx(run, 8))
		loop(i, get32(at(&q.Runs[0][1]).Idx(run, 8)), width, func() {
			seen := func(k int) vector { return sub(screen(&s.At[k]).Idx(i, 4), this(&q.Site[k])) }
			u, v, square := seen(0), seen(1), &q.Square
			mix := dot(this(&square.Mix[0]), u, this(&square.Mix[1]), v)
			half := sqrt(greater(add(dot(
				add(mul(this(&square.U[1]), u), this(&square.U[0])), u,
				add(mul(this(&square.V[1]), v), this(&square.V[0])), v,
				mul(this(&square.Mixed), mix), mix), this(&square.Constant)), float(0)))
			middle := add(dot(this(&q.Middle[0]), u, this(&q.Middle[1]), v), this(&q.Middle[2]))
			enter, leave := sub(middle, half), add(middle, half)
			count(slabBytes, slabSize, func(offset scalar) {
				slab, this := &q.Slabs[0], func(part any) vector { return all(at(part).Idx(offset, 1)) }
				tilt := dot(this(&slab.Tilt[0]), u, this(&slab.Tilt[1]), v)
				set(enter, greater(enter, add(tilt, this(&slab.Enter))))
				set(leave, lesser(leave, add(tilt, this(&slab.Leave))))
			})
			t := seen(2)
			from, to := sub(enter, t), sub(leave, t)

			length := sub(lesser(to, this(&q.Farther)), greater(from, float(0)))
			dimmed := nearest(lesser(mul(greater(length, float(0)), this(&q.Extinction)), float(kernel.Dark/2)))
			blur, depth := this(&q.Blur), screen(&s.Depth).Idx(i, 4)
			passed := and(below(float(0), length), below(blur, to), this(&q.Opacity))
			doubt := and(below(from, to), atMost(abs(to), blur), this(&q.Doubt))
			set(depth, minU(or(addI(dimmed, dimmed, passed, depth), doubt), integer(kernel.Dark)))
		})
	})
}
