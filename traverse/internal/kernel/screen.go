package kernel

// MostEyes is the most eyes on a screen.
const MostEyes = 1 << 15

// Eyes holds one number for each eye of a screen.
type Eyes[T any] = [MostEyes + Width]T

// Screen holds eyes as seen along a direction: u and v across it, and t along it. They are sorted
// into bins, row by row, so that those under a shadow are a few runs of whole vectors.
type Screen struct {
	Offset [3]Eyes[float32] // of all the eyes, from their middle
	Axes   [3][3]float32    // u, v and t

	// An eye is in the column u*Scale[0] + Shift[0], from 0 to Last[0], and likewise in a row.
	Scale, Shift, Last [2]float32
	Starts             []uint32 // the first place of each bin, and one more

	Count int
	Eye   Eyes[int32] // the eye at each place; the last vector is filled with valid ones
	At    [3]Eyes[float32]
	Bin   Eyes[int32]
	Depth Eyes[uint32]
}

// projectPortable sets At and Bin from Eye.
func projectPortable(s *Screen) {
	for i, eye := range s.Eye[:whole(s.Count)] {
		for k, axis := range &s.Axes {
			s.At[k][i] = dot(axis[0], s.Offset[0][eye], axis[1], s.Offset[1][eye], axis[2], s.Offset[2][eye])
		}
		col := floor(lesser(greater(s.bin(0, s.At[0][i]), 0), s.Last[0]))
		row := floor(lesser(greater(s.bin(1, s.At[1][i]), 0), s.Last[1]))
		s.Bin[i] = int32(float32(row*(s.Last[0]+1)) + col)
	}
}

func (s *Screen) bin(k int, x float32) float32 { return float32(x*s.Scale[k]) + s.Shift[k] }

// Cover returns the first and the last column (k = 0) or row (k = 1) that a shadow reaches.
func (s *Screen) Cover(k int, low, high float32) (first, last int32) {
	return int32(floor(lesser(greater(s.bin(k, low), 0), s.Last[k]+1))), int32(floor(greater(lesser(s.bin(k, high), s.Last[k]), -1)))
}

// Darken adds to the depth at a place, or if that is not sure, marks it.
func (s *Screen) Darken(place int, depth uint32, sure bool) {
	if sure {
		s.Depth[place] = min(s.Depth[place]+depth, Dark)
	} else {
		s.Depth[place] = min(s.Depth[place]|Unsure, Dark)
	}
}
