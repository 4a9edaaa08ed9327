// Package shape holds the exact test of a line against each kind of object, and nothing that
// knows of voxels or of other objects.
package shape

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Triangle is three corners in whole units, inside the box.
type Triangle = [3][3]int32

// Shear views the world along a line, so that the line becomes the origin of a plane.
// See Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", JCGT 2013.
type Shear struct {
	Axes    [3]uint8 // x, y and z of the view; z is the one that the line runs most along
	From    frame.Triple
	Slope   [2]float64 // of x and y against z
	Inverse float64    // distance per unit of z
	lean    [2]float64
}

// AxisBits are the low bits of a direction's component that Aim overwrites to name its axis.
const AxisBits = 3

// AcrossAxis returns the x and the y of a view along an axis.
func AcrossAxis(z uint64) (x, y uint64) { return 0b00_00_01 >> (2 * z) & 3, 0b01_10_10 >> (2 * z) & 3 }

// Aim points the view along a line.
func (s *Shear) Aim(l *frame.Line) {
	const magnitude = math.MaxInt64 &^ AxisBits
	z := max(math.Float64bits(l.Dir[0])&magnitude, math.Float64bits(l.Dir[1])&magnitude|1, math.Float64bits(l.Dir[2])&magnitude|2) & AxisBits
	x, y := AcrossAxis(z)
	s.Axes[0], s.Axes[1], s.Axes[2] = uint8(x), uint8(y), uint8(z)
	s.From.Set(frame.V(l.From[x], l.From[y], l.From[z]))
	s.Inverse = l.Inverse[z]
	s.Slope[0], s.Slope[1] = l.Dir[x]*s.Inverse, l.Dir[y]*s.Inverse
	s.lean[0], s.lean[1] = l.Lean[x], l.Lean[y]
}

func (s *Shear) view(corner *[3]int32) (x, y, z float64) {
	z = float64(corner[s.Axes[2]]) - s.From[2]
	x = float64(corner[s.Axes[0]]) - s.From[0] - float64(s.Slope[0]*z)
	y = float64(corner[s.Axes[1]]) - s.From[1] - float64(s.Slope[1]*z)
	return x, y, z
}

// Intersect returns the distance, perhaps negative, at which the line crosses a triangle. Of the
// triangles that share an edge or a corner, it crosses those that it would after leaning aside.
func (s *Shear) Intersect(t *Triangle) (distance float64, ok bool) {
	ax, ay, az := s.view(&t[0])
	bx, by, bz := s.view(&t[1])
	cx, cy, cz := s.view(&t[2])
	u := float64(bx*cy) - float64(by*cx)
	v := float64(cx*ay) - float64(cy*ax)
	w := float64(ax*by) - float64(ay*bx)
	// Rounding keeps order, so a difference that is not zero has the true sign.
	su, sv, sw := u, v, w
	if u*v*w == 0 {
		su, sv, sw = s.side(bx, by, cx, cy), s.side(cx, cy, ax, ay), s.side(ax, ay, bx, by)
		if su == 0 || sv == 0 || sw == 0 {
			return 0, false
		}
		if u == 0 && v == 0 && w == 0 {
			u, v, w = 1, 1, 1
		}
	}
	if first := math.Float64bits(su); int64((first^math.Float64bits(sv))|(first^math.Float64bits(sw))) < 0 {
		return 0, false
	}
	return (float64(u*az) + float64(v*bz) + float64(w*cz)) / (u + v + w) * s.Inverse, true
}

// side has the exact sign of the winding of the leaning line with an edge. It is zero only if the
// edge is seen as a point.
func (s *Shear) side(ax, ay, bx, by float64) float64 {
	left, right := float64(ax*by), float64(ay*bx)
	if left != right {
		return left - right
	}
	if rest := math.FMA(ax, by, -left) - math.FMA(ay, bx, -right); rest != 0 {
		return rest
	}
	if ay != by {
		return s.lean[0] * (ay - by)
	}
	return s.lean[1] * (bx - ax)
}

// Corners returns a triangle's corners as vectors.
func Corners(t *Triangle) (corners [3]frame.Vec) {
	for i, c := range t {
		corners[i] = frame.V(float64(c[0]), float64(c[1]), float64(c[2]))
	}
	return corners
}

// Normal returns a triangle's metric unit normal, or zero if it has no area.
func Normal(f *frame.Frame, t *Triangle) frame.Vec {
	c := Corners(t)
	normal, _ := f.ToMetric(c[1].Sub(c[0])).Cross(f.ToMetric(c[2].Sub(c[0]))).Unit()
	return normal
}
