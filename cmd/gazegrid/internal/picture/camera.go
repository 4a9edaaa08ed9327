package picture

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// Camera looks at the middle of a mesh, with Z up the page, or Y if it looks straight up or down.
type Camera struct {
	at, right, up, ahead soa.Vec
	parallel             bool
}

// PointCamera stands at a point, and takes in at most 60 degrees to each side.
func PointCamera(at soa.Vec, mesh *soa.Triangles) Camera {
	return newCamera(at, minus(middle(mesh), at))
}

// ParallelCamera looks along a direction, and takes in everything.
func ParallelCamera(along soa.Vec, mesh *soa.Triangles) Camera {
	c := newCamera(middle(mesh), along)
	c.parallel = true
	return c
}

func newCamera(at, ahead soa.Vec) Camera {
	c := Camera{at: at, ahead: unitOr(ahead, soa.Vec{Y: 1})}
	c.right = unitOr(cross(c.ahead, soa.Vec{Z: 1}), soa.Vec{X: -c.ahead.Z})
	c.up = cross(c.right, c.ahead)
	return c
}

func middle(mesh *soa.Triangles) soa.Vec {
	between := func(a, b, c []float64) float64 {
		return min(slices.Min(a), slices.Min(b), slices.Min(c))/2 + max(slices.Max(a), slices.Max(b), slices.Max(c))/2
	}
	a, b, c := mesh.A, mesh.B, mesh.C
	return soa.Vec{X: between(a.X, b.X, c.X), Y: between(a.Y, b.Y, c.Y), Z: between(a.Z, b.Z, c.Z)}
}

// project returns what is in view of an edge or a convex polygon, with X to the right and Y up.
// Z is the depth.
func (c Camera) project(corners ...soa.Vec) []soa.Vec {
	seen := make([]soa.Vec, len(corners))
	for i, corner := range corners {
		offset := minus(corner, c.at)
		seen[i] = soa.Vec{X: dot(offset, c.right), Y: dot(offset, c.up), Z: dot(offset, c.ahead)}
	}
	if c.parallel {
		return seen
	}
	widest := math.Sqrt(3) // the tangent of 60 degrees
	for _, inwards := range []soa.Vec{{X: 1, Z: widest}, {X: -1, Z: widest}, {Y: 1, Z: widest}, {Y: -1, Z: widest}} {
		seen = clip(seen, inwards)
	}
	seen = slices.DeleteFunc(seen, func(p soa.Vec) bool { return !(p.Z > 0) })
	for i, p := range seen {
		seen[i] = soa.Vec{X: p.X / p.Z, Y: p.Y / p.Z, Z: p.Z}
	}
	return seen
}

// clip keeps the part of a ring that is on the inner side of a plane through the origin.
func clip(ring []soa.Vec, inwards soa.Vec) []soa.Vec {
	if !slices.ContainsFunc(ring, func(p soa.Vec) bool { return dot(p, inwards) < 0 }) {
		return ring
	}
	var kept []soa.Vec
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		here, next := dot(p, inwards), dot(q, inwards)
		if here >= 0 {
			kept = append(kept, p)
		}
		if (here >= 0) != (next >= 0) {
			kept = append(kept, minus(p, times(minus(p, q), here/(here-next))))
		}
	}
	return kept
}

// brightness is from 0 to 1, under a lamp over the camera's left shoulder.
func (c Camera) brightness(p, q, r soa.Vec) float64 {
	normal := unitOr(cross(minus(q, p), minus(r, p)), c.ahead)
	sightline := minus(p, c.at)
	if c.parallel {
		sightline = c.ahead
	}
	if dot(normal, sightline) > 0 {
		normal = times(normal, -1)
	}
	return (1 - 0.36*dot(normal, c.right) + 0.48*dot(normal, c.up) - 0.8*dot(normal, c.ahead)) / 2
}

func minus(a, b soa.Vec) soa.Vec { return soa.Vec{X: a.X - b.X, Y: a.Y - b.Y, Z: a.Z - b.Z} }

func times(v soa.Vec, k float64) soa.Vec { return soa.Vec{X: k * v.X, Y: k * v.Y, Z: k * v.Z} }

func dot(a, b soa.Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

func cross(a, b soa.Vec) soa.Vec {
	return soa.Vec{X: a.Y*b.Z - a.Z*b.Y, Y: a.Z*b.X - a.X*b.Z, Z: a.X*b.Y - a.Y*b.X}
}

func unitOr(v, otherwise soa.Vec) soa.Vec {
	length := math.Hypot(v.X, math.Hypot(v.Y, v.Z))
	if length == 0 {
		return otherwise
	}
	return soa.Vec{X: v.X / length, Y: v.Y / length, Z: v.Z / length}
}
