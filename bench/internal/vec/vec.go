// Package vec is the vector arithmetic of the scenes, the reference and the tests. The engine does
// not use it.
package vec

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/soa"
)

// V is a point or a direction.
type V soa.Vec

// New returns the vector with the given components.
func New(x, y, z float64) V { return V{x, y, z} }

// Of returns the vector with the components x, y and z in that order.
func Of(axes [3]float64) V { return V{axes[0], axes[1], axes[2]} }

// Axes is the inverse of [Of].
func (a V) Axes() [3]float64 { return [3]float64{a.X, a.Y, a.Z} }

// Vec converts to the engine's type.
func (a V) Vec() soa.Vec { return soa.Vec(a) }

// Plus returns a + b.
func (a V) Plus(b V) V { return V{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Minus returns a - b.
func (a V) Minus(b V) V { return V{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Times returns a scaled by s.
func (a V) Times(s float64) V { return V{a.X * s, a.Y * s, a.Z * s} }

// Dot returns the inner product.
func (a V) Dot(b V) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the outer product.
func (a V) Cross(b V) V {
	return V{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Length returns the Euclidean norm, without overflow or underflow on the way.
func (a V) Length() float64 { return math.Hypot(math.Hypot(a.X, a.Y), a.Z) }

// Unit returns a at length 1.
func (a V) Unit() V {
	length := a.Length()
	return V{a.X / length, a.Y / length, a.Z / length}
}

// OnSphere draws a unit direction, all equally likely.
func OnSphere(rng *rand.Rand) V {
	for {
		u, v := 2*rng.Float64()-1, 2*rng.Float64()-1
		if s := u*u + v*v; s < 1 {
			k := 2 * math.Sqrt(1-s)
			return V{u * k, v * k, 1 - 2*s}
		}
	}
}

// InBall draws a point of the unit ball, all equally likely.
func InBall(rng *rand.Rand) V { return OnSphere(rng).Times(math.Cbrt(rng.Float64())) }
