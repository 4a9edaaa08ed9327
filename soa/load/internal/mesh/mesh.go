// Package mesh reads polygon meshes to float64, one format a file.
package mesh

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/polygon"
)

// Mesh is a set of faces over shared vertices. Readers return only meshes whose indices are valid,
// and whose vertices are finite.
type Mesh struct {
	vertices []soa.Vec
	corners  []int // indices of vertices, face after face
	ends     []int // of each face, in corners
	groups   []group
}

// Labels are what a file says of a face. Any may be empty.
type Labels struct {
	Group, Material string
	Surface         string // the semantic one of a city model, such as roof
	Organ           string // a label of Caribu's, without the digits of the element
}

// group labels the faces from one up to the next group's first.
type group struct {
	first int
	Labels
}

// reserve makes room for a mesh of triangles. The counts must be bounded by the size of the file.
func (m *Mesh) reserve(vertices, faces int) {
	m.vertices, m.corners, m.ends = make([]soa.Vec, 0, vertices), make([]int, 0, 3*faces), make([]int, 0, faces)
}

// addCorner adds a vertex that no other face shares.
func (m *Mesh) addCorner(v soa.Vec) {
	m.corners, m.vertices = append(m.corners, len(m.vertices)), append(m.vertices, v)
}

// endFace makes a face of the corners added since the last one.
func (m *Mesh) endFace(labels Labels) error {
	count := len(m.corners)
	if len(m.ends) > 0 {
		count -= m.ends[len(m.ends)-1]
	}
	if count < 3 {
		return fmt.Errorf("a face needs 3 corners, and this has %d", count)
	}
	if len(m.groups) == 0 || m.groups[len(m.groups)-1].Labels != labels {
		m.groups = append(m.groups, group{len(m.ends), labels})
	}
	m.ends = append(m.ends, len(m.corners))
	return nil
}

// Vertices returns how many there are, used or not.
func (m *Mesh) Vertices() int { return len(m.vertices) }

// Faces returns how many there are. A point cloud has none.
func (m *Mesh) Faces() int { return len(m.ends) }

// Bounds returns the box of the vertices that faces use, or of all if there is no face.
func (m *Mesh) Bounds() (low, high soa.Vec) {
	used := make([]bool, len(m.vertices))
	for _, vertex := range m.corners {
		used[vertex] = true
	}
	inf := math.Inf(1)
	low, high = soa.Vec{X: inf, Y: inf, Z: inf}, soa.Vec{X: -inf, Y: -inf, Z: -inf}
	for i, v := range m.vertices {
		if (used[i] || len(m.ends) == 0) && (v.X < low.X || v.Y < low.Y || v.Z < low.Z || v.X > high.X || v.Y > high.Y || v.Z > high.Z) {
			low = soa.Vec{X: min(low.X, v.X), Y: min(low.Y, v.Y), Z: min(low.Z, v.Z)}
			high = soa.Vec{X: max(high.X, v.X), Y: max(high.Y, v.Y), Z: max(high.Z, v.Z)}
		}
	}
	return low, high
}

// Move replaces each vertex by its image.
func (m *Mesh) Move(image func(soa.Vec) soa.Vec) error {
	for i, v := range m.vertices {
		m.vertices[i] = image(v)
		if err := checkVertex(m.vertices[i]); err != nil {
			return fmt.Errorf("once scaled, %w", err)
		}
	}
	return nil
}

// AppendTo cuts the faces into triangles, in order, and calls label with the row where each run
// of one group begins. It returns how many faces cross themselves.
func (m *Mesh) AppendTo(ctx context.Context, t *soa.Triangles, label func(row int, labels Labels)) (crossed int, err error) {
	count := len(m.corners) - 2*len(m.ends)
	for _, c := range []*soa.Vecs{&t.A, &t.B, &t.C} {
		c.X, c.Y, c.Z = slices.Grow(c.X, count), slices.Grow(c.Y, count), slices.Grow(c.Z, count)
	}
	var cutter polygon.Cutter
	var ring []soa.Vec
	start, groups := 0, m.groups
	for face, end := range m.ends {
		if err := interrupted(ctx, face); err != nil {
			return 0, err
		}
		if len(groups) > 0 && groups[0].first == face {
			label(t.Len(), groups[0].Labels)
			groups = groups[1:]
		}
		ring = slices.Grow(ring[:0], end-start)
		for _, vertex := range m.corners[start:end] {
			ring = append(ring, m.vertices[vertex])
		}
		triangles, err := cutter.Cut(ctx, ring)
		if errors.Is(err, polygon.ErrTangled) {
			return 0, fmt.Errorf("face %d, of %d corners from %v: %w; mend it, or save the mesh as triangles", face+1, len(ring), ring[0], err)
		} else if err != nil {
			return 0, err
		}
		for _, each := range triangles {
			t.Add(ring[each[0]], ring[each[1]], ring[each[2]])
		}
		start = end
	}
	return cutter.Crossed, nil
}

// interrupted looks at the context once in many steps.
func interrupted(ctx context.Context, step int) error {
	if step%4096 != 0 {
		return nil
	}
	return ctx.Err()
}
