package cull

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// vertices are the corners of a mesh, with those that differ only by rounding taken as one.
type vertices struct {
	corners []uint32  // the vertex at each corner of each face
	given   []soa.Vec // by vertex
	pointTree
}

func weld(ctx context.Context, m *Mesh) *vertices {
	faces := m.triangles.Len()
	v := &vertices{corners: make([]uint32, 3*faces)}
	known, largest := make(map[[3]uint64]uint32, min(faces/2, largestMap)), 0.0
	for i := range v.corners {
		if i%patience == 0 && ctx.Err() != nil {
			return v
		}
		at, _ := m.ends(side(4*(i/3) + i%3))
		key := [3]uint64{math.Float64bits(at.X), math.Float64bits(at.Y), math.Float64bits(at.Z)}
		vertex, found := known[key]
		if !found {
			vertex, largest = uint32(len(v.given)), max(largest, math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z))
			known[key], v.given = vertex, append(v.given, at)
		}
		v.corners[i] = vertex
	}
	_, exponent := math.Frexp(largest) // so that no square overflows
	v.points = make([]point, len(v.given))
	for i, at := range v.given {
		v.points[i] = point{math.Ldexp(at.X, -exponent), math.Ldexp(at.Y, -exponent), math.Ldexp(at.Z, -exponent)}
	}
	if v.build(ctx); len(v.points) > 0 && ctx.Err() == nil {
		v.radius = v.rounding()
		v.merge(ctx)
	}
	return v
}

// rounding returns how far apart two points may be and still be one: what float32 or six decimals lose of
// the mesh's size, and what float64 loses of its place. It stays far below the length of a usual edge, so
// that a distant face does not melt the others.
func (v *vertices) rounding() float64 {
	const samples = 1024
	var lengths []float64
	for face, faces := 0, len(v.corners)/3; face < faces; face += faces/samples + 1 {
		a, b, c := v.points[v.corners[3*face]], v.points[v.corners[3*face+1]], v.points[v.corners[3*face+2]]
		lengths = append(lengths, max(a.minus(b).length(), b.minus(c).length(), c.minus(a).length()))
	}
	slices.Sort(lengths)
	size := v.nodes[0].high.minus(v.nodes[0].low).length()
	return min(max(0x1p-20*size, 0x1p-50), 0x1p-12*lengths[len(lengths)/2])
}

// merge gives each corner the first vertex that is near it.
func (v *vertices) merge(ctx context.Context) {
	first := make([]uint32, len(v.points))
	for i := range v.points {
		if i%patience == 0 && ctx.Err() != nil {
			return
		}
		first[i] = uint32(i)
		v.around(0, &v.points[i], func(other uint32) {
			if other < uint32(i) {
				first[i] = min(first[i], first[other])
			}
		})
	}
	for i, vertex := range v.corners {
		v.corners[i] = first[vertex]
	}
}

// isFlat reports whether one of a face's vertices lies on the edge between the others.
func (v *vertices) isFlat(corners [3]uint32) bool {
	for i, vertex := range corners {
		if _, near := v.touches(&v.points[vertex], &v.points[corners[(i+1)%3]], &v.points[corners[(i+2)%3]]); near {
			return true
		}
	}
	return false
}
