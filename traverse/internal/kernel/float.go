package kernel

import "math"

const signBit = 1 << 31

func abs(x float32) float32   { return math.Float32frombits(math.Float32bits(x) &^ signBit) }
func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
func ceil(x float32) float32  { return float32(math.Ceil(float64(x))) }
func sqrt(x float32) float32  { return float32(math.Sqrt(float64(x))) }

// nearest rounds to the nearest integer, and halves to the even one.
func nearest(x float32) int32 { return int32(math.RoundToEven(float64(x))) }

// signed returns x, negated if like is negative.
func signed(x, like float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(like)&signBit)
}

// dot returns a*x + b*y + c*z, summed from the left.
func dot(a, x, b, y, c, z float32) float32 { return float32(a*x) + float32(b*y) + float32(c*z) }

// lesser and greater return b when the two are equal or unordered, as the vector instructions do.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// halved returns 1 halved up to 126 times.
func halved(times int32) float32 { return math.Float32frombits(uint32(127-times) << 23) }
