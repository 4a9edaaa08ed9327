package naive

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse"
)

// Agent is one member of a crowd.
type Agent struct {
	At, Facing           vec.V
	Range, Angle, Radius float64
	Layers, Sees         uint32
}

// Sighting is an agent in view, and the way to its image.
type Sighting struct {
	Seen   int32
	Offset vec.V
}

// Views lists who each agent sees, in rising order, by trying every image of every other agent. The
// obstacles may be nil. It does not settle what is exactly on a rim or an edge.
func Views(agents []Agent, box boundary.Box, obstacles *World) [][]Sighting {
	r, views := newRoom(box), make([][]Sighting, len(agents))
	for i, viewer := range agents {
		eye := r.fold(viewer.At.Minus(r.origin))
		for j, other := range agents {
			if i == j || viewer.Sees&other.Layers == 0 {
				continue
			}
			nearest := math.Inf(1)
			var way vec.V
			for _, image := range r.imagesNear(r.fold(other.At.Minus(r.origin)), ball{eye, viewer.Range + other.Radius}) {
				offset := image.Minus(eye)
				if d := offset.Length(); d < nearest && viewer.gapTo(offset) <= other.Radius && !obstacles.hides(viewer.At, offset) {
					nearest, way = d, offset
				}
			}
			if !math.IsInf(nearest, 1) {
				views[i] = append(views[i], Sighting{int32(j), way})
			}
		}
	}
	return views
}

// imagesNear returns all images of a point that are in a ball, and some more.
func (r *room) imagesNear(point vec.V, b ball) []vec.V {
	images := []vec.V{point}
	for _, axis := range r.axes {
		if axis.kind == boundary.Absorb {
			continue
		}
		centre, reach := b.centre.Dot(axis.across), b.radius*axis.across.Length()
		var next []vec.V
		for _, image := range images {
			at := image.Dot(axis.across)
			for lap := math.Floor((centre - reach) / axis.length); lap*axis.length <= centre+reach; lap++ {
				periods := lap
				if axis.kind == boundary.Reflect && math.Mod(lap, 2) != 0 {
					periods += 1 - 2*at/axis.length
				}
				next = append(next, image.Plus(axis.period.Times(periods)))
			}
		}
		images = next
	}
	return images
}

// gapTo returns the distance from the view to a point at an offset from the eye.
func (a *Agent) gapTo(offset vec.V) float64 {
	distance := offset.Length()
	outside := math.Atan2(offset.Cross(a.Facing).Length(), offset.Dot(a.Facing)) - a.Angle/2*math.Pi/180
	switch {
	case outside <= 0 || distance == 0:
		return max(distance-a.Range, 0)
	case outside >= math.Pi/2:
		return distance
	case distance*math.Cos(outside) <= a.Range:
		return distance * math.Sin(outside)
	}
	return math.Sqrt(distance*distance + a.Range*a.Range - 2*distance*a.Range*math.Cos(outside))
}

func (w *World) hides(from, offset vec.V) bool {
	if w == nil || offset == (vec.V{}) {
		return false
	}
	return w.First(traverse.Gaze{From: from.Vec(), Dir: offset.Vec(), Range: offset.Length()}).Reason == traverse.Blocked
}
