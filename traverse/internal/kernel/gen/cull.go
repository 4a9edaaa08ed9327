package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func init() {
	families["cull"] = []func(){
		culling("cullByCircle", culler.inCircle),
		culling("cullByTriangle", culler.inTriangle),
		culling("cullByView", culler.inCircle, culler.inTriangle),
		culling("cullByContact", culler.inContact),
		culling("cullByFacing", culler.facing),
		culling("cullSpheres", culler.sphereInFrustum),
		culling("cullBoxes", culler.boxInFrustum),
	}
}

// A culler is the parameter of a kernel, placed at half a vector of rows.
type culler struct {
	*kernel.Culler
	at   Fields
	row  Scalar
	half int
}

// culling returns a kernel that keeps the rows that fail none of the tests. A vector that has all
// failed skips the tests that remain.
func culling(name string, tests ...func(culler) verdict) func() {
	return func() {
		Begin(name, "c")
		c, at := Parameter[kernel.Culler]("c")
		row, end := Get64(at(&c.First)), Get64(at(&c.First))
		AddTo(end, at(&c.Count))
		found, doubts, doubted := Get64(Imm(0)), Get64(Imm(0)), AddressOf(at(&c.Doubted))
		Loop(row, end, Width, func() {
			next := NewLabel("next")
			kept, passed := Get64(Imm(1<<Width-1)), Get64(Imm(1<<Width-1))
			Put8(At(doubted), Imm(0))
			for i, test := range tests {
				if i > 0 {
					JumpIfZero(kept, next)
				}
				first, second := test(culler{c, at, row, 0}), test(culler{c, at, row, 1})
				ClearBits(kept, signsOfHalves(first.fails, second.fails))
				AndWith(passed, signsOfHalves(first.passes, second.passes))
			}
			p := Compress(kept)
			Store(at(&c.Kept).Idx(found, 4), AddI(p.Lanes, Broadcast(row)))
			p.Advance(found)
			ClearBits(kept, passed)
			Put8(At(doubted), kept)
			CountBits(doubts, kept)
			Mark(next)
			AddTo(doubted, Imm(1))
		})
		Put64(at(&c.Found), found)
		Put64(at(&c.Doubts), doubts)
	}
}

func (c culler) column(i int) Vector {
	return Load(At(Get64(c.at(&c.Columns[i]))).Idx(c.row, 8).Offset(c.half * 4 * Width))
}

func (c culler) broadcast(field *float64) Vector { return Broadcast64(c.at(field)) }

func (c culler) reach(radius Vector) estimate {
	return estimateReach(radius, Sub64(c.broadcast(&c.Centre[0]), c.column(0)), Sub64(c.broadcast(&c.Centre[1]), c.column(1)))
}

func (c culler) inCircle() verdict { return c.reach(c.broadcast(&c.Radius)).verdict() }

func (c culler) inContact() verdict {
	radius := c.column(2)
	e := c.reach(Add64(c.broadcast(&c.Radius), radius))
	e.bound = Or(e.bound, Below64(radius, Float64(0))) // a mask is a NaN, and so a doubt
	return e.verdict()
}

func (c culler) inTriangle() verdict {
	x, y := c.column(0), c.column(1)
	var dx, dy [3]Vector
	for i := range c.Corners {
		dx[i], dy[i] = Sub64(c.broadcast(&c.Corners[i][0]), x), Sub64(c.broadcast(&c.Corners[i][1]), y)
	}
	edge := func(from, to int) verdict { return estimateCross(dx[from], dy[from], dx[to], dy[to]).verdict() }
	return edge(0, 1).and(edge(1, 2)).and(edge(2, 0))
}

func (c culler) facing() verdict {
	var u, v, w [3]Vector
	for a := range 3 {
		first := c.column(a)
		u[a], v[a] = Sub64(c.column(3+a), first), Sub64(c.column(6+a), first)
		w[a] = Sub64(c.broadcast(&c.Eye[a]), Mul64(c.broadcast(&c.Weight), first))
	}
	return estimateVolume(u, v, w).verdict()
}
