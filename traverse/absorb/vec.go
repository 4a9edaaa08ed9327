package absorb

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

var east, north, up = frame.Along(0), frame.Along(1), frame.Along(2)

// length avoids squares, which could overflow: these vectors are in the caller's units, and may be areas.
func length(d frame.Vec) float64 { return math.Hypot(math.Hypot(d.X, d.Y), d.Z) }

// unit leaves a zero vector as it is.
func unit(d frame.Vec) frame.Vec {
	l := length(d)
	if l == 0 {
		return d
	}
	return frame.V(d.X/l, d.Y/l, d.Z/l)
}

// across returns two unit vectors at right angles to a unit axis and to each other.
func across(axis frame.Vec) (u, v frame.Vec) {
	other := east
	if math.Abs(axis.X) > 0.5 {
		other = north
	}
	u = unit(axis.Cross(other))
	return u, axis.Cross(u)
}
