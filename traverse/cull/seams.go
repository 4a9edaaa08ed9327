package cull

import (
	"cmp"
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// A seam is a piece of an open border, between two vertices that lie on it, with the faces that share it.
type seam struct {
	sides []side       // in rising order
	ends  [][2]soa.Vec // of the piece, as each side runs
}

// joinSeams cuts the open borders at each other's vertices, and joins the pieces that coincide.
// A border that shares no piece stays whole.
func (m *Mesh) joinSeams(ctx context.Context, v *vertices) {
	isOpen := func(h hinge) bool { return h[0] != m.nowhere() && h[1] == m.nowhere() }
	onBorder := make([]bool, len(v.points))
	for _, h := range m.hinges {
		if isOpen(h) {
			from, to := v.ends(h[0])
			onBorder[from], onBorder[to] = true, true
		}
	}
	stops, pieces := map[side][]uint32{}, map[[2]uint32]int{} // of the borders that are cut; and how many sides a piece has
	for i, h := range m.hinges {
		if i%patience == 0 && ctx.Err() != nil {
			return
		} else if !isOpen(h) {
			continue
		}
		if path := v.path(h[0], onBorder); path != nil {
			stops[h[0]] = path
			for i := range path[1:] {
				pieces[keyOf(path[i], path[i+1])]++
			}
		}
	}
	if len(stops) == 0 {
		return
	}
	for _, h := range m.hinges {
		if isOpen(h) && stops[h[0]] == nil {
			if from, to := v.ends(h[0]); pieces[keyOf(from, to)] > 0 {
				stops[h[0]] = []uint32{from, to}
				pieces[keyOf(from, to)]++
			}
		}
	}
	places := map[[2]uint32]int{}
	m.hinges = slices.DeleteFunc(m.hinges, func(h hinge) bool {
		path, shared := stops[h[0]], false
		for i := 1; i < len(path); i++ {
			shared = shared || pieces[keyOf(path[i-1], path[i])] > 1
		}
		for i := 1; shared && i < len(path); i++ {
			key := keyOf(path[i-1], path[i])
			if _, known := places[key]; !known {
				places[key], m.seams = len(m.seams), append(m.seams, seam{})
			}
			s := &m.seams[places[key]]
			if s.sides, s.ends = append(s.sides, h[0]), append(s.ends, [2]soa.Vec{v.given[path[i-1]], v.given[path[i]]}); pieces[key] == 1 {
				s.sides = append(s.sides, m.nowhere())
			}
		}
		return shared
	})
}

func keyOf(from, to uint32) [2]uint32 { return [2]uint32{min(from, to), max(from, to)} }

func (v *vertices) ends(s side) (from, to uint32) {
	return v.corners[3*s.row()+s.corner()], v.corners[3*s.row()+(s.corner()+1)%3]
}

// path returns the vertices of borders along a side, from its start to its end, or nil if it has only those two.
func (v *vertices) path(s side, onBorder []bool) []uint32 {
	type stop struct {
		vertex uint32
		share  float64
	}
	var stops []stop
	from, to := v.ends(s)
	v.along(0, v.points[from], v.points[to], func(vertex uint32, share float64) {
		if onBorder[vertex] && vertex != from && vertex != to {
			stops = append(stops, stop{vertex, share})
		}
	})
	if stops == nil {
		return nil
	}
	slices.SortFunc(stops, func(a, b stop) int { return cmp.Compare(a.share, b.share) })
	path := []uint32{from}
	for _, stop := range stops {
		path = append(path, stop.vertex)
	}
	return append(path, to)
}
