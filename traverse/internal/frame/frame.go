// Package frame maps a walled box to the engine's coordinates, and carries gazes across its walls.
//
// Three measures are in use:
//
//   - World: the caller's.
//   - Metric: the world scaled by a power of two, so that the box's longest side is about 1000.
//     Distances, radii and unit directions are metric.
//   - Units: centred on the box, with the slope sheared away, and each side a power of two long,
//     2^29 at most. Places are in units, where stepping by a period or into a mirror is exact.
package frame

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
)

// Tolerance is the usual share of the box's longest side within which a point is on a surface or a wall.
const Tolerance = 1e-6

// Grazing bounds the stretch, in tolerances, over which a gaze may skim the surface it starts on.
const Grazing = 1000

const (
	longestBits  = 29
	shortestBits = 10
	metricBits   = 10
)

// Frame is a box with its conversions.
type Frame struct {
	Box        boundary.Box
	Walls      boundary.Table
	Tilings    [3]Tiling
	Wraps      [3]bool // as the tilings have it
	Half       Triple  // the walls stand at ±Half units
	Metric     float64 // metric lengths per world length
	Longest    float64 // the longest side, metric
	Tol        float64 // the tolerance, metric
	TieEpsilon float64 // the metric distance within which two hits are simultaneous
	Budget     int     // walls that a gaze may cross

	Low      Triple // the box's low corner in the world
	PerWorld Triple // units per world length
	Size     Triple // metric lengths per unit
	Scale    Triple // units per metric length

	// Gradients has, for each axis, the vector whose product with a metric offset is its units.
	Gradients [3]Vec
}

// New returns the frame of a valid box.
func New(box boundary.Box, wallBudget int) *Frame {
	longest := max(box.X.Length(), box.Y.Length(), box.Z.Length())
	_, exponent := math.Frexp(longest)
	f := &Frame{Box: box, Walls: box.Table(), Budget: wallBudget, Metric: math.Ldexp(1, metricBits-exponent)}
	f.Tilings = Tilings(f.Walls)
	f.Longest = longest * f.Metric
	f.Tol = Tolerance * f.Longest
	f.TieEpsilon = math.Ldexp(f.Longest, 3-longestBits)
	for a, axis := range box.Axes() {
		_, shorter := math.Frexp(axis.Length() / longest)
		period := math.Ldexp(1, max(longestBits+min(shorter, 0), shortestBits))
		f.Wraps[a] = f.Tilings[a].Wraps()
		f.Half[a] = period / 2
		f.Low[a] = axis.Min
		f.PerWorld[a] = period / axis.Length()
		f.Scale[a] = f.PerWorld[a] / f.Metric
		f.Size[a] = axis.Length() * f.Metric / period
	}
	f.Gradients = [3]Vec{{X: f.Scale[0]}, {Y: f.Scale[1]}, Vec{-box.SlopeX, -box.SlopeY, 1}.Times(f.Scale[2])}
	return f
}

// BeyondOpenWalls reports whether a world point is outside the box, and by walls that end a gaze alone.
func (f *Frame) BeyondOpenWalls(point Vec) bool {
	at, inside := f.Inside(point)
	for a, x := range at.Triple() {
		if f.Tilings[a].Mirrors && math.Abs(x) > f.Half[a] {
			return false
		}
	}
	return !inside && at.Finite()
}

// Place converts a world point to units.
func (f *Frame) Place(p Vec) Vec {
	x, y := p.X-f.Low[0], p.Y-f.Low[1]
	z := p.Z - f.Low[2] - float64(f.Box.SlopeX*x) - float64(f.Box.SlopeY*y)
	return Vec{x, y, z}.Mul(f.PerWorld.Vec()).Sub(f.Half.Vec())
}

// World converts a place in units to the nearest world point in the box.
func (f *Frame) World(at Vec) Vec {
	box := &f.Box
	x, y := between(&box.X, at.X, f.Half[0]), between(&box.Y, at.Y, f.Half[1])
	rise := float64(box.SlopeX*(x-f.Low[0])) + float64(box.SlopeY*(y-f.Low[1]))
	return Vec{x, y, between(&box.Z, at.Z, f.Half[2]) + rise}
}

func between(axis *boundary.Axis, at, half float64) float64 {
	switch {
	case at >= half-Fine:
		return axis.Max
	case at <= Fine-half:
		return axis.Min
	}
	return axis.Min + float64((axis.Max-axis.Min)*(0.5+0.5*at/half))
}

// ToUnits converts a metric offset or direction to units.
func (f *Frame) ToUnits(v Vec) Vec {
	rise := v.Z - float64(f.Box.SlopeX*v.X) - float64(f.Box.SlopeY*v.Y)
	return Vec{float64(v.X * f.Scale[0]), float64(v.Y * f.Scale[1]), float64(rise * f.Scale[2])}
}

// ToMetric converts an offset in units to a metric one.
func (f *Frame) ToMetric(v Vec) Vec {
	x, y := float64(v.X*f.Size[0]), float64(v.Y*f.Size[1])
	return Vec{x, y, float64(v.Z*f.Size[2]) + float64(f.Box.SlopeX*x) + float64(f.Box.SlopeY*y)}
}

// TolUnits returns the tolerance in units along an axis.
func (f *Frame) TolUnits(axis int) float64 { return float64(f.Tol * f.Scale[axis]) }

// Inside converts a world point to units, folds it along periodic axes, and moves it onto any wall
// that it is a tolerance beyond. It reports whether the point is then in the box.
func (f *Frame) Inside(point Vec) (at Vec, inside bool) {
	at = f.Place(point)
	at = Vec{Settle(at.X), Settle(at.Y), Settle(at.Z)}
	if math.Abs(at.X) < f.Half[0] && math.Abs(at.Y) < f.Half[1] && math.Abs(at.Z) < f.Half[2] {
		return at, true
	}
	var moved Triple
	moved.Set(at)
	inside = at.Finite()
	for a := range moved {
		switch x, half := moved[a], f.Half[a]; {
		case x >= -half && x < half:
		case f.Wraps[a]:
			moved[a] = f.Fold(a, x)
		case math.Abs(x) <= half+f.TolUnits(a):
			moved[a] = math.Copysign(half, x)
		default:
			inside = false
		}
	}
	return moved.Vec(), inside
}

// Fold returns the image of a coordinate that is in the box, the high wall excluded.
func (f *Frame) Fold(axis int, x float64) float64 {
	half := f.Half[axis]
	if x = math.Remainder(x, 2*half); x == half {
		return -half
	}
	return x
}

// Fine is the step of settled coordinates.
const Fine = 1.0 / 256

// SettleShift rounds a coordinate to that step when it is added.
const SettleShift = 0x1.8p52 * Fine

// Settle rounds a coordinate in units just enough that adding periods to it is exact.
func Settle(x float64) float64 { return x + SettleShift - SettleShift }
