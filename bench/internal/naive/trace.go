package naive

import (
	"cmp"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// Hits returns everything on the path of a gaze, nearest first, passing also through what is opaque.
func (w *World) Hits(gaze traverse.Gaze) ([]traverse.Hit, traverse.End) { return w.trace(gaze, false) }

// First runs a gaze to the first opaque object.
func (w *World) First(gaze traverse.Gaze) traverse.End {
	_, end := w.trace(gaze, true)
	return end
}

// crossing is one passage through a solid, or with in == out one crossing of a surface.
type crossing struct {
	*object
	in, out float64
	at, dir vec.V
	image   [3]int // which of the object's endless copies this is
}

type tracer struct {
	*World
	gaze      traverse.Gaze
	epsilon   float64 // covers the rounding where two legs join
	crossings []crossing
	lift      float64 // out of the terrain that the eye is on
	opaque    bool    // some crossing passes no light
}

func (w *World) trace(gaze traverse.Gaze, stopAtOpaque bool) ([]traverse.Hit, traverse.End) {
	if gaze.Layers == 0 {
		gaze.Layers = math.MaxUint32
	}
	t := tracer{World: w, gaze: gaze, epsilon: 1e-11 * w.room.longestSide()}
	last, reason := w.follow(gaze, func(l *leg) bool {
		t.testAll(l)
		return stopAtOpaque && t.opaque
	})
	end := traverse.End{Reason: reason, At: gaze.From, Transmittance: 1, Index: -1}
	if reason == traverse.Invalid || reason == traverse.Outside {
		return nil, end
	}
	end.Distance = last.start + last.length
	end.At, end.Dir = last.at(end.Distance).Plus(w.room.origin).Vec(), last.dir.Vec()

	slices.SortFunc(t.crossings, func(a, b crossing) int {
		if math.Abs(a.in-b.in) > t.epsilon {
			return cmp.Compare(a.in, b.in)
		}
		return cmp.Or(cmp.Compare(a.shape, b.shape), cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.index, b.index))
	})
	var hits []traverse.Hit
	for _, m := range t.crossings {
		hit := m.hit(w.room.origin)
		hits = append(hits, hit)
		end.Transmittance *= hit.Transmittance
		if stopAtOpaque && m.isOpaque() {
			end.Distance, end.At, end.Dir, end.Shape, end.Index = m.in, hit.At, m.dir.Vec(), m.shape, m.index
			end.Placed, end.Placing = m.placed, m.placing
			break
		}
	}
	return hits, end
}

func (t *tracer) testAll(l *leg) {
	t.testTerrain(l)
	for i := range t.surfaces {
		s := &t.surfaces[i]
		along, crosses := s.form.crossing(l.from.Minus(s.shift), l.dir, -t.epsilon, l.length+t.epsilon)
		if at := l.start + along; crosses && at >= t.gaze.Near && at > s.form.underfoot(l.dir, t.Tolerance) {
			t.add(l, s.object, s.image, at, at)
		}
	}
	for i := range t.solids {
		s := &t.solids[i]
		in, out, meets := s.form.chord(l.from.Minus(s.shift), l.dir)
		if !meets || l.start+out <= t.Tolerance {
			continue
		}
		aroundEye := l.start == 0 && t.gaze.Near == 0 && out > t.Tolerance && s.shape != soa.Canopy && s.shape != soa.Voxel &&
			(in < -t.Tolerance || in < t.Tolerance && s.shape != soa.Column && t.insideWall(l, s))
		lands := s.shape == soa.Column && t.landsOn(l, s.form.convex.(cuboid), in)
		if in, out = max(l.start+max(in, 0), t.gaze.Near), l.start+min(out, l.length); in+t.epsilon < out || aroundEye || lands {
			t.add(l, s.object, s.image, in, out)
		}
	}
}

// insideWall reports whether a leg that starts on walls would begin in a solid if it were turned back at them.
func (t *tracer) insideWall(l *leg, s *placed[solid]) bool {
	dir := l.dir.Axes()
	for i, axis := range t.room.axes {
		if rate := math.Abs(l.dir.Dot(axis.across)); axis.kind != boundary.Wrap && axis.ahead(l.from, l.dir)*rate <= t.Tolerance {
			dir[i] = -dir[i]
		}
	}
	in, out, meets := s.form.chord(l.from.Minus(s.shift), vec.Of(dir))
	return meets && in < t.Tolerance && out > t.Tolerance
}

// landsOn reports whether a leg ends by coming down on the top of a column, which it enters after a
// distance. Such ground blocks even if the box's floor leaves nothing of the column below it.
func (t *tracer) landsOn(l *leg, column cuboid, in float64) bool {
	toTop := (column.high.Z - l.from.Z) / l.dir.Z
	end := l.start + l.length
	return l.dir.Z < 0 && max(math.Abs(in-l.length), math.Abs(in-toTop)) <= t.epsilon && end >= t.gaze.Near && end > t.Tolerance
}

// add records a crossing, or lengthens the one that it continues from the leg before.
func (t *tracer) add(l *leg, o *object, image [3]int, in, out float64) {
	if o.layers&t.gaze.Layers == 0 || o.owner != 0 && (o.owner == t.gaze.Ignore || o.owner == t.gaze.IgnoreToo) {
		return
	}
	for i := range image {
		image[i] += l.laps[i]
	}
	if in <= l.start+t.epsilon {
		for i := range t.crossings {
			if m := &t.crossings[i]; m.object == o && m.image == image && m.out >= l.start-t.epsilon {
				m.out = out
				return
			}
		}
	}
	t.crossings = append(t.crossings, crossing{o, in, out, l.at(in), l.dir, image})
	t.opaque = t.opaque || o.isOpaque()
}

// rank puts what is in no placing first.
func (o *object) rank() int {
	if o.placed {
		return o.placing
	}
	return -1
}

func (o *object) isOpaque() bool { return o.transmit == 0 && o.lad == 0 }

func (m *crossing) hit(origin vec.V) traverse.Hit {
	hit := traverse.Hit{
		Shape: m.shape, Index: m.index, Distance: m.in, At: m.at.Plus(origin).Vec(),
		Length: m.out - m.in, Transmittance: m.transmit, Placed: m.placed, Placing: m.placing,
	}
	if m.lad > 0 {
		hit.Transmittance = math.Exp(-m.leaves.Shadow(m.dir.Z) * m.lad * hit.Length)
	}
	return hit
}
