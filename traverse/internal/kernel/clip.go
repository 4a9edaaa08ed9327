package kernel

// MostSegments is the room of [Segments].
const MostSegments = 1024

// Doubtful is the depth of a gaze that a sweep of rasters leaves to the walk.
const Doubtful = Dark + Unsure

// Segments are the parts of parallel gazes that lie in one raster. Their places are along the raster's axes,
// turned so that none falls along the gaze, and their times are metric.
type Segments struct {
	From         [3][MostSegments + Width]float32
	Enter, Leave [MostSegments + Width]float32
	Eye          [MostSegments + Width]int32   // the gaze's eye
	Strip        [MostSegments + Width]int32   // its place in a line of [Strips]
	Sum          [MostSegments + Width]float32 // of the leaves that it has passed
	Len          int

	// A kernel lists here the segments that it has finished, unless they pass all light.
	Ended  [MostSegments + Width]int32
	Depths [MostSegments + Width]uint32
	Done   int

	Pace, Inverse [3]float32
	Epsilon       float32 // in cells; more than float32 can do to a place
	Extinction    float32 // depth per Sum
}

// Clipper cuts gazes to the box of a raster.
type Clipper struct {
	Offsets [4][]float32 // by eye: x, y and z from a middle, and the headroom to the ceiling
	Depths  []uint32     // by eye, in whole vectors; a gaze that is dark or doubtful is passed over
	Next    int

	Level           [2][2]float32 // takes x and y to the first two axes
	Upright         float32       // and z to the third
	Shift           [3]float32
	Near, Far       [3]float32
	Begin, End      float32 // the times of the start and of the range
	PerRise, Passed float32 // the ceiling is at headroom*PerRise - Passed

	// A gaze is in the strip whose number is the sum of these terms of its first two axes and of 1, and in
	// one of its Phases. Those are PhasePitch apart.
	Across             [3]float32
	Phases, PhasePitch float32
}

// Clip adds segments until they have no room, or the eyes are used up.
func (c *Clipper) Clip(s *Segments) { runOn(c, s, clipVector, clipPortable) }

func clipPortable(c *Clipper, s *Segments) {
	for ; c.Next < len(c.Depths) && s.Len <= MostSegments-Width; c.Next += Width {
		for number := c.Next; number < c.Next+Width; number++ {
			eye := [4]float32{c.Offsets[0][number], c.Offsets[1][number], c.Offsets[2][number], c.Offsets[3][number]}
			from := [3]float32{2: float32(eye[2]*c.Upright) + c.Shift[2]}
			enter, leave := c.Begin, lesser(float32(eye[3]*c.PerRise)-c.Passed, c.End)
			for a := range from {
				if a < 2 {
					from[a] = float32(eye[0]*c.Level[a][0]) + float32(eye[1]*c.Level[a][1]) + c.Shift[a]
				}
				enter, leave = greater((c.Near[a]-from[a])*s.Inverse[a], enter), lesser((c.Far[a]-from[a])*s.Inverse[a], leave)
			}
			if c.Depths[number] >= Dark || !(enter < leave) {
				continue
			}
			across, i := float32(from[0]*c.Across[0])+float32(from[1]*c.Across[1])+c.Across[2], s.Len
			s.From[0][i], s.From[1][i], s.From[2][i] = from[0], from[1], from[2]
			s.Enter[i], s.Leave[i], s.Eye[i], s.Sum[i] = enter, leave, int32(number), 0
			s.Strip[i] = nearest(floor(across) + float32(floor((across-floor(across))*c.Phases)*c.PhasePitch))
			s.Len++
		}
	}
}

// Sorter lists the eyes whose gazes are not dark.
type Sorter struct {
	Depths []uint32 // by eye, in whole vectors

	// These have room for all the eyes. Passing has the depths of Sky.
	Sky, Unsure    []int32
	Passing        []uint32
	Skies, Unsures int
}

// Sort fills the lists, and sets their lengths.
func (s *Sorter) Sort() { run(s, sortEyesVector, sortEyesPortable) }

func sortEyesPortable(s *Sorter) {
	s.Skies, s.Unsures = 0, 0
	for eye, depth := range s.Depths {
		if depth < Dark {
			s.Sky[s.Skies], s.Passing[s.Skies] = int32(eye), depth
			s.Skies++
		} else if depth == Doubtful {
			s.Unsure[s.Unsures] = int32(eye)
			s.Unsures++
		}
	}
}

// finish lists a segment's result.
func (s *Segments) finish(i int, depth uint32) {
	if depth > 0 {
		s.Ended[s.Done], s.Depths[s.Done] = s.Eye[i], depth
		s.Done++
	}
}

func (s *Segments) depthOf(sum float32) uint32 {
	return uint32(nearest(lesser(greater(sum*s.Extinction, 0), Dark)))
}

// clamped keeps a read within an array, whatever rounding has done to its index.
func clamped(index, last int32) uint32 { return min(uint32(index), uint32(last)) }
