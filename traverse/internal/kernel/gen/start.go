package main

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// legs emits the work on half a vector of gazes, in float64.
type legs struct {
	*kernel.Legs
	at          Fields
	row, number Scalar
	first       ray
}

// eachHalf runs body for the two halves of a vector of gazes.
func eachHalf(name string, body func(legs)) {
	Begin(name, "l", "w")
	l, at := Parameter[kernel.Legs]("l")
	w, wavefrontAt := Parameter[kernel.Wavefront]("w")
	Count(Imm(Width), Width/2, func(i Scalar) {
		row, number := Get64(at(&l.Row)), Get64(at(&l.Ray))
		AddTo(row, i)
		AddTo(number, i)
		body(legs{l, at, row, number, wavefront{w, wavefrontAt}.ray(number)})
	})
}

func (l legs) constant(part *float64) Vector { return Broadcast64(l.at(part)) }
func (l legs) column(part any) Address       { return l.at(part).Idx(l.number, 8) }

func (l legs) input(rows, mask any, size uint8) Address {
	row := Get64(l.row)
	AndWith(row, l.at(mask))
	return At(Get64(l.at(rows))).Idx(row, size)
}

func (l legs) read(c *kernel.Input[float64]) Vector { return Load(l.input(&c.Rows, &c.Mask, 8)) }

// rays returns the address of a field in each ray.
func (l legs) rays(part any) func(lane int) Address {
	return func(lane int) Address { return l.first.at(part).Offset(lane * SizeOf[kernel.Ray]()) }
}

// scatter stores four fields of four bytes in each ray, from the first halves of vectors.
func (l legs) scatter(first any, fields [4]Vector) {
	for lane, row := range Transpose(fields) {
		StoreHalf(l.rays(first)(lane), row)
	}
}

func startLegs() {
	eachHalf("start", func(l legs) {
		f, r := &l.Frame, l.first
		usual := And(l.place(), l.direct())
		near, reach := l.read(&l.In.Near), l.read(&l.In.Range)
		usual = And(usual, AtMost64(Zero(), near), AtMost64(Zero(), reach))
		near = Mul64(Abs64(near), l.constant(&f.Metric))
		reach = Blend64(Equal64(reach, Float64(0)), Float64(math.Inf(1)), Mul64(reach, l.constant(&f.Metric)))
		ScatterPairs64(l.rays(&r.Least), Max64(near, l.constant(&l.Least)), Add64(reach, l.constant(&f.TieEpsilon)))
		ScatterPairs64(l.rays(&r.Sure), l.constant(&l.Sure), near)
		ScatterPairs64(l.rays(&r.Best), Float64(math.Inf(1)), Bits64(math.MaxUint32<<32))

		inverse, leave, exit := l.measure(reach)
		exit = Blend64(And(usual, AtMost64(near, leave)), exit, Float64(float64(kernel.Unusual)))
		StoreHalf(l.at(&l.Exit).Idx(l.number, 4), Nearest64(exit))
		l.aimSlabs(inverse, near, leave)
		l.aimShear(inverse)
	})
}

// place sets From, and returns the lanes that are in the box.
func (l legs) place() Vector {
	f := &l.Frame
	var offset [3]Vector
	for a := range offset {
		offset[a] = Sub64(l.read(&l.In.From[a]), l.constant(&f.Low[a]))
	}
	offset[2] = l.unshear(offset)
	inside := Load(Integer(-1))
	for a := range offset {
		half := l.constant(&f.Half[a])
		at := Sub64(Mul64(offset[a], l.constant(&f.PerWorld[a])), half)
		at = Sub64(Add64(at, Float64(frame.SettleShift)), Float64(frame.SettleShift))
		inside = And(inside, AtMost64(Sub64(Zero(), half), at), Below64(at, half))
		Store(l.column(&l.From[a]), at)
	}
	return inside
}

func (l legs) unshear(v [3]Vector) Vector {
	box := &l.Frame.Box
	return Sub64(v[2], Mul64(l.constant(&box.SlopeX), v[0]), Mul64(l.constant(&box.SlopeY), v[1]))
}

// direct sets Dir, and returns the lanes that one step has normalised.
func (l legs) direct() Vector {
	var dir [3]Vector
	for a := range dir {
		dir[a] = l.read(&l.In.Dir[a])
	}
	square := Dot64(dir[0], dir[0], dir[1], dir[1], dir[2], dir[2])
	scale := Div64(Float64(1), Sqrt64(square))
	for a := range dir {
		dir[a] = Mul64(dir[a], scale)
	}
	dir[2] = l.unshear(dir)
	for a := range dir {
		units := Mul64(dir[a], l.constant(&l.Frame.Scale[a]))
		Store(l.column(&l.Dir[a]), AndNot(AtMost64(Abs64(units), Float64(1/frame.Huge)), units))
	}
	return And(Below64(Float64(frame.LeastSquare), square), Below64(square, Float64(frame.MostSquare)))
}

// measure sets Leave.
func (l legs) measure(reach Vector) (inverse [3]Vector, leave, exit Vector) {
	f := &l.Frame
	var walls [3]Vector
	for a := range walls {
		dir := Load(l.column(&l.Dir[a]))
		still := Equal64(dir, Float64(0))
		inverse[a] = Blend64(still, Float64(frame.Huge), Div64(Float64(1), dir))
		ahead := Or(And(dir, Bits64(1<<63)), l.constant(&f.Half[a]))
		walls[a] = Blend64(still, Float64(frame.Huge), Mul64(Sub64(ahead, l.column(&l.From[a])), inverse[a]))
	}
	leave = Max64(Min64(walls[0], walls[1], walls[2], reach), Float64(0))
	Store(l.column(&l.Leave), leave)
	instant := Add64(leave, Mul64(l.constant(&f.TieEpsilon), Float64(frame.CornerTies)), Mul64(leave, Float64(frame.CornerShare)))
	exit = Zero()
	for a := range walls {
		wall := Blend64(inverse[a], l.constant(&l.Exits[a][boundary.Low]), l.constant(&l.Exits[a][boundary.High]))
		exit = Max64(exit, And(AtMost64(walls[a], instant), wall))
	}
	return inverse, leave, Blend64(AtMost64(reach, leave), Float64(float64(frame.Range)), exit)
}

func (l legs) aimSlabs(inverse [3]Vector, began, leave Vector) {
	r := l.first
	var fields [4]Vector
	for a := range inverse {
		fields[a] = Narrow(Add64(Mul64(began, l.column(&l.Dir[a])), l.column(&l.From[a])))
	}
	fields[3] = Narrow(Sub64(leave, began))
	l.scatter(&r.Origin, fields)

	var sides [4]Vector
	fields[3], sides[3] = Zero(), Load(Integer(1))
	for a := range inverse {
		forward := Narrow(Max64(Min64(inverse[a], Float64(kernel.SteepestInverse)), Float64(-kernel.SteepestInverse)))
		negative := ShiftRightSigned(forward, 31)
		fields[a] = Xor(forward, Integer(math.MinInt32))
		fields[3] = Or(fields[3], And(negative, Integer(4<<a)))
		sides[a] = Or(And(negative, Integer(Width)), Integer(int32(2*a*Width)))
	}
	l.scatter(&r.Backward, fields)
	l.scatter(&r.NearSide, sides)
	for lane := range Width / 2 {
		Put32(l.rays(&r.Refs)(lane), Imm(int(kernel.EndRef)))
	}
}

func (l legs) aimShear(inverse [3]Vector) {
	r := l.first
	var size [3]Vector
	for a := range size {
		size[a] = And(l.column(&l.Dir[a]), Bits64(math.MaxInt64&^shape.AxisBits))
	}
	alongZ := AtMost64(Max64(size[0], size[1]), size[2])
	alongX := AndNot(alongZ, Below64(size[1], size[0]))
	view := func(axis int, of func(a int) Operand) Vector {
		switch axis {
		case 0:
			return Blend64(alongX, of(1), of(0))
		case 1:
			return Blend64(alongZ, of(1), of(2))
		}
		return Blend64(alongZ, of(2), Blend64(alongX, of(0), of(1)))
	}
	from := func(a int) Operand { return l.column(&l.From[a]) }
	dir := func(a int) Operand { return l.column(&l.Dir[a]) }
	perUnit := view(2, func(a int) Operand { return inverse[a] })
	ScatterPairs64(l.rays(&r.From[0]), view(0, from), view(1, from))
	ScatterPairs64(l.rays(&r.From[2]), view(2, from), Mul64(view(0, dir), perUnit))
	ScatterPairs64(l.rays(&r.Slope[1]), Mul64(view(1, dir), perUnit), perUnit)

	var fields [4]Vector
	for axis := range 3 {
		fields[axis] = Nearest64(view(axis, func(a int) Operand { return Float64(float64(a * 3 * kernel.PacketSize)) }))
	}
	layers := LoadHalf(l.input(&l.In.Layers.Rows, &l.In.Layers.Mask, 4))
	fields[3] = Or(layers, EqualI(layers, Integer(0)))
	l.scatter(&r.Axis, fields)
}

func endLegs() {
	eachHalf("end", func(l legs) {
		f := &l.Frame
		write := func(column any, v Vector) { Store(At(Get64(l.at(column))).Idx(l.row, 8), v) }
		distance := Gather64(l.rays(&l.first.Best))
		distance = Blend64(Equal64(distance, Float64(math.Inf(1))), l.column(&l.Leave), distance)
		write(&l.Out.Distance, Div64(distance, l.constant(&f.Metric)))
		var world [3]Vector
		for a, axis := range []*boundary.Axis{&f.Box.X, &f.Box.Y, &f.Box.Z} {
			at := Add64(Mul64(distance, l.column(&l.Dir[a])), l.column(&l.From[a]))
			half, low, high := l.constant(&f.Half[a]), l.constant(&axis.Min), l.constant(&axis.Max)
			share := Add64(Div64(Mul64(at, Float64(0.5)), half), Float64(0.5))
			world[a] = Blend64(AtMost64(at, Sub64(Float64(frame.Fine), half)), low, Add64(low, Mul64(Sub64(high, low), share)))
			world[a] = Blend64(AtMost64(Sub64(half, Float64(frame.Fine)), at), high, world[a])
		}
		x, y := Sub64(world[0], l.constant(&f.Low[0])), Sub64(world[1], l.constant(&f.Low[1]))
		world[2] = Add64(world[2], Dot64(l.constant(&f.Box.SlopeX), x, l.constant(&f.Box.SlopeY), y))
		for a := range world {
			write(&l.Out.At[a], world[a])
		}
	})
}
