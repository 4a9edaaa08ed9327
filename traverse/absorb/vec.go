package absorb

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
)

var east, north, up = soa.Vec{X: 1}, soa.Vec{Y: 1}, soa.Vec{Z: 1}

// along returns p + t*d.
func along(p soa.Vec, t float64, d soa.Vec) soa.Vec {
	return soa.Vec{X: p.X + t*d.X, Y: p.Y + t*d.Y, Z: p.Z + t*d.Z}
}

func times(t float64, d soa.Vec) soa.Vec { return along(soa.Vec{}, t, d) }
func minus(a, b soa.Vec) soa.Vec         { return along(a, -1, b) }
func dot(a, b soa.Vec) float64           { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func length(d soa.Vec) float64           { return math.Hypot(math.Hypot(d.X, d.Y), d.Z) }

func cross(a, b soa.Vec) soa.Vec {
	return soa.Vec{X: a.Y*b.Z - a.Z*b.Y, Y: a.Z*b.X - a.X*b.Z, Z: a.X*b.Y - a.Y*b.X}
}

// unit leaves a zero vector as it is.
func unit(d soa.Vec) soa.Vec {
	l := length(d)
	if l == 0 {
		return d
	}
	return soa.Vec{X: d.X / l, Y: d.Y / l, Z: d.Z / l}
}

// across returns two unit vectors at right angles to a unit axis and to each other.
func across(axis soa.Vec) (u, v soa.Vec) {
	other := east
	if math.Abs(axis.X) > 0.5 {
		other = north
	}
	u = unit(cross(axis, other))
	return u, cross(axis, u)
}
