package cull

import (
	"errors"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
)

// Outline is a mesh as one eye sees it. The zero value is ready to be filled. Filled again, it
// allocates only if it has to grow.
type Outline struct {
	// Fronts are the rows of the front faces, in rising order.
	Fronts []int32

	// Edges are those between a front face and a back face, and the open borders of front faces,
	// whether or not something hides them. Each is listed once, in an order fixed by the mesh.
	Edges []Edge

	isFront []bool
}

// Edge is one edge of an outline. It runs the way that its front face winds, so the edges of a
// consistently wound surface join head to tail in closed loops.
type Edge struct {
	From, To soa.Vec
	Face     int // the row of its front face; the lowest, if it has several
}

// Outline replaces the contents of an outline with what an eye sees. An error means that the eye is
// invalid or the outline nil, and leaves the outline as it was.
func (m *Mesh) Outline(eye Eye, outline *Outline) error {
	if outline == nil {
		return errors.New("the outline is nil")
	}
	fronts, err := eye.Select(outline.Fronts[:0], &m.triangles)
	if err != nil {
		return err
	}
	faces := m.nowhere().row() + 1
	isFront := columns.Reuse(outline.isFront, faces)
	clear(isFront)
	for _, row := range fronts {
		isFront[row] = true
	}

	edges := outline.Edges[:0]
	for _, h := range m.hinges {
		if isFront[h[0].row()] != isFront[h[1].row()] {
			edges = m.appendIfDivided(edges, h[:], isFront)
		}
	}
	for _, fan := range m.fans {
		edges = m.appendIfDivided(edges, fan, isFront)
	}
	for i := range m.seams {
		seam := &m.seams[i]
		if front := frontIfDivided(seam.sides, isFront); front >= 0 {
			edges = append(edges, Edge{seam.ends[front][0], seam.ends[front][1], seam.sides[front].row()})
		}
	}
	*outline = Outline{fronts, edges, isFront}
	return nil
}

func (m *Mesh) appendIfDivided(edges []Edge, sides []side, isFront []bool) []Edge {
	front := frontIfDivided(sides, isFront)
	if front < 0 {
		return edges
	}
	from, to := m.ends(sides[front])
	return append(edges, Edge{from, to, sides[front].row()})
}

// frontIfDivided returns the first of an edge's sides that is on a front face, or -1 if none or all are.
func frontIfDivided(sides []side, isFront []bool) int {
	if !slices.ContainsFunc(sides, func(s side) bool { return !isFront[s.row()] }) {
		return -1
	}
	return slices.IndexFunc(sides, func(s side) bool { return isFront[s.row()] })
}
