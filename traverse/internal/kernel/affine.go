package kernel

import "math"

// Affine maps the corners of triangles, and rounds them to whole units that fit an int32.
type Affine struct {
	Columns [4]Quad // what a corner's x, y and z add; and the constant

	// From and To have equal lengths, and room behind them for one more number.
	From, To [][3][3]int32
}

// Map fills To.
func (a *Affine) Map() { run(a, affineVector, affinePortable) }

func affinePortable(a *Affine) {
	c := &a.Columns
	for i := range a.From {
		for k, corner := range &a.From[i] {
			x, y, z := float64(corner[0]), float64(corner[1]), float64(corner[2])
			for axis := range 3 {
				at := c[3][axis] + (float64(c[0][axis]*x) + float64(c[1][axis]*y) + float64(c[2][axis]*z))
				a.To[i][k][axis] = int32(math.RoundToEven(at))
			}
		}
	}
}
