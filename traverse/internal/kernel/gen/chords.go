package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func chords() {
	Begin("chords", "s", "q")
	s, screen := Parameter[kernel.Screen]("s")
	q, at := Parameter[kernel.Quadric]("q")
	this := func(part any) Vector { return Broadcast(at(part)) }
	slabSize := SizeOf[kernel.Slab]()
	slabBytes := Times(at(&q.SlabCount), slabSize)
	Count(at(&q.RunCount), 1, func(run Scalar) {
		i := Get32(at(&q.Runs[0][0]).Idx(run, 8))
		Loop(i, Get32(at(&q.Runs[0][1]).Idx(run, 8)), Width, func() {
			seen := func(k int) Vector { return Sub(screen(&s.At[k]).Idx(i, 4), this(&q.Site[k])) }
			u, v, square := seen(0), seen(1), &q.Square
			mix := Dot(this(&square.Mix[0]), u, this(&square.Mix[1]), v)
			half := Sqrt(Max(Add(Dot(
				Add(Mul(this(&square.U[1]), u), this(&square.U[0])), u,
				Add(Mul(this(&square.V[1]), v), this(&square.V[0])), v,
				Mul(this(&square.Mixed), mix), mix), this(&square.Constant)), Float(0)))
			middle := Add(Dot(this(&q.Middle[0]), u, this(&q.Middle[1]), v), this(&q.Middle[2]))
			enter, leave := Sub(middle, half), Add(middle, half)
			Count(slabBytes, slabSize, func(offset Scalar) {
				slab, this := &q.Slabs[0], func(part any) Vector { return Broadcast(at(part).Idx(offset, 1)) }
				tilt := Dot(this(&slab.Tilt[0]), u, this(&slab.Tilt[1]), v)
				Store(enter, Max(enter, Add(tilt, this(&slab.Enter))))
				Store(leave, Min(leave, Add(tilt, this(&slab.Leave))))
			})
			t := seen(2)
			from, to := Sub(enter, t), Sub(leave, t)

			length := Sub(Min(to, this(&q.Farther)), Max(from, Float(0)))
			dimmed := Nearest(Min(Mul(Max(length, Float(0)), this(&q.Extinction)), Float(kernel.Dark/2)))
			eyeEpsilon, depth := this(&q.EyeEpsilon), screen(&s.Depth).Idx(i, 4)
			passed := And(Below(Float(0), length), Below(eyeEpsilon, to), this(&q.Opacity))
			doubt := And(Below(from, to), AtMost(Abs(to), eyeEpsilon), this(&q.Doubt))
			Store(depth, MinUnsigned(Or(AddI(dimmed, dimmed, passed, depth), doubt), Integer(kernel.Dark)))
		})
	})
}
