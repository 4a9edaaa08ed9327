package geom

import (
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Writer is one worker's space for writing out the leaves of placed sets.
type Writer struct {
	set    Set
	node   Node
	matter Matter
	pieces []shape.Piece
	affine kernel.Affine
}

// Leaf returns a leaf of a BVH in a set that has its primitives. That of a placed set holds until the next call.
func (w *Writer) Leaf(s *Set, n *Node) (*Set, *Node) {
	p, m := s.placed, &w.matter
	if p == nil {
		return s, n
	}
	w.set = Set{Shape: s.Shape, Triangles: slices.Grow(w.set.Triangles[:0], kernel.LeafSize+kernel.Width), Discs: w.set.Discs[:0], Solids: w.set.Solids[:0]}
	*m, w.pieces = Matter{m.Transmit[:0], m.Extinction[:0], m.Depth[:0], m.Layers[:0]}, w.pieces[:0]
	for i, written := n.First, int32(0); written < n.Count; i++ {
		w.write(p, &p.runs[i])
		written += int32(p.runs[i].count)
	}
	if p.dims {
		w.set.Transmit, w.set.Extinction, w.set.Depth = m.Transmit, m.Extinction, m.Depth
	}
	if p.layered {
		w.set.Layers = m.Layers
	}
	w.node = *n
	w.node.First = 0
	return &w.set, &w.node
}

func (w *Writer) write(p *placed, r *run) {
	first, count := int(r.first), int(r.count)
	if r.placing < 0 {
		w.set.Triangles = append(w.set.Triangles, p.clipped.Triangles[first:][:count]...)
		w.matter.appendMatter(&p.clipped.Matter, first, count, 0, 1)
		return
	}
	placing := &p.Placings[r.placing]
	from, t := p.Prototypes[placing.Prototype].Sets[r.source], p.Transform(placing)
	if p.dims || p.layered {
		w.matter.appendMatter(&from.Matter, first, count, placing.Layers, t.dimming)
	}
	t.site = t.site.Sub(r.shift(p.Frame))
	switch from.Shape {
	case soa.Triangle:
		written := len(w.set.Triangles)
		w.set.Triangles = w.set.Triangles[:written+count]
		for a, column := range [...]frame.Vec{t.perUnit[0], t.perUnit[1], t.perUnit[2], t.site} {
			w.affine.Columns[a].Set(column)
		}
		w.affine.From, w.affine.To = from.Triangles[first:][:count], w.set.Triangles[written:]
		w.affine.Map()
		w.affine.From = nil
	case soa.Disc:
		for i := range count {
			w.set.Discs = append(w.set.Discs, t.Disc(&from.Discs[first+i]))
		}
	default:
		for i := range count {
			w.set.Solids = append(w.set.Solids, t.Solid(&from.Solids[first+i], &w.pieces))
		}
	}
	written := len(w.set.Discs) + len(w.set.Solids)
	for i := written - count; r.cut && i < written; i++ {
		site, body := w.set.analytic(int32(i))
		site.Cut = isCut(p.Frame, site.At, body)
	}
}

// isCut is as [shape.Site] has it.
func isCut(f *frame.Frame, site frame.Vec, b body) bool {
	for a, at := range site.Triple() {
		if low, high := b.Span(f.Gradients[a]); !f.Wraps[a] && passesWall(f, a, at+low, at+high) {
			return true
		}
	}
	return false
}

// appendMatter adds that of some primitives to all columns. Layers, unless zero, replace their own.
func (m *Matter) appendMatter(from *Matter, first, count int, layers uint32, dimming float64) {
	for i := first; i < first+count; i++ {
		m.Transmit = append(m.Transmit, columns.At(from.Transmit, i))
		m.Extinction = append(m.Extinction, columns.At(from.Extinction, i)*dimming)
		m.Depth = append(m.Depth, columns.AtOr(from.Depth, i, kernel.Dark))
		if layers == 0 {
			m.Layers = append(m.Layers, columns.AtOr(from.Layers, i, 1))
		} else {
			m.Layers = append(m.Layers, layers)
		}
	}
}
