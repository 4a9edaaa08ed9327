package kernel

import "math"

// Exp returns e to a power that is not positive, to about 1e-15. Unlike math.Exp, it gives the same
// bits on every processor.
func Exp(x float64) float64 {
	const ln2High, ln2Low = 0x1.62e42fee00000p-1, 0x1.a39ef35793c76p-33
	if x < -700 {
		return 0
	}
	twos := math.RoundToEven(x * math.Log2E)
	rest, sum := x-float64(twos*ln2High)-float64(twos*ln2Low), 0.0
	for _, term := range series {
		sum = float64(sum*rest) + term
	}
	return sum * math.Float64frombits(uint64(1023+int(twos))<<52)
}

var series = [...]float64{
	1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1,
}
