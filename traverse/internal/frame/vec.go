package frame

import "math"

// Vec is a world point, or a metric offset or direction. Being a struct, it lives in registers.
type Vec struct{ X, Y, Z float64 }

// V returns a Vec.
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Along returns the unit vector of an axis.
func Along(axis int) Vec { return [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}[axis] }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Times returns v scaled by s.
func (v Vec) Times(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// Mul returns the product of v and w axis by axis.
func (v Vec) Mul(w Vec) Vec { return Vec{float64(v.X * w.X), float64(v.Y * w.Y), float64(v.Z * w.Z)} }

// Min returns the lesser of v and w on each axis.
func (v Vec) Min(w Vec) Vec { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max returns the greater of v and w on each axis.
func (v Vec) Max(w Vec) Vec { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

// Most returns the greatest component.
func (v Vec) Most() float64 { return max(v.X, v.Y, v.Z) }

// Least returns the least component.
func (v Vec) Least() float64 { return min(v.X, v.Y, v.Z) }

// Abs returns the magnitude of each component.
func (v Vec) Abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{float64(v.Y*w.Z) - float64(v.Z*w.Y), float64(v.Z*w.X) - float64(v.X*w.Z), float64(v.X*w.Y) - float64(v.Y*w.X)}
}

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Level returns the length of the part in x and y.
func (v Vec) Level() float64 { return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) }

// Finite reports whether v holds no NaN and no infinity.
func (v Vec) Finite() bool { return v.X*0+v.Y*0+v.Z*0 == 0 }

// A vector whose square is between these can be normalised in one step.
const (
	LeastSquare = 1e-200
	MostSquare  = 1e200
)

// Unit returns v at length 1, however long or short it is. It fails if v is zero or not finite.
func (v Vec) Unit() (Vec, bool) {
	if square := v.Dot(v); square > LeastSquare && square < MostSquare {
		return v.Times(1 / math.Sqrt(square)), true
	}
	longest := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if longest == 0 || !v.Finite() {
		return Vec{}, false
	}
	return Vec{v.X / longest, v.Y / longest, v.Z / longest}.Unit()
}

// Across returns two unit vectors at right angles to each other and to the unit vector v.
// The first is level.
func (v Vec) Across() (level, other Vec) {
	level, ok := Vec{-v.Y, v.X, 0}.Unit()
	if !ok {
		level = Vec{1, 0, 0}
	}
	return level, v.Cross(level)
}

// Single rounds v to float32.
func (v Vec) Single() [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// Double widens v to float64.
func Double(v [3]float32) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Triple has a number for each axis, for code that treats the axes alike.
type Triple [3]float64

// Triple returns the components.
func (v Vec) Triple() Triple { return Triple{v.X, v.Y, v.Z} }

// Vec returns the numbers as a vector.
func (t *Triple) Vec() Vec { return Vec{t[0], t[1], t[2]} }

// Product multiplies the three numbers.
func (t *Triple) Product() float64 { return t[0] * t[1] * t[2] }

// Set copies a vector. Copying a whole Triple that was just written would stall the processor.
func (t *Triple) Set(v Vec) { t[0], t[1], t[2] = v.X, v.Y, v.Z }
