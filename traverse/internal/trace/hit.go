package trace

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A hit is a gaze's crossing of a surface, or its passage through a solid or a cell.
type hit struct {
	source            int32 // see [accel.Tree.Sources]
	placing           int32 // 1 for the first of [geom.Geometry.Placings]; if not zero, the source is its prototype's
	primitive         uint32
	face              int8  // of a block; see [raster.Passage]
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
	first, second := t.name(a), t.name(b)
	return cmp.Or(cmp.Compare(first.Shape, second.Shape), first.Placing-second.Placing, first.Row-second.Row) < 0
}

// adoptHit takes over the occluder that the kernels have found.
func (t *tracer) adoptHit(l *lane) {
	h := hit{placing: l.placing, primitive: l.ray.Primitive, distance: l.ray.Best}
	if l.placing == 0 {
		h = t.hitOf(l.ray)
	}
	l.ray.Row = -1
	t.block(l, &h)
}

// testPacket settles a packet that the kernels could not.
func (t *tracer) testPacket(l *lane, p *kernel.Packet) {
	for slot, layers := range &p.Layers {
		if layers&l.ray.Layers != 0 && !l.over {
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
	f, set := t.tree.Frame, l.within.Sources[source]
	t.work.Tests++
	h := hit{source: source, placing: l.placing, primitive: primitive}
	var met bool
	switch set.Shape {
	case soa.Triangle:
		h.distance, met = l.shear.Intersect(&set.Triangles[primitive])
		met = met && h.distance >= -f.TieEpsilon && (l.clear(f, h.distance) || l.rises(f, h.distance, t.triangleNormal(&h)))
	case soa.Disc:
		disc := t.discOf(&h)
		h.distance, met = disc.Intersect(f, &l.path.Line)
		met = met && l.owns(f, h.distance) && (l.clear(f, h.distance) || l.rises(f, h.distance, disc.Normal))
	default:
		h.distance, h.length, met = l.passage(f, t.solidOf(&h))
	}
	if !met || h.distance < l.from || h.distance > l.until || !set.On(primitive, l.ray.Layers) {
		return
	}
	h.share, h.extinction = set.Passes(primitive)
	if l.placing != 0 {
		if set.Shape == soa.Triangle && !t.onLeg(l, &h) {
			return
		}
		h.extinction *= l.within.Metric / f.Metric
	}
	t.note(l, &h)
}

// onLeg reports whether a hit on a placed triangle, which no wall has clipped, counts for the present leg.
// It does no harm to find an occluder on two legs, and that leaves no gap between them.
func (t *tracer) onLeg(l *lane, h *hit) bool {
	tie := t.tree.TieEpsilon
	if h.share == 0 && t.goal != every {
		return h.distance >= l.path.Enter-tie && h.distance <= l.path.Leave+tie
	}
	return l.owns(t.tree.Frame, h.distance)
}

// note takes a hit on the lane's present leg.
func (t *tracer) note(l *lane, h *hit) {
	switch {
	case l.bounce != nil && t.leaves(l, h):
		return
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
	if !l.blocked || h.distance < l.occluder.distance-tie {
		l.tied = false
	} else if !samePrimitive(*h, l.occluder) {
		l.tied = true
	}
	switch {
	case !l.blocked:
	case l.bounce != nil:
		if h.distance >= l.occluder.distance {
			return
		}
	case h.distance >= l.occluder.distance-tie && !t.outranks(h, &l.occluder):
		return
	}
	l.blocked, l.occluder = true, *h
	l.until = lesser(l.until, greater(h.distance+tie, 0))
	if t.goal != Sky {
		t.locate(l, h)
		if rows := t.treeOf(h).Sources[h.source].Rows; rows != nil {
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
	return distance+l.fromEye > frame.Grazing*f.Tol
}

// rises reports whether a surface is more than the tolerance from the eye.
func (l *lane) rises(f *frame.Frame, distance float64, normal frame.Vec) bool {
	return (distance+l.fromEye)*math.Abs(normal.Dot(l.path.Heading.Vec())) > f.Tol
}

// owns reports whether a distance belongs to the present leg. What lies in a wall belongs to the
// leg that arrives there.
func (l *lane) owns(f *frame.Frame, distance float64) bool {
	if l.path.Opening() {
		return distance >= -f.TieEpsilon && distance < l.path.Leave+f.TieEpsilon
	}
	return distance >= l.path.Enter+f.TieEpsilon && distance < l.path.Leave+f.TieEpsilon
}
