package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// These are the steps of [frame.Path]. They work lane by lane, whether the lanes are axes or gazes.

// settle takes units from the low wall, and returns a place and whether that is between the walls.
func settle(units, half Vector) (at, inside Vector) {
	at = Sub64(Add64(Sub64(units, half), Float64(frame.SettleShift)), Float64(frame.SettleShift))
	return at, And(AtMost64(Sub64(Zero(), half), at), Below64(at, half))
}

// normaliser returns one over a direction's length, and whether that is accurate.
func normaliser(dir triple) (scale, usual Vector) {
	square := dir.dot(dir)
	return Div64(Float64(1), Sqrt64(square)), And(Below64(Float64(frame.LeastSquare), square), Below64(square, Float64(frame.MostSquare)))
}

func withoutTiny(dir Vector) Vector { return AndNot(AtMost64(Abs64(dir), Float64(1/frame.Huge)), dir) }

// invert takes a direction without tiny components.
func invert(dir Vector) Vector { return Min64(Div64(Float64(1), dir), Float64(frame.Huge)) }

func backwardOf(inverse Operand) Vector {
	forward := Narrow(Max64(Min64(inverse, Float64(kernel.SteepestInverse)), Float64(-kernel.SteepestInverse)))
	return Xor(forward, Integer(math.MinInt32))
}

func toWall(start, dir Operand, inverse Vector, half Operand) Vector {
	ahead := Or(And(inverse, Bits64(1<<63)), half)
	return Blend64(Equal64(dir, Float64(0)), Float64(frame.Huge), Mul64(Sub64(ahead, start), inverse))
}

func areDistances(near, reach Vector) Vector {
	zero := Zero()
	return And(AtMost64(zero, near), AtMost64(near, Float64(math.MaxFloat64)), AtMost64(zero, reach))
}

func (l legs) metricNear(near Vector) Vector { return Mul64(Abs64(near), l.constant(&l.Metric)) }

func (l legs) metricReach(reach Vector) Vector {
	return Blend64(Equal64(reach, Float64(0)), Float64(math.Inf(1)), Mul64(reach, l.constant(&l.Metric)))
}

func (l legs) instant(distance Vector) Vector {
	return Add64(distance, Mul64(l.constant(&l.TieEpsilon), Float64(frame.CornerTies)), Mul64(distance, Float64(frame.CornerShare)))
}

// between converts units to the world, but for the slope. Of picks the lanes of a quad that it needs.
func (l legs) between(at Vector, of func(*kernel.Quad) Operand) Vector {
	half, low := Load(of(&l.Half)), Load(of(&l.Low))
	world := Add64(low, Mul64(Add64(Mul64(at, of(&l.PerPeriod)), Float64(0.5)), of(&l.Length)))
	world = Blend64(AtMost64(at, Sub64(Float64(frame.Fine), half)), low, world)
	return Blend64(AtMost64(Sub64(half, Float64(frame.Fine)), at), of(&l.High), world)
}
