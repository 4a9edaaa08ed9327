package trace

import (
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Ignored lists the owners whose placings a gaze passes through. Zero is none.
type Ignored [2]uint32

// passageOf returns what takes some rays into a tree's placings, for gazes that ignore no owner yet.
func passageOf(tree *accel.Tree, search *kernel.Search, rays []kernel.Ray) kernel.Passage {
	return kernel.Passage{Search: search, Rays: rays, Placings: tree.Placings, FirstLeaf: len(tree.Leaves), PlacedSource: tree.PlacedSource()}
}

// hitOf returns the occluder that the kernels have found for an outer ray.
func (t *tracer) hitOf(outer *kernel.Ray) hit {
	if outer.Source == t.tree.PlacedSource() {
		return hit{placing: int32(outer.Placing) + 1, primitive: outer.Primitive, distance: outer.Best}
	}
	return hit{source: int32(outer.Source), primitive: outer.Primitive, face: int8(outer.Face), distance: outer.Best}
}

// placingRow returns the row of the placing that an outer ray's occluder is in, or -1.
func (t *tracer) placingRow(outer *kernel.Ray) int {
	if outer.Row < 0 || outer.Source != t.tree.PlacedSource() {
		return -1
	}
	return int(t.tree.Placings[outer.Placing].Row)
}

// followInner turns a lane to its inner ray, which has been aimed.
func (t *tracer) followInner(l *lane) {
	p := &t.tree.Placings[l.inner.Placing]
	l.ray, l.placing = l.inner, int32(l.inner.Placing)+1
	l.within, l.line = t.tree.Prototypes[p.Prototype], &l.local
	t.passage.Line(l.outer, p, l.line)
	l.shear.Aim(l.line)
}

// followOuter turns a lane to its outer ray.
func (t *tracer) followOuter(l *lane) {
	l.ray, l.placing = l.outer, 0
	l.within, l.line = t.tree, &l.path.Line
}

// leavePlacing is [kernel.Passage.Leave] for a lane, which has taken over any occluder.
func (t *tracer) leavePlacing(l *lane) {
	t.followOuter(l)
	l.shear.Aim(l.line)
	if l.blocked {
		l.outer.Shorten(l.occluder.distance, t.tree.TieEpsilon)
	}
	t.passage.Leave(l.outer, l.inner)
}

// treeOf returns the tree whose source a hit names.
func (t *tracer) treeOf(h *hit) *accel.Tree {
	if h.placing == 0 {
		return t.tree
	}
	return t.tree.Prototypes[t.tree.Placings[h.placing-1].Prototype]
}

// name returns the object that a hit is on.
func (t *tracer) name(h *hit) Name {
	set := t.treeOf(h).Sources[h.source]
	name := Name{Shape: set.Shape, Placing: -1, Row: set.Row(h.primitive)}
	if h.placing != 0 {
		name.Placing = int(t.tree.Placings[h.placing-1].Row)
	}
	return name
}

func (t *tracer) transform(h *hit) geom.Transform {
	return t.tree.Transform(&t.tree.Placings[h.placing-1])
}

// triangleNormal returns the unit normal of the triangle that a hit is on.
func (t *tracer) triangleNormal(h *hit) frame.Vec {
	tree := t.treeOf(h)
	return t.turned(h, shape.Normal(tree.Frame, &tree.Sources[0].Triangles[h.primitive]))
}

// turned converts a direction from the tree whose source a hit names.
func (t *tracer) turned(h *hit, v frame.Vec) frame.Vec {
	if h.placing == 0 {
		return v
	}
	transform := t.transform(h)
	return transform.Turn(v)
}

// discOf returns the disc that a hit is on. One that is placed holds until the next call.
func (t *tracer) discOf(h *hit) *shape.Disc {
	disc := &t.treeOf(h).Sources[h.source].Discs[h.primitive]
	if h.placing == 0 {
		return disc
	}
	transform := t.transform(h)
	t.disc = transform.Disc(disc)
	return &t.disc
}

// solidOf is like discOf.
func (t *tracer) solidOf(h *hit) *shape.Solid {
	solid := &t.treeOf(h).Sources[h.source].Solids[h.primitive]
	if h.placing == 0 {
		return solid
	}
	transform := t.transform(h)
	t.pieces = t.pieces[:0]
	t.solid = transform.Solid(solid, &t.pieces)
	return &t.solid
}
