package sweep

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// MostPixels is the longest side of a lattice.
const MostPixels = kernel.MostPixels

// Lattice is a rectangle of eyes at one height. Its measures are in units.
type Lattice struct {
	*Storeys
	Origin frame.Triple // the first eye
	Step   [2]float64   // to the next column and to the next row
	Size   [2]int       // columns and rows
}

// Storeys lists a stock's bricks from the ground up, by the height of their feet. Within a storey
// they keep their order, which keeps the painting in cache.
type Storeys struct {
	*geom.Geometry
	storeys []storey
}

type storey struct {
	floor   float64 // no brick here or above is lower
	bricks  []brick
	objects int // here and above
}

type brick struct {
	*geom.Node
	set *geom.Set
}

// announce has the brick prefetched while the one before it is loaded.
func (b brick) announce(to *kernel.Corners) {
	if b.set.Shape == soa.Triangle {
		to.Next = &b.set.Triangles[b.First]
	}
}

// NewStoreys sorts the bricks of a stock.
func NewStoreys(s *geom.Geometry) *Storeys {
	var bricks []brick
	low, high, heights := math.Inf(1), math.Inf(-1), 0.0
	for _, set := range s.Sets {
		for i := range set.Tree {
			if n := &set.Tree[i]; n.Leaf() {
				bricks = append(bricks, brick{n, set})
				low, high = min(low, float64(n.Low[2])), max(high, float64(n.Low[2]))
				heights += float64(n.High[2] - n.Low[2])
			}
		}
	}
	if len(bricks) == 0 {
		return &Storeys{Geometry: s}
	}
	const most, fewestBricks = 64, 16
	height := max(heights/float64(len(bricks))/2, (high-low)/float64(min(most, len(bricks)/fewestBricks+1)), 1)
	storeys := make([]storey, int((high-low)/height)+1)
	for _, b := range bricks {
		here := &storeys[int((float64(b.Low[2])-low)/height)]
		if len(here.bricks) == 0 || float64(b.Low[2]) < here.floor {
			here.floor = float64(b.Low[2])
		}
		here.bricks, here.objects = append(here.bricks, b), here.objects+int(b.Count)
	}
	storeys = slices.DeleteFunc(storeys, func(s storey) bool { return len(s.bricks) == 0 })
	for i := len(storeys) - 2; i >= 0; i-- {
		storeys[i].objects += storeys[i+1].objects
	}
	return &Storeys{s, storeys}
}

// Shadow is what a lattice painted for one direction.
type Shadow struct {
	// Dark has a bit for each eye, in lines of Pitch words. They run along the lattice's rows, or
	// if Along is 1, its columns. It is empty if no eye is dark.
	Dark         []uint32
	Along, Pitch int

	// Clear is how far the other eyes are known to see: +Inf if to the sky.
	Clear float64

	// Rasters is how many of the stock's were painted: none, a height field's columns, or those
	// and its canopy. Depths is the canopy's optical depth, for each bit of Dark, or else empty.
	Rasters int
	Depths  []uint32

	layers                   uint32
	low, high, tallest, roof float64 // bounds on the bricks that were painted
	lowestLeft               float64
	surfacesLeft             bool
	blur                     float64 // bounds how far a painted edge may be off; metric
}

// took reports whether a brick was painted. The others need a test of depth, of matter or of
// walls, or are above where the painting stopped.
func (s *Shadow) took(n *geom.Node) bool {
	low, high := float64(n.Low[2]), float64(n.High[2])
	return n.Plain&s.layers != 0 && low > s.low && low < s.roof && high < s.high && high-low < s.tallest
}

// settles reports whether nothing under a node is left for a beam.
func (s *Shadow) settles(set *geom.Set, n *geom.Node) bool {
	return set.Shape <= soa.Disc && !s.surfacesLeft || n.Leaf() && s.took(n)
}

// begin readies a shadow for painting.
func (l *Lattice) begin(s *Shadow, d *Direction) {
	// Shadows are long in the sun's direction, and a span costs the same at any length.
	*s = Shadow{Dark: s.Dark[:0], layers: d.Layers, roof: math.Inf(1), lowestLeft: math.Inf(1)}
	if math.Abs(d.Dir[1]/l.Step[1]) > math.Abs(d.Dir[0]/l.Step[0]) {
		s.Along = 1
	}
	s.Pitch = l.Size[s.Along]/32 + 1
	s.low = l.Origin[2] + frame.Grazing*l.Tol*d.Dir[2] + geom.BoundsEpsilon
	s.high = l.Origin[2] + d.Farther*d.Dir[2] - geom.BoundsEpsilon

	// A brick is painted in each image of a rectangle, so its shadow must not cross too many.
	const mostImages = 64
	laps := frame.Triple{}
	for a := range 2 {
		if repeats(l.Frame, a) {
			laps[a] = math.Abs(d.Dir[a]/d.Dir[2]) / (2 * l.Half[a])
		}
	}
	s.tallest = math.Sqrt(mostImages / (laps[0] * laps[1]))

	extent := l.ToMetric(frame.V(math.Abs(l.Step[0])*float64(l.Size[0]), math.Abs(l.Step[1])*float64(l.Size[1]), 0))
	travel := min((l.Half[2]-l.Origin[2])/d.Dir[2], d.Farther)
	s.blur = 0x1p-22 * (extent.Len() + l.ToMetric(l.Origin.Vec().Abs()).Len() + travel + l.Longest)
}

// share estimates how many times the lattice meets each object: less than once if it is small.
func (l *Lattice) share() float64 {
	share := 1.0
	for a := range 2 {
		periods := math.Abs(l.Step[a]) * float64(l.Size[a]) / (2 * l.Half[a])
		if !l.Wraps[a] {
			periods = min(periods, 1)
		}
		share *= periods
	}
	return share
}

// Paintable reports whether the lattice is neither too fine for float32 nor many periods wide.
func (l *Lattice) Paintable() bool {
	const mostPeriods = 64
	for a, step := range l.Step {
		if math.Abs(step) < 1 || math.Abs(step)*float64(l.Size[a]) > mostPeriods*2*l.Half[a] {
			return false
		}
	}
	return true
}
