package main

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// An estimate is kernel.Estimate in lanes of float64.
type estimate struct{ value, bound vector }

// A verdict is two masks. A lane in neither is in doubt.
type verdict struct{ passes, fails vector }

func newEstimate(value, magnitude vector) estimate {
	return estimate{value, add64(mul64(magnitude, constant64(kernel.CullSlack)), constant64(kernel.CullFloor))}
}

func (e estimate) verdict() verdict {
	return verdict{exceeds64(e.value, e.bound), exceeds64(xor(e.bound, pattern64(1<<63)), e.value)}
}

func (v verdict) and(w verdict) verdict {
	return verdict{and(v.passes, w.passes), or(v.fails, w.fails)}
}

func estimateCross(ux, uy, vx, vy vector) estimate { return newEstimate(crossTerms(ux, uy, vx, vy)) }

func crossTerms(ux, uy, vx, vy vector) (value, magnitude vector) {
	left, right := mul64(ux, vy), mul64(uy, vx)
	return sub64(left, right), add64(unsigned64(left), unsigned64(right))
}

func estimateReach(radius, x, y vector) estimate {
	reach, length := mul64(radius, radius), add64(mul64(x, x), mul64(y, y))
	return newEstimate(sub64(reach, length), add64(reach, length))
}

func estimateVolume(u, v, w [3]vector) estimate {
	var value, magnitude vector
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		term, size := crossTerms(u[j], u[k], v[j], v[k])
		term, size = mul64(term, w[i]), mul64(add64(size, constant64(kernel.CullFloor)), unsigned64(w[i]))
		if i > 0 {
			term, size = add64(value, term), add64(magnitude, size)
		}
		value, magnitude = term, size
	}
	return newEstimate(value, magnitude)
}

// exceeds64 is false where either lane is NaN.
var exceeds64 = fixed(func(b, a, r op) { asm.VCMPPD(imm8(0x1e), b, a, r) })

func unsigned64(v vector) vector { return and(v, pattern64(math.MaxInt64)) }

func constant64(x float64) mem { return pattern64(math.Float64bits(x)) }

func pattern64(bits uint64) mem {
	return table(fmt.Sprintf("all%016x", bits), width, func(i int) uint32 { return uint32(bits >> (i % 2 * 32)) })
}

// signsOfHalves returns a bit for each lane of two masks of float64.
func signsOfHalves(first, second vector) scalar {
	low, high := asm.GP64(), asm.GP64()
	asm.VMOVMSKPD(first, low.As32())
	asm.VMOVMSKPD(second, high.As32())
	asm.SHLQ(imm8(width/2), high)
	asm.ORQ(high, low)
	return low
}
