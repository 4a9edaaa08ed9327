package walk

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A meeting is a gaze's crossing of a surface, or its passage through a solid.
type meeting struct {
	set               *geom.Set
	record            uint32
	spot              int32 // among the lane's, if the goal needs it
	distance, length  float64
	share, extinction float64 // as in [geom.Matter.Passes]
}

// A spot is a place on a path, in units, and the heading there.
type spot struct{ at, heading frame.Vec }

func (s *spot) set(p *frame.Path, distance float64) {
	s.at, s.heading = p.At(distance), p.Heading.Vec()
}

func (m *meeting) row() int { return m.set.Row(m.record) }

// outranks orders meetings at one distance.
func (m *meeting) outranks(other *meeting) bool {
	if m.set.Shape != other.set.Shape {
		return m.set.Shape < other.set.Shape
	}
	return m.row() < other.row()
}

// test runs the exact test of a candidate, and notes what the gaze meets.
func (w *Walker) test(i int, record uint32) {
	l, f := &w.lanes[i], w.index.Frame
	recent := &l.tested[record%uint32(len(l.tested))]
	if *recent == ^record {
		return
	}
	*recent = ^record
	set := l.set
	w.Tests++
	var distance, length float64
	var met bool
	switch set.Shape {
	case soa.Triangle:
		t := &set.Triangles[record]
		distance, met = l.shear.Intersect(t)
		met = met && distance >= -f.TieEpsilon && (l.clear(f, distance) || l.rises(f, distance, shape.Normal(f, t)))
	case soa.Disc:
		d := &set.Discs[record]
		distance, met = d.Intersect(f, &l.path.Line)
		met = met && l.owns(f, distance) && (l.clear(f, distance) || l.rises(f, distance, d.Normal))
	default:
		distance, length, met = l.passage(f, &set.Solids[record])
	}
	if !met || distance < l.from || distance > l.until || !set.On(record, l.layers) {
		return
	}
	if share, extinction := set.Passes(record); share == 0 && w.goal != every {
		w.block(i, set, record, distance)
	} else {
		w.list(l, meeting{set, record, 0, distance, length, share, extinction})
	}
}

func (w *Walker) list(l *lane, m meeting) {
	if w.goal == every {
		l.stop.set(&l.path, m.distance)
		m.spot, l.spots = int32(len(l.spots)), append(l.spots, l.stop)
	}
	l.meetings = append(l.meetings, m)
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
