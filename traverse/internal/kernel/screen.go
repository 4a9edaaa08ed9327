package kernel

const (
	// MostEyes is the most eyes on a screen.
	MostEyes = 1 << 16

	// MostRows is the most rows of bins.
	MostRows = 1 << 10

	places = MostEyes + (MostRows+2)*Width
)

// Screen holds eyes as seen along a direction: u and v across it, and t along it. They are sorted
// into bins, row by row, so that those under a shadow are a few runs. Each row ends with a further
// bin that holds a vector of dark stand-ins, so a vector that overruns a run stays in its row.
type Screen struct {
	At     [3][places]float32
	Depth  [places]uint32
	Eye    [places]int32 // the eye at each place; the last vector is filled with valid ones
	Bin    [places]int32
	Offset [MostEyes][4]float32 // of each eye, from the middle of them all

	Count, Kept, Doubts int

	// Binary is set if everything is opaque and there is no range. A depth may then be the bits of
	// the best score, since those of 2 are Dark, and it is unsure if it is between that and zero.
	Binary bool
	Doubt  uint32        // the bits that make a depth unsure
	Axes   [3][3]float32 // u, v and t

	// An eye is in the column u*Scale[0] + Shift[0], from 0 to Last[0], and likewise in a row.
	Scale, Shift, Last [2]float32
	Starts             []uint32 // the first place of each bin
}

// Pitch returns the number of bins in a row.
func (s *Screen) Pitch() int32 { return int32(s.Last[0]) + 2 }

// projectPortable sets At and Bin from Eye.
func projectPortable(s *Screen) {
	for i, eye := range s.Eye[:whole(s.Count)] {
		for k, axis := range &s.Axes {
			s.At[k][i] = dot(axis[0], s.Offset[eye][0], axis[1], s.Offset[eye][1], axis[2], s.Offset[eye][2])
		}
		col := floor(lesser(greater(s.bin(0, s.At[0][i]), 0), s.Last[0]))
		row := floor(lesser(greater(s.bin(1, s.At[1][i]), 0), s.Last[1]))
		s.Bin[i] = int32(float32(row*(s.Last[0]+2)) + col)
	}
}

func (s *Screen) bin(k int, x float32) float32 { return float32(x*s.Scale[k]) + s.Shift[k] }

// Cover returns the first and the last column (k = 0) or row (k = 1) that a shadow reaches.
func (s *Screen) Cover(k int, low, high float32) (first, last int32) {
	return int32(floor(lesser(greater(s.bin(k, low), 0), s.Last[k]+1))), int32(floor(greater(lesser(s.bin(k, high), s.Last[k]), -1)))
}

// litPortable counts the places that are not dark.
func litPortable(s *Screen) {
	s.Kept = 0
	for _, depth := range s.Depth[:s.Count] {
		s.Kept += int(^depth >> 30 & 1)
	}
}

// keepPortable packs the eyes and depths that are not dark, and counts those that are unsure.
func keepPortable(s *Screen) {
	s.Kept, s.Doubts = 0, 0
	for i, depth := range s.Depth[:s.Count] {
		s.Eye[s.Kept], s.Depth[s.Kept] = s.Eye[i], depth
		if s.Kept += int(^depth >> 30 & 1); depth&s.Doubt != 0 && depth < Dark {
			s.Doubts++
		}
	}
}

// Lit returns the number of places that are not dark.
func (s *Screen) Lit() int {
	copy(s.Depth[s.Count:], darkVector[:])
	run(s, litVector, litPortable)
	return s.Kept
}

// Sift leaves only the eyes that are neither dark nor unsure, with their depths, and appends the
// unsure to a list. The bins are then void.
func (s *Screen) Sift(unsure []int32) []int32 {
	copy(s.Depth[s.Count:], darkVector[:])
	if s.Doubt = Unsure; s.Binary {
		s.Doubt = Dark - 1
	}
	run(s, keepVector, keepPortable)
	s.Count = s.Kept
	for i := s.Count - 1; s.Doubts > 0; i-- {
		if s.Depth[i]&s.Doubt != 0 {
			unsure, s.Count, s.Doubts = append(unsure, s.Eye[i]), s.Count-1, s.Doubts-1
			s.Eye[i], s.Depth[i] = s.Eye[s.Count], s.Depth[s.Count]
		}
	}
	return unsure
}

var darkVector = [Width]uint32{Dark, Dark, Dark, Dark, Dark, Dark, Dark, Dark}
