package cull

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
)

// Mesh is a set of triangles that knows which of them share each edge. It never changes, and serves
// any number of eyes and goroutines. To outline a mesh that moves rigidly, move the eye the other way.
type Mesh struct {
	triangles soa.Triangles
	hinges    []hinge  // the edges of one face or two
	fans      [][]side // the edges of more
	seams     []seam   // the pieces of edges that have T-junctions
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

// NewMesh copies the corners of up to 2²⁹ triangles, and joins them. Corners that differ only by rounding
// are one vertex, and open borders that lie along each other are shared, also at a T-junction. A triangle
// with its corners on a line has no edges, so it neither adds to an outline nor closes a border. The mesh
// may be open, in pieces, or have more than two faces on an edge.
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
	m := &Mesh{triangles: soa.Triangles{A: newVecs(faces), B: newVecs(faces), C: newVecs(faces)}}
	for row := range faces {
		if row%patience == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := checkCorners(triangles, row); err != nil {
			return nil, err
		}
		m.triangles.A.Set(row, triangles.A.At(row))
		m.triangles.B.Set(row, triangles.B.At(row))
		m.triangles.C.Set(row, triangles.C.At(row))
	}
	welded := weld(ctx, m)
	j := joiner{Mesh: m, edges: make(map[[2]uint32]int, min(faces*3/2, largestMap)), fanOf: map[int]int{}}
	for row := 0; row < faces && (row%patience != 0 || ctx.Err() == nil); row++ {
		if corners := [3]uint32(welded.corners[3*row:]); !welded.isFlat(corners) {
			for corner, from := range corners {
				j.addSide(side(4*row+corner), from, corners[(corner+1)%3])
			}
		}
	}
	if m.joinSeams(ctx, welded); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return m, nil
}

const (
	patience   = 4096    // steps between looks at the context
	largestMap = 1 << 20 // making a larger one at once would keep the context waiting
)

func newVecs(rows int) soa.Vecs {
	return soa.Vecs{X: make([]float64, rows), Y: make([]float64, rows), Z: make([]float64, rows)}
}

// ends returns where a side starts and ends.
func (m *Mesh) ends(s side) (from, to soa.Vec) {
	corners := [4]*soa.Vecs{&m.triangles.A, &m.triangles.B, &m.triangles.C, &m.triangles.A}
	return corners[s.corner()].At(s.row()), corners[s.corner()+1].At(s.row())
}

// A joiner is a mesh being built.
type joiner struct {
	*Mesh
	edges map[[2]uint32]int // hinges by their vertices, the lower first
	fanOf map[int]int       // for the hinges that have become fans
}

func (j *joiner) addSide(s side, from, to uint32) {
	key := keyOf(from, to)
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
