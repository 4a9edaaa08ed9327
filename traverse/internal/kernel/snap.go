package kernel

import "math"

// Snapper converts a cluster of triangles from the world to whole units.
type Snapper struct {
	Columns          [3][3][]float64 // corner, axis
	Low, Scale, Half [3]float64      // as in a frame
	Slope            [2]float64
	Least, Most      [3]int32 // the corners that are in the box

	First, Count int
	At           [3][3][LeafSize]int32 // corner, axis
	Middle       [3][LeafSize]int32    // of the bounds
	Size         [LeafSize]int32       // their longest side; negative, and the rest void, if not in the box

	Places    []uint32
	Row       int32
	Triangles [][3][3]int32
	Rows      []int32

	tail [3][3][LeafSize]float64
}

// Snap converts a run of rows.
func (s *Snapper) Snap(first, end int) {
	s.First, s.Count = first, end-first
	if first+whole(s.Count) <= len(s.Columns[0][0]) {
		run(s, snapVector, snapPortable)
		return
	}
	columns := s.Columns // a whole vector would read past their end
	for i := range 9 {
		copy(s.tail[i/3][i%3][:], columns[i/3][i%3][first:end])
		s.Columns[i/3][i%3] = s.tail[i/3][i%3][:]
	}
	s.First = 0
	run(s, snapVector, snapPortable)
	s.Columns = columns
}

func snapPortable(s *Snapper) {
	for i := range whole(s.Count) {
		for k := range s.Columns {
			from := &s.Columns[k]
			x, y := from[0][s.First+i]-s.Low[0], from[1][s.First+i]-s.Low[1]
			z := from[2][s.First+i] - s.Low[2] - float64(s.Slope[0]*x) - float64(s.Slope[1]*y)
			for a, offset := range [3]float64{x, y, z} {
				s.At[k][a][i] = math.MinInt32
				if at := math.RoundToEven(float64(offset*s.Scale[a]) - s.Half[a]); math.Abs(at) <= math.MaxInt32 {
					s.At[k][a][i] = int32(at)
				}
			}
		}
		var size int32
		var outside bool
		for a := range 3 {
			p, q, r := s.At[0][a][i], s.At[1][a][i], s.At[2][a][i]
			low, high := min(p, q, r), max(p, q, r)
			outside = outside || low < s.Least[a] || high > s.Most[a]
			s.Middle[a][i], size = (low+high)>>1, max(size, high-low)
		}
		if s.Size[i] = size; outside {
			s.Size[i] = -1
		}
	}
}

// Store writes each triangle that is in the box, and its row, to its place. There must be places
// for the cluster, with room for [Ahead] more.
func (s *Snapper) Store(places []uint32, firstRow int32, triangles [][3][3]int32, rows []int32) {
	s.Places, s.Row, s.Triangles, s.Rows = places[:s.Count+Ahead], firstRow, triangles, rows
	run(s, storeVector, storePortable)
}

func storePortable(s *Snapper) {
	for i, size := range s.Size[:s.Count] {
		if size < 0 {
			continue
		}
		t := &s.Triangles[s.Places[i]]
		for corner := range t {
			t[corner][0], t[corner][1], t[corner][2] = s.At[corner][0][i], s.At[corner][1][i], s.At[corner][2][i]
		}
		s.Rows[s.Places[i]] = s.Row + int32(i)
	}
}
