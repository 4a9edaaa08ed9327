package kernel

import "math"

// Bounds is a box in whole units: its low corner and a tag, then minus its high corner and a zero.
// So the lesser of each lane makes the box around two, with the lesser tag.
type Bounds [Width]int32

// The lanes of [Bounds] that are no coordinates.
const (
	Tag   = 3
	Count = 7
)

// Empty bounds nothing.
var Empty = Bounds{far, far, far, far, far, far, far, 0}

const far = 1 << 29

// Grow makes the box hold another.
func (b *Bounds) Grow(other *Bounds) {
	for i := range b {
		b[i] = min(b[i], other[i])
	}
}

// Extent is the box around some boxes, and that around their centres, doubled.
type Extent struct{ Boxes, Centres Bounds }

// Add makes the extent hold a box.
func (e *Extent) Add(box *Bounds) {
	e.Boxes.Grow(box)
	for i := range box {
		e.Centres[i] = min(e.Centres[i], box[i]-box[i^(Width/2)])
	}
}

// NoExtent is that of no boxes.
var NoExtent = Extent{Empty, Bounds{2 * far, 2 * far, 2 * far, 2 * far, 2 * far, 2 * far, 2 * far, 2 * far}}

// MostBins bounds the bins along an axis.
const MostBins = 16

// Splitter parts boxes in two by the surface area heuristic. See Wald, "On fast Construction of
// SAH-based Bounding Volume Hierarchies", 2007. Where there is a vector, its first lanes are the axes.
type Splitter struct {
	Extent                 // of the boxes
	Sides   [2]Extent      // Partition sets those of the two parts
	Size    [Width]float32 // of a unit
	Scale   [Width]float32 // Evaluate sets the bins per unit of the doubled centres,
	Cost    [Width]float32 // the cost of the best plane, or +Inf if there is none,
	Plane   [Width]int32   // and how many bins are below it
	Grid    [MostBins][3]Bounds
	Beneath [MostBins][Width]float32 // the cost of all up to each bin

	Boxes        []Bounds
	Bins, Stride int   // Evaluate reads one box in each stride
	BlockBits    int32 // boxes cost by the block
	Axis         int   // Partition uses a plane across this,
	Cut          int32 // at half of this,
	Below        int   // and says how many boxes it has put first
}

// Evaluate finds the best plane across each axis.
func (s *Splitter) Evaluate() { run(s, evaluateVector, evaluatePortable) }

// Partition moves the boxes whose centres are below a plane to the front.
func (s *Splitter) Partition() { run(s, partitionVector, partitionPortable) }

// BinsInset keeps the highest centre in the last bin.
const BinsInset = 0.999

func (s *Splitter) bin(box *Bounds, axis int) int32 {
	return int32(float32(box[axis]-box[axis+Width/2]-s.Centres[axis]) * s.Scale[axis])
}

func evaluatePortable(s *Splitter) {
	for a := range 3 {
		s.Scale[a] = float32(float32(s.Bins)*BinsInset) / float32(1-s.Centres[a]-s.Centres[a+Width/2])
		for k := range s.Bins {
			s.Grid[k][a] = Empty
		}
		for i := 0; i < len(s.Boxes); i += s.Stride {
			bin := &s.Grid[s.bin(&s.Boxes[i], a)][a]
			bin.Grow(&s.Boxes[i])
			bin[Count]--
		}
		sum := Empty
		for k := range s.Bins - 1 {
			s.Beneath[k][a] = s.cost(&sum, &s.Grid[k][a])
		}
		sum, s.Cost[a], s.Plane[a] = Empty, float32(math.Inf(1)), 0
		for k := s.Bins - 1; k > 0; k-- {
			if cost := s.cost(&sum, &s.Grid[k][a]) + s.Beneath[k-1][a]; cost < s.Cost[a] {
				s.Cost[a], s.Plane[a] = cost, int32(k)
			}
		}
	}
}

// cost adds a bin to a sum, and returns the sum's area times its blocks.
func (s *Splitter) cost(sum, bin *Bounds) float32 {
	count := sum[Count] + bin[Count]
	sum.Grow(bin)
	if sum[Count] = count; count == 0 {
		return float32(math.Inf(1))
	}
	return float32(s.Area(sum) * float32(-(count >> s.BlockBits)))
}

// Area returns half the surface of a box.
func (s *Splitter) Area(b *Bounds) float32 {
	side := func(a int) float32 { return float32(float32(b[a]+b[a+Width/2]) * s.Size[a]) }
	x, y, z := side(0), side(1), side(2)
	return float32(x*(y+z)) + float32(y*z)
}

func partitionPortable(s *Splitter) {
	s.Below, s.Sides = 0, [2]Extent{NoExtent, NoExtent}
	for i, box := range s.Boxes {
		s.Boxes[i], s.Boxes[s.Below] = s.Boxes[s.Below], box
		if box[s.Axis]-box[s.Axis+Width/2] < s.Cut {
			s.Sides[0].Add(&box)
			s.Below++
		} else {
			s.Sides[1].Add(&box)
		}
	}
}
