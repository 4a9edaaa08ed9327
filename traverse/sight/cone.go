package sight

import "math"

// vector's products are wrapped in float64() so that no compiler fuses them with a sum.
type vector struct{ x, y, z float64 }

func (v vector) dot(w vector) float64 { return float64(v.x*w.x) + float64(v.y*w.y) + float64(v.z*w.z) }
func (v vector) length() float64      { return math.Sqrt(v.dot(v)) }
func (v vector) array() [3]float64    { return [3]float64{v.x, v.y, v.z} }

func (v vector) cross(w vector) vector {
	return vector{float64(v.y*w.z) - float64(v.z*w.y), float64(v.z*w.x) - float64(v.x*w.z), float64(v.x*w.y) - float64(v.y*w.x)}
}

func (v vector) times(k float64) vector { return vector{v.x * k, v.y * k, v.z * k} }

// unit has NaNs if the vector is zero or not finite.
func (v vector) unit() vector {
	if square := v.dot(v); square < 1e-100 || square > 1e100 {
		longest := max(math.Abs(v.x), math.Abs(v.y), math.Abs(v.z))
		v = vector{v.x / longest, v.y / longest, v.z / longest}
	}
	return v.times(1 / v.length())
}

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
	apex, axis vector
	reach      float64
}

// touches reports whether any of a ball, at an offset from the apex, is in the view.
func (c *cone) touches(offset vector, distance, radius float64) bool {
	slack := float64(distance * allowance)
	if distance > c.reach+radius+slack {
		return false
	}
	ahead := offset.dot(c.axis)
	if c.degrees == allRound || ahead > float64(distance*c.cos)+slack {
		return true
	}
	// In the plane of the axis and the centre, the view is a sector with one edge that matters.
	aside := offset.cross(c.axis).length()
	alongEdge := float64(ahead*c.cos) + float64(aside*c.sin)
	beyondEdge := float64(aside*c.cos) - float64(ahead*c.sin)
	if beyondEdge <= 0 && (ahead >= 0 || c.cos < 0) {
		return true
	}
	pastEnd := alongEdge - min(max(alongEdge, 0), c.reach)
	return vector{pastEnd, beyondEdge, 0}.length() <= radius+slack
}
