package cull

import (
	"context"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
)

// Mesh is a set of triangles that knows which of them share each edge. It never changes, and serves
// any number of eyes and goroutines. To outline a mesh that moves rigidly, move the eye the other way.
type Mesh struct {
	triangles soa.Triangles
	hinges    []hinge  // the edges of one face or two
	fans      [][]side // the edges of more
}

// A side is one face's share of an edge: 4*row + the corner that it starts from.
type side uint32

const mostFaces = 1 << 29

func (s side) row() int    { return int(s / 4) }
func (s side) corner() int { return int(s % 4) }

// A hinge is the two sides of an edge. At an open border, the second is [Mesh.nowhere].
type hinge [2]side

// nowhere is a side of a face one beyond the last, which is never a front face.
func (m *Mesh) nowhere() side { return side(4 * m.triangles.Len()) }

// NewMesh copies the corners of up to 2²⁹ triangles, and joins them. Corners at exactly the same
// position are one vertex. A triangle with two corners at one vertex has no edges, so it neither
// adds to an outline nor closes a border. The mesh may be open, in pieces, or have more than two
// faces on an edge.
//
// An error names a row that is not finite or is missing from a column, or is that of the context.
func NewMesh(ctx context.Context, triangles *soa.Triangles) (*Mesh, error) {
	if triangles == nil {
		return nil, errNilTriangles
	}
	columns := cornerColumns(&triangles.A, &triangles.B, &triangles.C)
	if err := checkLengths(columns[:]); err != nil {
		return nil, err
	}
	faces := triangles.Len()
	if faces > mostFaces {
		return nil, fmt.Errorf("%d triangles are more than the %d that a mesh can hold", faces, mostFaces)
	}
	room := min(faces, 1<<20) // making a larger map at once would keep the context waiting
	j := joiner{
		Mesh:     &Mesh{triangles: soa.Triangles{A: newVecs(faces), B: newVecs(faces), C: newVecs(faces)}},
		vertices: make(map[[3]uint64]uint32, room/2),
		edges:    make(map[[2]uint32]int, room*3/2),
		fanOf:    map[int]int{},
	}
	for row := range faces {
		if row%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := checkCorners(triangles, row); err != nil {
			return nil, err
		}
		j.addFace(row, triangles.A.At(row), triangles.B.At(row), triangles.C.At(row))
	}
	return j.Mesh, nil
}

func newVecs(rows int) soa.Vecs {
	return soa.Vecs{X: make([]float64, rows), Y: make([]float64, rows), Z: make([]float64, rows)}
}

// A joiner is a mesh being built.
type joiner struct {
	*Mesh
	vertices map[[3]uint64]uint32 // by the bits of their position
	edges    map[[2]uint32]int    // hinges by their vertices, the lower first
	fanOf    map[int]int          // for the hinges that have become fans
}

func (j *joiner) addFace(row int, a, b, c soa.Vec) {
	j.triangles.A.Set(row, a)
	j.triangles.B.Set(row, b)
	j.triangles.C.Set(row, c)
	if a == b || b == c || c == a {
		return
	}
	vertices := [3]uint32{j.vertex(a), j.vertex(b), j.vertex(c)}
	for corner, from := range vertices {
		j.addSide(side(4*row+corner), from, vertices[(corner+1)%3])
	}
}

func (j *joiner) vertex(at soa.Vec) uint32 {
	// Adding zero turns -0 into 0.
	key := [3]uint64{math.Float64bits(at.X + 0), math.Float64bits(at.Y + 0), math.Float64bits(at.Z + 0)}
	vertex, known := j.vertices[key]
	if !known {
		vertex = uint32(len(j.vertices))
		j.vertices[key] = vertex
	}
	return vertex
}

func (j *joiner) addSide(s side, from, to uint32) {
	key := [2]uint32{min(from, to), max(from, to)}
	edge, known := j.edges[key]
	if !known {
		j.edges[key] = len(j.hinges)
		j.hinges = append(j.hinges, hinge{s, j.nowhere()})
		return
	}
	switch h := &j.hinges[edge]; j.nowhere() {
	case h[0]:
		fan := &j.fans[j.fanOf[edge]]
		*fan = append(*fan, s)
	case h[1]:
		h[1] = s
	default:
		j.fanOf[edge] = len(j.fans)
		j.fans = append(j.fans, []side{h[0], h[1], s})
		*h = hinge{j.nowhere(), j.nowhere()}
	}
}
