package trace

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A gaze has two rays. The outer one goes down the tree, and waits at each placing while the inner one goes
// down the prototype's. That is the same leg in the prototype's units, with the same distances.

// Ignored lists the owners whose placings a gaze passes through. Zero is none.
type Ignored [2]uint32

// leaving is the bottom of an inner ray's stack.
const leaving = kernel.Ref(kernel.LaneRef) | 2<<kernel.RefKindBits

// localLine sets a line to an outer ray's leg in a placing's prototype. Its heading is not of unit length.
func localLine(tree *accel.Tree, p *geom.Placing, outer *kernel.Ray, line *frame.Line) {
	scale := tree.Prototypes[p.Prototype].Scale.Vec()
	heading := p.Local(outer.Heading.Vec())
	line.From.Set(p.Local(tree.ToMetric(outer.Start.Vec().Sub(p.Site).Sub(p.Residue))).Mul(scale))
	line.Heading.Set(heading)
	line.Dir.Set(heading.Mul(scale))
	for a := range 3 {
		line.Inverse[a], line.Lean[a] = 1/line.Dir[a], 1
		if math.Abs(line.Dir[a]) <= 1/frame.Huge {
			line.Dir[a], line.Inverse[a] = 0, frame.Huge
		}
	}
}

// enter aims the inner ray at a placing, and returns where it begins. It fails if the gaze cannot meet that.
func (t *tracer) enter(outer, inner *kernel.Ray, placing int, ignored Ignored) (root kernel.Ref, ok bool) {
	p := &t.tree.Placings[placing]
	layers := p.Shows(outer.Layers)
	if layers == 0 || p.Owner != 0 && (p.Owner == ignored[0] || p.Owner == ignored[1]) {
		return 0, false
	}
	var line frame.Line
	localLine(t.tree, p, outer, &line)
	prototype, tie := t.tree.Prototypes[p.Prototype], t.tree.TieEpsilon
	until := lesser(outer.Until, outer.Leave+tie)
	first, last := clip(&line, &prototype.Prototype.Sides, frame.Rank(outer.Began), frame.Rank(until))
	if first > last {
		return 0, false
	}
	var shear shape.Shear
	shear.Aim(&line)
	inner.Aim(&line, &shear, first.Distance(), last.Distance())
	inner.Start.Set(line.From.Vec())
	inner.Heading.Set(line.Heading.Vec())
	inner.Least, inner.Until = greater(outer.Least, outer.Began-tie), until
	inner.Sure, inner.Clear, inner.Leave = outer.Sure, outer.Clear, outer.Leave
	inner.Best, inner.Row, inner.Layers = outer.Best, -1, layers
	inner.Depth, inner.Refs[0] = kernel.Quad{}, leaving
	inner.Within, inner.Placing, inner.Stretch = &prototype.Storage, placing, p.Stretch*p.Stretch
	return prototype.Root, true
}

// leave hands what the inner ray has found to the outer one.
func (t *tracer) leave(outer, inner *kernel.Ray) {
	if t.tree.AnyQuadrics {
		prototype := t.tree.Prototypes[t.tree.Placings[inner.Placing].Prototype]
		outer.Depth[0] += float64(inner.OpticalDepth() * (prototype.Metric / t.tree.Metric))
	}
	if inner.Row >= 0 {
		outer.Source, outer.Placing = t.tree.PlacedSource(), inner.Placing
		outer.Primitive, outer.Row = inner.Primitive, inner.Row
		t.occlude(outer, inner.Best)
	}
}

// passLeaf moves on a gaze that has no lane, whose ray is parked at a placing, at the end of one, or at solid
// voxels. It returns where the gaze goes on, and whether it is then in a placing. It fails at anything else.
func (t *tracer) passLeaf(outer, inner *kernel.Ray, inside bool, ref kernel.Ref, ignored Ignored) (next kernel.Ref, nowInside, ok bool) {
	switch {
	case ref == leaving:
		t.leave(outer, inner)
	case inside || ref.Kind() != kernel.LeafRef:
		return ref, inside, false
	case t.tree.PlacingAt(ref) < 0:
		next, ok = t.traceBlocks(outer, t.tree.Leaves[ref.Index()])
		return next, false, ok
	default:
		if root, entered := t.enter(outer, inner, t.tree.PlacingAt(ref), ignored); entered {
			return root, true, true
		}
	}
	return outer.Pop(), false, true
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
	localLine(t.tree, p, l.outer, l.line)
	l.shear.Aim(l.line)
}

// followOuter turns a lane to its outer ray.
func (t *tracer) followOuter(l *lane) {
	l.ray, l.placing = l.outer, 0
	l.within, l.line = t.tree, &l.path.Line
}

// leavePlacing is [tracer.leave] for a lane, which has taken over any occluder.
func (t *tracer) leavePlacing(l *lane) {
	t.followOuter(l)
	l.shear.Aim(l.line)
	if l.blocked {
		l.outer.Shorten(l.occluder.distance, t.tree.TieEpsilon)
	}
	t.leave(l.outer, l.inner)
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
