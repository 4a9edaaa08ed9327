package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// An estimate is kernel.Estimate in lanes of float64.
type estimate struct{ value, bound Vector }

// A verdict is two masks. A lane in neither is in doubt.
type verdict struct{ passes, fails Vector }

func newEstimate(value, magnitude Vector) estimate {
	return estimate{value, Add64(Mul64(magnitude, Float64(kernel.CullEpsilon)), Float64(kernel.CullFloor))}
}

func (e estimate) verdict() verdict {
	return verdict{Below64(e.bound, e.value), Below64(e.value, Xor(e.bound, Bits64(1<<63)))}
}

func (v verdict) and(w verdict) verdict {
	return verdict{And(v.passes, w.passes), Or(v.fails, w.fails)}
}

func estimateCross(ux, uy, vx, vy Vector) estimate { return newEstimate(crossTerms(ux, uy, vx, vy)) }

func crossTerms(ux, uy, vx, vy Vector) (value, magnitude Vector) {
	left, right := Mul64(ux, vy), Mul64(uy, vx)
	return Sub64(left, right), Add64(Abs64(left), Abs64(right))
}

func estimateReach(radius, x, y Vector) estimate {
	reach, length := Mul64(radius, radius), Add64(Mul64(x, x), Mul64(y, y))
	return newEstimate(Sub64(reach, length), Add64(reach, length))
}

func estimateVolume(u, v, w [3]Vector) estimate {
	var value, magnitude Vector
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		term, size := crossTerms(u[j], u[k], v[j], v[k])
		term, size = Mul64(term, w[i]), Mul64(Add64(size, Float64(kernel.CullFloor)), Abs64(w[i]))
		if i > 0 {
			term, size = Add64(value, term), Add64(magnitude, size)
		}
		value, magnitude = term, size
	}
	return newEstimate(value, magnitude)
}

// signsOfHalves returns a bit for each lane of two masks of float64.
func signsOfHalves(first, second Vector) Scalar {
	low, high := MoveMask64(first), MoveMask64(second)
	ShiftUp(high, Width/2)
	OrWith(low, high)
	return low
}
