package trace

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Bounce is the surface that a gaze leaves. Such a gaze has no tolerance at its start, so it meets the
// other wall of a corner however near that is.
//
// It starts a little back along the gaze before it, where that one was still clear: the hit itself may lie
// beyond another surface that tied with it. For the same reason, its own ties go to the nearest.
type Bounce struct {
	Name
	Normal frame.Vec // zero if it is not known
}

// stepBack is how far back a bounce starts, in tie epsilons.
const stepBack = 2

// BounceStart returns the world point from which a gaze leaves the end of another.
func BounceStart(f *frame.Frame, at, heading frame.Vec, distance float64) frame.Vec {
	return at.Sub(heading.Times(min(stepBack*f.TieEpsilon/f.Metric, distance/2)))
}

// leaves reports whether a hit is on the surface that the lane's bounce leaves.
func (t *tracer) leaves(l *lane, h *hit) bool {
	const parallel = 1 - 1e-12
	if h.distance > frame.Grazing*t.tree.Tol {
		return false
	}
	normal := t.normal(&l.path.Line, h)
	if h.distance*math.Abs(normal.Dot(l.path.Heading.Vec())) > 2*stepBack*t.tree.TieEpsilon {
		return false
	}
	return t.name(h) == l.bounce.Name || math.Abs(normal.Dot(l.bounce.Normal)) > parallel
}
