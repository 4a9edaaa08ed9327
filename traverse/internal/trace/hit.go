package trace

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A hit is a gaze's crossing of a surface, or its passage through a solid or a cell.
type hit struct {
	source            int32 // see [accel.Tree.Sources]
	primitive         uint32
	point             int32 // among the lane's, if the goal needs it
	distance, length  float64
	share, extinction float64 // as in [geom.Matter.Passes]
}

// A hitPoint is a place on a path, in units, with the heading and perhaps the normal there.
type hitPoint struct{ at, heading, normal frame.Vec }

func (p *hitPoint) set(path *frame.Path, distance float64) {
	p.at, p.heading, p.normal = path.At(distance), path.Heading.Vec(), frame.Vec{}
}

// outranks orders hits at one distance.
func (t *tracer) outranks(a, b *hit) bool {
	first, second := t.tree.Sources[a.source], t.tree.Sources[b.source]
	if first.Shape != second.Shape {
		return first.Shape < second.Shape
	}
	return first.Row(a.primitive) < second.Row(b.primitive)
}

// adoptHit takes over the occluder that the kernels have found.
func (t *tracer) adoptHit(l *lane) {
	l.ray.Row = -1
	t.block(l, &hit{source: int32(l.ray.Source), primitive: l.ray.Primitive, distance: l.ray.Best})
}

// testPacket settles a packet that the kernels could not.
func (t *tracer) testPacket(l *lane, p *kernel.Packet) {
	for slot, layers := range &p.Layers {
		if layers&l.layers != 0 && !l.over {
			t.test(l, 0, p.Primitives[slot]&^kernel.Translucent)
		}
	}
}

// testSuspects tests the primitives that the lane's ray may meet in a packet of quadrics.
func (t *tracer) testSuspects(l *lane, q *kernel.Quadrics) {
	for suspects := l.ray.Suspects; suspects != 0 && !l.over; suspects &= suspects - 1 {
		slot := bits.TrailingZeros64(suspects) % kernel.PacketSize
		t.test(l, q.Sources[slot], q.Primitives[slot])
	}
}

// test runs the exact test of a primitive, and notes what the gaze meets.
func (t *tracer) test(l *lane, source int32, primitive uint32) {
	f, set := t.tree.Frame, t.tree.Sources[source]
	t.work.Tests++
	var distance, length float64
	var met bool
	switch set.Shape {
	case soa.Triangle:
		triangle := &set.Triangles[primitive]
		distance, met = l.shear.Intersect(triangle)
		met = met && distance >= -f.TieEpsilon && (l.clear(f, distance) || l.rises(f, distance, shape.Normal(f, triangle)))
	case soa.Disc:
		disc := &set.Discs[primitive]
		distance, met = disc.Intersect(f, &l.path.Line)
		met = met && l.owns(f, distance) && (l.clear(f, distance) || l.rises(f, distance, disc.Normal))
	default:
		distance, length, met = l.passage(f, &set.Solids[primitive])
	}
	if !met || distance < l.from || distance > l.until || !set.On(primitive, l.layers) {
		return
	}
	h := hit{source: source, primitive: primitive, distance: distance, length: length}
	h.share, h.extinction = set.Passes(primitive)
	t.note(l, &h)
}

// note takes a hit on the lane's present leg.
func (t *tracer) note(l *lane, h *hit) {
	switch {
	case t.goal == every:
		t.locate(l, h)
		h.point, l.points = int32(len(l.points)), append(l.points, l.stop)
	case h.share == 0:
		t.block(l, h)
		return
	}
	l.hits = append(l.hits, *h)
}

// block notes that nothing beyond an opaque object matters.
func (t *tracer) block(l *lane, h *hit) {
	tie := t.tree.TieEpsilon
	if l.blocked && h.distance >= l.occluder.distance-tie && !t.outranks(h, &l.occluder) {
		return
	}
	l.blocked, l.occluder = true, *h
	l.until = lesser(l.until, greater(h.distance+tie, 0))
	if t.goal != Sky {
		t.locate(l, h)
		if rows := t.tree.Sources[h.source].Rows; rows != nil {
			kernel.Prefetch(&rows[h.primitive])
		}
	}
	if t.goal != First {
		l.over = true
		return
	}
	l.ray.Shorten(h.distance, tie)
}

// locate sets the lane's stop to a hit on its present leg.
func (t *tracer) locate(l *lane, h *hit) {
	l.stop.set(&l.path, h.distance)
	if l.normals {
		l.stop.normal = t.normal(&l.path.Line, h)
	}
}

// clear reports whether a surface is too far along the gaze to be the one that the eye is on.
func (l *lane) clear(f *frame.Frame, distance float64) bool {
	return distance+l.path.Before > frame.Grazing*f.Tol
}

// rises reports whether a surface is more than the tolerance from the eye.
func (l *lane) rises(f *frame.Frame, distance float64, normal frame.Vec) bool {
	return (distance+l.path.Before)*math.Abs(normal.Dot(l.path.Heading.Vec())) > f.Tol
}

// owns reports whether a distance belongs to the present leg. What lies in a wall belongs to the
// leg that arrives there.
func (l *lane) owns(f *frame.Frame, distance float64) bool {
	if l.path.Opening() {
		return distance >= -f.TieEpsilon && distance < l.path.Leave+f.TieEpsilon
	}
	return distance >= l.path.Enter+f.TieEpsilon && distance < l.path.Leave+f.TieEpsilon
}
