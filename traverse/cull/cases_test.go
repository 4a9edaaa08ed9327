package cull

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
)

// A source draws the numbers of one hard case.
type source struct {
	*rand.Rand
	number func() float64
}

var extremes = []float64{0, 0x1p-1074, 0x1p-1022, 0x1p-537, 1, 0x1p512, 0x1p1023, math.MaxFloat64}

// regimes each set up the numbers of a case, so as to strain the arithmetic in its own way.
var regimes = []struct {
	name   string
	number func(rng *rand.Rand) func() float64
}{
	{"lattice", func(rng *rand.Rand) func() float64 {
		return func() float64 { return float64(rng.IntN(9) - 4) }
	}},
	{"decimals", func(rng *rand.Rand) func() float64 {
		return func() float64 { return float64(rng.IntN(9)-4) / 10 }
	}},
	{"map coordinates", func(rng *rand.Rand) func() float64 {
		return func() float64 { return 5e6 + rng.Float64() }
	}},
	{"near sizes", func(rng *rand.Rand) func() float64 {
		return func() float64 { return math.Ldexp(rng.NormFloat64(), rng.IntN(8)) }
	}},
	{"one far scale", func(rng *rand.Rand) func() float64 {
		// Here products of one to four factors begin to underflow or overflow.
		scale := []int{-1060, -530, -350, -265, -250, -166, -125, 254, 340, 510, 1022}[rng.IntN(11)]
		return func() float64 { return math.Ldexp(4*rng.Float64()-2, scale) }
	}},
	{"all scales", func(rng *rand.Rand) func() float64 {
		return func() float64 { return math.Ldexp(2*rng.Float64()-1, rng.IntN(2098)-1074) }
	}},
	{"extremes", func(rng *rand.Rand) func() float64 {
		return func() float64 { return math.Copysign(extremes[rng.IntN(len(extremes))], rng.NormFloat64()) }
	}},
}

// forHardCases runs a check, which returns the true answer, on seeded cases from every regime.
// Each regime has to give more than one answer.
func forHardCases[Answer comparable](t *testing.T, cases int, check func(*testing.T, source) Answer) {
	if testing.Short() {
		cases /= 4
	}
	for seed, regime := range regimes {
		t.Run(regime.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(uint64(seed), 7))
			answers := map[Answer]bool{}
			for range cases {
				answers[check(t, source{rng, regime.number(rng)})] = true
			}
			if len(answers) < 2 {
				t.Errorf("every case had the same answer: %v", answers)
			}
		})
	}
}

func (s source) point() Point       { return Point{s.number(), s.number()} }
func (s source) vec() soa.Vec       { return soa.Vec{X: s.number(), Y: s.number(), Z: s.number()} }
func (s source) triangle() Triangle { return Triangle{s.point(), s.point(), s.point()} }

// nudge returns x or a neighbour, or a new number if that is not finite.
func (s source) nudge(x float64) float64 {
	if s.IntN(3) == 0 {
		x = math.Nextafter(x, math.Inf(s.IntN(2)-1))
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return s.number()
	}
	return x
}

// share returns a step along a line, often one that rounds little.
func (s source) share() float64 {
	if s.IntN(2) == 0 {
		return float64(s.IntN(7)-1) / 4
	}
	return s.Float64()
}

func (s source) nearLine(a, b Point) Point {
	share := s.share()
	return Point{s.nudge(a.X + share*(b.X-a.X)), s.nudge(a.Y + share*(b.Y-a.Y))}
}

// nearEdge returns a point on the line of an edge, but for rounding, or now and then any point.
func (s source) nearEdge(t Triangle) Point {
	corners := []Point{t.A, t.B, t.C, t.A, s.point()}
	i := s.IntN(4)
	return s.nearLine(corners[i], corners[i+1])
}

func (s source) nearRim(c Circle) Point {
	sin, cos := math.Sincos(2 * math.Pi * s.share())
	return Point{s.nudge(c.Centre.X + c.Radius*cos), s.nudge(c.Centre.Y + c.Radius*sin)}
}

func (s source) radius(x float64) float64 { return math.Abs(s.nudge(x)) }

func (s source) circleThrough(p Point) Circle {
	centre := s.point()
	return Circle{centre, s.radius(math.Hypot(centre.X-p.X, centre.Y-p.Y))}
}

func (s source) circleTouching(c Circle) Circle {
	other := s.circleThrough(c.Centre)
	other.Radius = s.radius(other.Radius - c.Radius)
	return other
}

// edgeOn returns a face that is edge-on to an eye, but for rounding, or now and then any face.
func (s source) edgeOn(eye soa.Vec, parallel bool) (a, b, c soa.Vec) {
	a, b = s.vec(), s.vec()
	if s.IntN(4) == 0 {
		return a, b, s.vec()
	}
	if !parallel {
		eye = soa.Vec{X: eye.X - a.X, Y: eye.Y - a.Y, Z: eye.Z - a.Z}
	}
	along, away := s.share(), s.share()
	mix := func(a, b, gaze float64) float64 { return s.nudge(a + along*(b-a) + away*gaze) }
	return a, b, soa.Vec{X: mix(a.X, b.X, eye.X), Y: mix(a.Y, b.Y, eye.Y), Z: mix(a.Z, b.Z, eye.Z)}
}

// eye returns a valid eye, and what it was made from.
func (s source) eye() (eye Eye, from soa.Vec, parallel bool) {
	from, front := s.vec(), Winding(2*s.IntN(2)-1)
	if s.IntN(2) == 0 && from != (soa.Vec{}) {
		return ParallelEye(from, front), from, true
	}
	return PointEye(from, front), from, false
}
