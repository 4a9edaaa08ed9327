package transport

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A parity has a bit for each axis along which a copy of the scene is mirrored.
type parity uint8

const mirroredZ parity = 1 << 2

// flip takes a direction between the scene and a copy.
func (p parity) flip(v frame.Vec) frame.Vec {
	sign := func(axis int) float64 { return 1 - 2*float64(p>>axis&1) }
	return v.Mul(frame.V(sign(0), sign(1), sign(2)))
}

// fold returns the image between the mirrors of a point on an unfolded gaze, and the copy that the point is in.
func (t *Transport) fold(point frame.Vec) (frame.Vec, parity) {
	at, copied := point.Triple(), parity(0)
	for a, axis := range t.box.Axes() {
		if t.mirrors>>a&1 == 0 {
			continue
		}
		laps := math.Floor((at[a] - axis.Min) / axis.Length())
		if at[a] -= float64(laps * axis.Length()); int64(laps)&1 != 0 {
			at[a], copied = axis.Min+axis.Max-at[a], copied|1<<a
		}
	}
	return at.Vec(), copied
}

// turns returns the mirrors that a gaze has met an odd number of times before it gets to a distance.
func (t *Transport) turns(from, heading frame.Vec, distance float64) (turned parity) {
	if t.mirrors != 0 {
		_, turned = t.fold(from.Add(heading.Times(max(distance-t.tolerance, distance/2))))
	}
	return turned
}
