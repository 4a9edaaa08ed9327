package soa

import "math"

// Rotation is a quaternion of any length. The zero value turns nothing.
type Rotation struct{ W, X, Y, Z float64 }

// AxisAngle returns the rotation by so many degrees about an axis of any length but zero. Seen from the
// axis's tip it is counter-clockwise, so one about Z takes +X towards +Y.
func AxisAngle(axis Vec, degrees float64) Rotation {
	half := math.Remainder(degrees, 360) / 2
	// Both from the one function, so that quarter turns are exact.
	sin, cos := math.Sin(half*(math.Pi/180)), math.Sin((90-math.Abs(half))*(math.Pi/180))
	length := math.Hypot(math.Hypot(axis.X, axis.Y), axis.Z)
	return Rotation{cos, axis.X / length * sin, axis.Y / length * sin, axis.Z / length * sin}
}

// Then returns the rotation that does r first, and next after it.
func (r Rotation) Then(next Rotation) Rotation {
	a, b := next.scaled(), r.scaled()
	return Rotation{
		W: float64(a.W*b.W) - float64(a.X*b.X) - float64(a.Y*b.Y) - float64(a.Z*b.Z),
		X: float64(a.W*b.X) + float64(a.X*b.W) + float64(a.Y*b.Z) - float64(a.Z*b.Y),
		Y: float64(a.W*b.Y) - float64(a.X*b.Z) + float64(a.Y*b.W) + float64(a.Z*b.X),
		Z: float64(a.W*b.Z) + float64(a.X*b.Y) - float64(a.Y*b.X) + float64(a.Z*b.W),
	}
}

// Axes returns where the rotation takes the unit vectors along X, Y and Z.
func (r Rotation) Axes() (x, y, z Vec) {
	ww, xx, yy, zz := float64(r.W*r.W), float64(r.X*r.X), float64(r.Y*r.Y), float64(r.Z*r.Z)
	square := (ww + xx) + (yy + zz)
	if square < 1e-100 || square > 1e100 {
		return r.scaled().Axes()
	}
	once, twice := 1/square, 2/square
	wx, wy, wz := float64(r.W*r.X), float64(r.W*r.Y), float64(r.W*r.Z)
	xy, xz, yz := float64(r.X*r.Y), float64(r.X*r.Z), float64(r.Y*r.Z)
	x = Vec{float64(((ww + xx) - (yy + zz)) * once), float64((xy + wz) * twice), float64((xz - wy) * twice)}
	y = Vec{float64((xy - wz) * twice), float64(((ww + yy) - (xx + zz)) * once), float64((yz + wx) * twice)}
	z = Vec{float64((xz + wy) * twice), float64((yz - wx) * twice), float64(((ww + zz) - (xx + yy)) * once)}
	return x, y, z
}

// scaled returns the same rotation with 1 as its largest magnitude.
func (r Rotation) scaled() Rotation {
	largest := max(math.Abs(r.W), math.Abs(r.X), math.Abs(r.Y), math.Abs(r.Z))
	if largest == 0 {
		return Rotation{W: 1}
	}
	return Rotation{r.W / largest, r.X / largest, r.Y / largest, r.Z / largest}
}
