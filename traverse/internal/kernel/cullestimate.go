package kernel

import "math"

const (
	// CullEpsilon is 16 units of rounding. No term of these estimates passes through more than 11
	// roundings, so none is out by more than 11 units of the summed magnitudes of its terms.
	CullEpsilon = 0x1p-49

	// CullFloor covers what underflow loses. It is far larger than need be, so that bounds stay clear
	// of subnormal numbers, on which some processors are slow.
	CullFloor = 0x1p-500
)

// Estimate is a rounded value and a bound on its error. Overflow, or an input that is not finite,
// leaves it neither Positive nor Negative. Each input may itself be a rounded sum or difference.
type Estimate struct{ value, bound float64 }

// Positive reports whether the true value is surely above zero.
func (e Estimate) Positive() bool { return e.value > e.bound }

// Negative reports whether the true value is surely below zero.
func (e Estimate) Negative() bool { return e.value < -e.bound }

func estimate(value, magnitude float64) Estimate {
	return Estimate{value, float64(magnitude*CullEpsilon) + CullFloor}
}

// EstimateCross estimates the cross product of u and v.
func EstimateCross(ux, uy, vx, vy float64) Estimate {
	left, right := float64(ux*vy), float64(uy*vx)
	return estimate(left-right, math.Abs(left)+math.Abs(right))
}

// EstimateReach estimates the square of a radius less the squared length of (x, y).
func EstimateReach(radius, x, y float64) Estimate {
	reach, length := float64(radius*radius), float64(x*x)+float64(y*y)
	return estimate(reach-length, reach+length)
}

// EstimateVolume estimates the triple product of u, v and w.
func EstimateVolume(ux, uy, uz, vx, vy, vz, wx, wy, wz float64) Estimate {
	x, xSize := cofactor(uy, uz, vy, vz, wx)
	y, ySize := cofactor(uz, ux, vz, vx, wy)
	z, zSize := cofactor(ux, uy, vx, vy, wz)
	return estimate(x+y+z, xSize+ySize+zSize)
}

// cofactor adds the floor before it scales by w, since w also scales what underflow lost.
func cofactor(ux, uy, vx, vy, w float64) (value, magnitude float64) {
	left, right := float64(ux*vy), float64(uy*vx)
	return float64((left - right) * w), float64((math.Abs(left) + math.Abs(right) + CullFloor) * math.Abs(w))
}

// EstimateSecant estimates radius²|u|² - (u × v)². It is positive when the line along u passes
// within the radius of v.
func EstimateSecant(radius, ux, uy, vx, vy float64) Estimate {
	left, right := float64(ux*vy), float64(uy*vx)
	cross, size := left-right, math.Abs(left)+math.Abs(right)
	square, length := float64(radius*radius), float64(ux*ux)+float64(uy*uy)
	magnitude := float64((square+CullFloor)*(length+CullFloor)) + float64(size*size)
	return estimate(float64(square*length)-float64(cross*cross), magnitude)
}
