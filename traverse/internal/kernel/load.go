package kernel

import "slices"

// Corners holds a cluster of triangles as columns.
type Corners struct {
	At    [3][3]Column  // corner, axis
	From  [][3][3]int32 // at most LeafSize, with room behind them for a vector
	Next  *[3][3]int32  // what will be loaded next, as a hint
	Zero  [3]int32      // subtracted from every corner
	Count int
	_     [8]byte // keeps the vectors of a struct that follows aligned
}

// Load fills the columns. What is behind the triangles fills the last vector.
func (c *Corners) Load(triangles [][3][3]int32, zero [3]int32) {
	c.From, c.Zero, c.Count = triangles[:whole(len(triangles))], zero, len(triangles)
	run(c, loadVector, loadPortable)
}

// Pad fills the last vector with repeats.
func (c *Corners) Pad() {
	for corner := range c.At {
		for a := range c.At[corner] {
			Pad(&c.At[corner][a], c.Count)
		}
	}
}

// Pad fills a column's last vector with repeats of its last number.
func Pad(column *Column, count int) {
	tail := column[count:whole(count)]
	for i := range tail {
		tail[i] = column[count-1]
	}
}

func loadPortable(c *Corners) {
	for i := range c.From {
		for corner, point := range &c.From[i] {
			for a, x := range point {
				c.At[corner][a][i] = float32(x - c.Zero[a])
			}
		}
	}
}

// Boxes holds the bounding boxes of a cluster as columns.
type Boxes struct {
	Low, High [3]Column
	Surveyed  [3]struct{ Low, High, Sides [Width]float32 } // lane by lane
	Count     int
}

func boundPortable(c *Corners, b *Boxes) {
	b.Count = c.Count
	for a := range 3 {
		for i := range whole(c.Count) {
			p, q, r := c.At[0][a][i], c.At[1][a][i], c.At[2][a][i]
			b.Low[a][i], b.High[a][i] = lesser(lesser(p, q), r), greater(greater(p, q), r)
		}
	}
}

// Survey returns the bounds of all the boxes, and their mean sides.
func (b *Boxes) Survey() (low, high, size [3]float32) {
	run(b, surveyVector, surveyPortable)
	for a, lanes := range &b.Surveyed {
		low[a], high[a] = slices.Min(lanes.Low[:]), slices.Max(lanes.High[:])
		for _, sum := range lanes.Sides {
			size[a] += sum / float32(whole(b.Count))
		}
	}
	return low, high, size
}

func surveyPortable(b *Boxes) {
	for a := range b.Surveyed {
		s := &b.Surveyed[a]
		s.Low, s.High, s.Sides = [Width]float32(b.Low[a][:]), [Width]float32(b.High[a][:]), [Width]float32{}
		for i := range whole(b.Count) {
			low, high, lane := b.Low[a][i], b.High[a][i], i%Width
			s.Low[lane], s.High[lane] = lesser(s.Low[lane], low), greater(s.High[lane], high)
			s.Sides[lane] += high - low
		}
	}
}
