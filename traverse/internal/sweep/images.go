package sweep

import "github.com/gazegrid/gazegrid/traverse/internal/frame"

// maxLaps bounds how many boxes away an image may be, which keeps its offset exact in float32.
const maxLaps = 1 << 14

// imageTransform returns where a coordinate x of the box lies in the image that is so many laps
// along an axis: at sign*x + shift.
func imageTransform(f *frame.Frame, axis, lap int) (sign, shift float64) {
	return f.Tilings[axis].Sign(lap), float64(lap) * 2 * f.Half[axis]
}
