package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func init() {
	families["cull"] = []func(){
		culling("cullByCircle", culler.inCircle),
		culling("cullByTriangle", culler.inTriangle),
		culling("cullByView", culler.inCircle, culler.inTriangle),
		culling("cullByContact", culler.inContact),
		culling("cullByFacing", culler.facing),
	}
}

// A culler is the parameter of a kernel, placed at half a vector of rows.
type culler struct {
	*kernel.Culler
	at   func(part any) mem
	row  scalar
	half int
}

// culling returns a kernel that keeps the rows that fail none of the tests. A vector that has all
// failed skips the tests that remain.
func culling(name string, tests ...func(culler) verdict) func() {
	return func() {
		begin(name, "c")
		c, at := parameter[kernel.Culler]("c")
		row, end := get64(at(&c.First)), get64(at(&c.First))
		asm.ADDQ(at(&c.Count), end)
		found, doubts, doubted := get64(imm(0)), get64(imm(0)), address(at(&c.Doubted))
		loop(row, end, width, func() {
			next := label("next")
			kept, passed := get64(imm(1<<width-1)), get64(imm(1<<width-1))
			asm.MOVB(imm8(0), mem{Base: doubted})
			for i, test := range tests {
				if i > 0 {
					leaveIfZero(kept, next)
				}
				first, second := test(culler{c, at, row, 0}), test(culler{c, at, row, 1})
				clearBits(signsOfHalves(first.fails, second.fails), kept)
				asm.ANDQ(signsOfHalves(first.passes, second.passes), passed)
			}
			p := pack(kept)
			set(at(&c.Kept).Idx(found, 4), addI(p.lanes, all(row)))
			p.advance(found)
			clearBits(passed, kept)
			asm.MOVB(kept.As8(), mem{Base: doubted})
			tally(kept, doubts)
			mark(next)
			asm.INCQ(doubted)
		})
		asm.MOVQ(found, at(&c.Found))
		asm.MOVQ(doubts, at(&c.Doubts))
	}
}

// clearBits clears the bits of a register that are set in the mask, which it spoils.
func clearBits(mask, r scalar) {
	asm.NOTQ(mask)
	asm.ANDQ(mask, r)
}

func (c culler) column(i int) vector {
	return hold(mem{Base: get64(c.at(&c.Columns[i])), Index: c.row, Scale: 8, Disp: c.half * 4 * width})
}

func (c culler) all(field *float64) vector { return all64(c.at(field)) }

func (c culler) reach(radius vector) estimate {
	return estimateReach(radius, sub64(c.all(&c.Centre[0]), c.column(0)), sub64(c.all(&c.Centre[1]), c.column(1)))
}

func (c culler) inCircle() verdict { return c.reach(c.all(&c.Radius)).verdict() }

func (c culler) inContact() verdict {
	radius := c.column(2)
	e := c.reach(add64(c.all(&c.Radius), radius))
	e.bound = or(e.bound, exceeds64(constant64(0), radius)) // a mask is a NaN, and so a doubt
	return e.verdict()
}

func (c culler) inTriangle() verdict {
	x, y := c.column(0), c.column(1)
	var dx, dy [3]vector
	for i := range c.Corners {
		dx[i], dy[i] = sub64(c.all(&c.Corners[i][0]), x), sub64(c.all(&c.Corners[i][1]), y)
	}
	edge := func(from, to int) verdict { return estimateCross(dx[from], dy[from], dx[to], dy[to]).verdict() }
	return edge(0, 1).and(edge(1, 2)).and(edge(2, 0))
}

func (c culler) facing() verdict {
	var u, v, w [3]vector
	for a := range 3 {
		first := c.column(a)
		u[a], v[a] = sub64(c.column(3+a), first), sub64(c.column(6+a), first)
		w[a] = sub64(c.all(&c.Eye[a]), mul64(c.all(&c.Weight), first))
	}
	return estimateVolume(u, v, w).verdict()
}
