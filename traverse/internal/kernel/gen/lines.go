package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// crossing is a vector of segments on their way over a line. Its places are on the stack.
type crossing struct {
	*kernel.LineMarch
	at                          Fields
	s                           segments
	i                           Scalar
	cell                        [2]Address
	turn, leave, lineEnd, index Address
}

func (c *crossing) each(field any) Vector { return Broadcast(c.at(field)) }
func (c *crossing) from(a int) Address    { return c.s.of(&c.s.From[a], c.i) }
func (c *crossing) enter() Address        { return c.s.of(&c.s.Enter, c.i) }
func (c *crossing) pace(a int) Vector     { return c.s.each(&c.s.Pace[a]) }

func (c *crossing) place(a int, time Operand) Vector { return Add(c.from(a), Mul(time, c.pace(a))) }

func (c *crossing) read(heights any, index Operand, cells int) (row [3]Vector) {
	array, places := Get64(c.at(heights)), Spill(MinUnsigned(index, c.each(&c.Last)))
	four, reversed := LoadColumns(func(lane int) Address { return Item(array, Get32(places.Offset(4*lane))) }, 0, 4), c.each(&c.Reversed)
	for k := range cells {
		row[k] = Blend(reversed, four[3-k], four[k])
	}
	return row
}

// overLines writes a kernel. For an opaque field meet returns 0, Dark or Doubtful, and otherwise the new Sum.
func overLines(name string, opaque bool, meet func(c *crossing) Vector) {
	Begin(name, "m", "s")
	model, at := Parameter[kernel.LineMarch]("m")
	s, kept := segmentsParameter(), Get64(Imm(0))
	c := &crossing{LineMarch: model, at: at, s: s}
	Count(s.at(&s.Len), Width, func(i Scalar) {
		c.i = i
		var ends [2]Vector
		index := c.each(&c.First)
		for a := range ends {
			cell := Floor(Add(c.place(a, c.enter()), s.each(&s.Epsilon)))
			ends[a], c.cell[a] = Mul(Sub(Add(cell, Float(1)), c.from(a)), s.each(&s.Inverse[a])), Spill(cell)
			if a == 0 {
				index = AddI(index, FlipSignI(Nearest(cell), c.each(&c.Strides[a])))
			} else {
				index = AddI(index, MulI(Nearest(cell), c.each(&c.Strides[a])))
			}
		}
		leave := Min(ends[1], s.of(&s.Leave, i))
		c.lineEnd, c.leave, c.turn, c.index = Spill(ends[1]), Spill(leave), Spill(Min(ends[0], leave)), Spill(index)
		result := meet(c)

		row := AddI(MulI(Nearest(c.cell[1]), c.each(&c.PerBound)), c.each(&c.FirstBound), s.of(&s.Strip, i))
		bounds := Gather(Get64(at(&c.Bounds)), MinUnsigned(row, c.each(&c.LastBound)))
		height := Add(Mul(c.place(2, c.lineEnd), c.each(&c.Scale)), c.each(&c.Shift))
		goesOn := Below(c.lineEnd, s.of(&s.Leave, i))
		var depths Vector
		if opaque {
			goesOn = And(goesOn, EqualI(result, Integer(0)))
			under := And(goesOn, Below(height, ToFloat(And(bounds, Integer(1<<16-1)))))
			goesOn, depths = AndNot(under, goesOn), Or(result, And(under, Integer(kernel.Dark)))
		} else {
			depths = s.depthOf(result)
		}
		lanes, going := s.lanes(i), MoveMask(And(goesOn, Below(height, ToFloat(ShiftRight(bounds, 16)))))
		AndWith(going, lanes)
		ClearBits(lanes, going)
		s.finish(i, lanes, depths)
		p := Compress(going)
		for _, column := range []any{&s.From[0], &s.From[1], &s.From[2], &s.Leave, &s.Eye, &s.Strip} {
			Store(s.of(column, kept), p.Of(s.of(column, i)))
		}
		if Store(s.of(&s.Enter, kept), p.Of(c.lineEnd)); !opaque {
			Store(s.of(&s.Sum, kept), p.Of(result))
		}
		p.Advance(kept)
	})
	Put64(s.at(&s.Len), kept)
}

func overColumns() {
	overLines("overColumns", true, func(c *crossing) Vector {
		tops, epsilon := c.read(&c.Heights, c.index, 2), c.s.each(&c.s.Epsilon)
		first := Below(c.place(2, c.enter()), tops[0])
		atCorner := And(Below(Abs(Sub(c.place(0, c.leave), Add(c.cell[0], Float(1)))), Add(epsilon, epsilon)), AtMost(c.lineEnd, c.leave))
		second := And(Below(c.turn, c.leave), Below(c.place(2, c.turn), tops[1]))
		return Or(And(Or(first, second), Integer(kernel.Dark)), And(AndNot(first, atCorner), Integer(kernel.Doubtful)))
	})
}

func overCanopy() {
	overLines("overCanopy", false, func(c *crossing) Vector {
		tops, bases := c.read(&c.Heights, c.index, 2), c.read(&c.Bases, c.index, 2)
		rises := [3]Vector{Mul(c.enter(), c.pace(2)), Mul(c.turn, c.pace(2)), Mul(c.leave, c.pace(2))}
		sum := Load(c.s.of(&c.s.Sum, c.i))
		for k := range 2 {
			sum = Add(sum, Max(Sub(Min(Sub(tops[k], c.from(2)), rises[k+1]), Max(Sub(bases[k], c.from(2)), rises[k])), Float(0)))
		}
		return sum
	})
}

func overTerrain() {
	overLines("overTerrain", true, func(c *crossing) Vector {
		near, far := c.read(&c.Heights, c.index, 3), c.read(&c.Heights, AddI(c.index, c.each(&c.Strides[1])), 3)
		others, empty := []Operand{near[1], near[2], far[0], far[1], far[2]}, Float(-math.MaxFloat32)
		atHole := Spill(And(Below(Min(near[0], others...), empty), Below(empty, Max(near[0], others...))))
		meets := func(k int, u Vector, from, until Operand) (dark Vector, grazes Address) {
			v := Sub(c.place(1, from), c.cell[1])
			perU, perV := Sub(near[k+1], near[k]), Sub(far[k], near[k])
			twist := Sub(far[k+1], far[k], perU)
			slopeU, slopeV := Add(perU, Mul(twist, v)), Add(perV, Mul(twist, u))
			start := Sub(Add(Sub(c.from(2), near[k]), Mul(from, c.pace(2))), Mul(slopeU, u), Mul(perV, v))
			rate, bend := Sub(c.pace(2), Mul(slopeU, c.pace(0)), Mul(slopeV, c.pace(1))), Mul(twist, c.pace(0), c.pace(1))
			skin, length := Add(Mul(Add(Abs(slopeU), Abs(slopeV)), c.s.each(&c.s.Epsilon)), c.each(&c.Skin)), Sub(until, from)
			at := func(t Vector) Vector { return Mul(Sub(rate, Mul(bend, t)), t) }
			dip := Min(at(Min(Max(Div(rate, Add(bend, bend)), Float(0)), length)), at(length), Float(0))
			least := Add(start, dip)
			return And(Below(Float(0), length), Below(Add(least, skin), Float(0))), Spill(And(Below(dip, Float(0)), Below(least, skin)))
		}
		first, firstGrazes := meets(0, Sub(c.place(0, c.enter()), c.cell[0]), c.enter(), c.turn)
		second, secondGrazes := meets(1, Zero(), c.turn, c.leave)
		dark := Or(first, second)
		return Or(And(dark, Integer(kernel.Dark)), And(Or(AndNot(dark, Or(firstGrazes, secondGrazes)), atHole), Integer(kernel.Doubtful)))
	})
}
