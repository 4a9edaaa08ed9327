package cull

import (
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Frustum is a field of view in 3D: what is inside six planes, or on them. The zero Frustum is invalid.
//
// Its tests never drop what is in view, but they are not exact. They keep whatever is not wholly outside
// one plane, so also some things that lie just off an edge or a corner, and those within rounding of a plane.
type Frustum struct {
	planes kernel.Planes
	valid  bool
}

// Camera is a perspective view. Its frustum is the same with left-handed axes as with right-handed ones.
type Camera struct {
	At, Ahead soa.Vec
	Up        soa.Vec // need not be at right angles to Ahead, but must not lie along it; zero is +Z

	Angle     float64 // the full opening from bottom to top in degrees, above 0 and below 180
	Aspect    float64 // the picture's width over its height; zero is 1
	Near, Far float64 // along Ahead; a Far of zero or +Inf is no limit
}

// Frustum returns what the camera sees.
func (c Camera) Frustum() (Frustum, error) {
	if c.Up == (soa.Vec{}) {
		c.Up.Z = 1
	}
	if c.Aspect == 0 {
		c.Aspect = 1
	}
	if c.Far == 0 {
		c.Far = math.Inf(1)
	}
	ahead, _ := frame.Vec(c.Ahead).Unit()
	up, _ := frame.Vec(c.Up).Unit()
	right, ok := ahead.Cross(up).Unit()
	switch {
	case !finiteVec(c.At):
		return Frustum{}, fmt.Errorf("the camera is at %v", c.At)
	case !ok || ahead.Cross(up).Len() < 1e-9:
		return Frustum{}, fmt.Errorf("the camera looks along %v with %v up; those must be two different directions", c.Ahead, c.Up)
	case !(c.Angle > 0 && c.Angle < 180):
		return Frustum{}, fmt.Errorf("the angle %v is not above 0 and below 180 degrees", c.Angle)
	case !(c.Aspect > 0) || !finite(c.Aspect):
		return Frustum{}, fmt.Errorf("the aspect %v is not positive and finite", c.Aspect)
	case !(c.Near >= 0 && c.Near < c.Far):
		return Frustum{}, fmt.Errorf("the camera sees from %v to %v; that must not be negative, and must rise", c.Near, c.Far)
	}
	sin, cos := math.Sincos(c.Angle * math.Pi / 360)
	up, _ = right.Cross(ahead).Unit()
	right = ahead.Cross(up)
	var planes [6]plane
	for i, normal := range [...]frame.Vec{
		ahead, ahead.Times(-1),
		ahead.Times(sin).Add(up.Times(cos)), ahead.Times(sin).Sub(up.Times(cos)),
		ahead.Times(sin * c.Aspect).Add(right.Times(cos)), ahead.Times(sin * c.Aspect).Sub(right.Times(cos)),
	} {
		planes[i] = plane{normal, -normal.Dot(frame.Vec(c.At)) + float64(kernel.FrustumEpsilon*frame.Vec(c.At).Abs().Most()*normal.Abs().Most())}
	}
	planes[0].offset -= c.Near
	planes[1].offset = min(planes[1].offset+c.Far, math.MaxFloat64/2)
	return frustumOf(planes)
}

// ClipDepth is the range of z over w that a projection keeps.
type ClipDepth uint8

// The conventions. Either may be reversed, or have its far plane at infinity.
const (
	MinusOneToOne ClipDepth = iota + 1 // as in OpenGL
	ZeroToOne                          // as in Direct3D, Metal, Vulkan and WebGPU
)

// FrustumOf returns what a product of projection and view keeps: the points whose x and y in clip space are
// from -w to w, and whose z is as the depth says.
//
// The first four numbers of the matrix are what a point's X adds to x, y, z and w. Then come those of Y and
// of Z, and the constants. So OpenGL, glTF and mathgl store their matrices, column by column, and so does
// Direct3D, whose vectors are rows, row by row.
func FrustumOf(m [16]float64, depth ClipDepth) (Frustum, error) {
	if depth != MinusOneToOne && depth != ZeroToOne {
		return Frustum{}, errors.New("the depth must be MinusOneToOne or ZeroToOne")
	}
	var planes [6]plane
	for i := range planes {
		axis, sign, w := i/2, float64(1-i%2*2), 1.0
		if i == 4 && depth == ZeroToOne {
			w = 0
		}
		term := func(column int) float64 { return float64(w*m[4*column+3]) + float64(sign*m[4*column+axis]) }
		planes[i] = plane{frame.V(term(0), term(1), term(2)), term(3)}
	}
	return frustumOf(planes)
}

// A plane has the points inside for which normal·p + offset is not negative.
type plane struct {
	normal frame.Vec
	offset float64
}

func frustumOf(planes [6]plane) (f Frustum, err error) {
	for i, p := range planes {
		normal, ok := p.normal.Unit()
		offset := p.offset / p.normal.Dot(normal)
		switch {
		case p.normal == frame.Vec{} && p.offset > 0 && i >= 4: // at infinity
			offset = math.MaxFloat64 / 2
		case !ok || !finite(offset):
			return Frustum{}, errors.New("the frustum has a plane that is not finite, or has no direction")
		}
		own := &f.planes[i]
		own.Normal, own.Size = normal.Triple(), normal.Abs().Triple()
		own.Offset = offset + float64(kernel.FrustumEpsilon*math.Abs(offset))
	}
	f.valid = true
	return f, nil
}

// KeepsSphere reports whether a sphere may be in view.
func (f *Frustum) KeepsSphere(centre soa.Vec, radius float64) bool {
	return f.valid && validSphere(centre, radius) && !f.planes.EstimateSphere(centre.X, centre.Y, centre.Z, radius).Negative()
}

// KeepsBox reports whether a box along the axes may be in view. Its low corner is nowhere above its high one.
func (f *Frustum) KeepsBox(low, high soa.Vec) bool {
	return f.valid && validBox(low, high) && !f.planes.EstimateBox(frame.Vec(low).Triple(), frame.Vec(high).Triple()).Negative()
}

// SelectSpheres appends the rows of the spheres that the frustum keeps.
func (f *Frustum) SelectSpheres(rows []int32, centres soa.Vecs, radii []float64) ([]int32, error) {
	passes := func(row int) (bool, error) {
		if !validSphere(centres.At(row), radii[row]) {
			return false, fmt.Errorf("row %d: the sphere at %v, of radius %v, is not finite or has a negative radius", row, centres.At(row), radii[row])
		}
		return f.KeepsSphere(centres.At(row), radii[row]), nil
	}
	return f.selectRows(rows, kernel.CullSpheres, passes, centres.X, centres.Y, centres.Z, radii)
}

// SelectBoxes appends the rows of the boxes that the frustum keeps.
func (f *Frustum) SelectBoxes(rows []int32, low, high soa.Vecs) ([]int32, error) {
	passes := func(row int) (bool, error) {
		if !validBox(low.At(row), high.At(row)) {
			return false, fmt.Errorf("row %d: the box from %v to %v is not finite, or is inside out", row, low.At(row), high.At(row))
		}
		return f.KeepsBox(low.At(row), high.At(row)), nil
	}
	return f.selectRows(rows, kernel.CullBoxes, passes, low.X, low.Y, low.Z, high.X, high.Y, high.Z)
}

func (f *Frustum) selectRows(rows []int32, test kernel.CullTest, passes exactTest, columns ...[]float64) ([]int32, error) {
	if !f.valid {
		return rows, errors.New("the frustum is the zero value; make it from a Camera or by FrustumOf")
	}
	culler := kernel.Culler{Test: test, Planes: f.planes}
	return selectRows(rows, &culler, passes, columns...)
}

func validSphere(centre soa.Vec, radius float64) bool {
	return finiteVec(centre) && finite(radius) && radius >= 0
}

func validBox(low, high soa.Vec) bool {
	return finiteVec(low) && finiteVec(high) && low.X <= high.X && low.Y <= high.Y && low.Z <= high.Z
}
