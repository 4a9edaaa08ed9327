package frame

import "math"

// Vec is a point or a direction that can be indexed by axis.
type Vec [3]float64

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

// Times returns v scaled by s.
func (v Vec) Times(s float64) Vec {
	return Vec{float64(v[0] * s), float64(v[1] * s), float64(v[2] * s)}
}

// Mul returns the product of v and w axis by axis.
func (v Vec) Mul(w Vec) Vec {
	return Vec{float64(v[0] * w[0]), float64(v[1] * w[1]), float64(v[2] * w[2])}
}

// Abs returns the magnitude of each component.
func (v Vec) Abs() Vec { return Vec{math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 {
	return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2])
}

// Cross returns the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		float64(v[1]*w[2]) - float64(v[2]*w[1]),
		float64(v[2]*w[0]) - float64(v[0]*w[2]),
		float64(v[0]*w[1]) - float64(v[1]*w[0]),
	}
}

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Finite reports whether v holds no NaN and no infinity.
func (v Vec) Finite() bool { return v[0]*0+v[1]*0+v[2]*0 == 0 }

// Unit returns v at length 1, however long or short it is. It fails if v is zero or not finite.
func (v Vec) Unit() (Vec, bool) {
	if square := v.Dot(v); square > 1e-200 && square < 1e200 {
		return v.Times(1 / math.Sqrt(square)), true
	}
	longest := max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]))
	if longest == 0 || !v.Finite() {
		return Vec{}, false
	}
	return Vec{v[0] / longest, v[1] / longest, v[2] / longest}.Unit()
}

// Across returns two unit vectors at right angles to each other and to the unit vector v.
// The first is level.
func (v Vec) Across() (level, other Vec) {
	level, ok := Vec{-v[1], v[0], 0}.Unit()
	if !ok {
		level = Vec{1, 0, 0}
	}
	return level, v.Cross(level)
}

// Single rounds v to float32.
func (v Vec) Single() [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// Double widens v to float64.
func Double(v [3]float32) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }
