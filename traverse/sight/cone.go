package sight

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// allowance is the share of a distance by which a rim or an edge is widened, so that rounding does
// not put out what is exactly on it.
const allowance = 1e-12

// opening is an angle with the sine and cosine of its half.
type opening struct{ degrees, sin, cos float64 }

// set costs nothing when the angle is that of the agent before.
func (o *opening) set(degrees float64) {
	if degrees != o.degrees || o.sin == o.cos {
		o.degrees = degrees
		o.sin, o.cos = math.Sincos(degrees * (math.Pi / allRound))
	}
}

// A cone is one agent's view. It has the last word on what is seen.
type cone struct {
	opening
	apex, axis frame.Vec
	reach      float64
}

// touches reports whether any of a ball, at an offset from the apex, is in the view.
func (c *cone) touches(offset frame.Vec, distance, radius float64) bool {
	epsilon := float64(distance * allowance)
	if distance > c.reach+radius+epsilon {
		return false
	}
	ahead := offset.Dot(c.axis)
	if c.degrees == allRound || ahead > float64(distance*c.cos)+epsilon {
		return true
	}
	// In the plane of the axis and the centre, the view is a sector with one edge that matters.
	aside := offset.Cross(c.axis).Len()
	alongEdge := float64(ahead*c.cos) + float64(aside*c.sin)
	beyondEdge := float64(aside*c.cos) - float64(ahead*c.sin)
	if beyondEdge <= 0 && (ahead >= 0 || c.cos < 0) {
		return true
	}
	pastEnd := alongEdge - min(max(alongEdge, 0), c.reach)
	return frame.V(pastEnd, beyondEdge, 0).Len() <= radius+epsilon
}
