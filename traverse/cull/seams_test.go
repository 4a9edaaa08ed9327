package cull

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
)

// cutUp covers a rectangle with smaller ones whose corners lie on each other's edges.
func cutUp(random *rand.Rand, x0, y0, x1, y1 float64, depth int, cover func(x0, y0, x1, y1 float64)) {
	share := 0.3 + 0.4*random.Float64()
	switch x, y := x0+share*(x1-x0), y0+share*(y1-y0); {
	case depth == 0:
		cover(x0, y0, x1, y1)
	case x1-x0 > y1-y0:
		cutUp(random, x0, y0, x, y1, depth-1, cover)
		cutUp(random, x, y0, x1, y1, random.IntN(depth), cover)
	default:
		cutUp(random, x0, y0, x1, y, depth-1, cover)
		cutUp(random, x0, y, x1, y1, random.IntN(depth), cover)
	}
}

func outlineLength(t *testing.T, triangles *soa.Triangles) (length float64) {
	for _, e := range trace(t, newMesh(t, triangles), ParallelEye(soa.Vec{Z: -1}, CounterClockwise), &Outline{}).Edges {
		length += math.Hypot(e.To.X-e.From.X, e.To.Y-e.From.Y)
	}
	return length
}

func TestAPatchworkHasOnlyItsRimForAnOutline(t *testing.T) {
	for name, save := range map[string]func(float64) float64{
		"float64":         func(x float64) float64 { return x },
		"float32":         func(x float64) float64 { return float64(float32(x)) },
		"six decimals":    func(x float64) float64 { return math.Round(x*1e6) / 1e6 },
		"map coordinates": func(x float64) float64 { return x + 5412000 },
	} {
		for seed := range uint64(30) {
			random := rand.New(rand.NewPCG(seed, 1))
			sin, cos := math.Sincos(float64(seed))
			at := func(x, y float64) soa.Vec {
				return soa.Vec{X: save(x*cos - y*sin), Y: save(x*sin + y*cos), Z: save(0.3 * x)}
			}
			var patches soa.Triangles
			cutUp(random, 0, 0, 3, 2, 7, func(x0, y0, x1, y1 float64) {
				patches.Add(at(x0, y0), at(x1, y0), at(x1, y1))
				patches.Add(at(x0, y0), at(x1, y1), at(x0, y1))
			})
			if got := outlineLength(t, &patches); math.Abs(got-10) > 1e-4 {
				t.Errorf("%s, seed %d: the outline is %g long, want 10", name, seed, got)
			}
		}
	}
}

func TestAGapIsNoSeamAndADistantFaceMeltsNothing(t *testing.T) {
	var triangles soa.Triangles
	for _, x := range []float64{0, 1.001, 2.002, 5e6} {
		triangles.Add(soa.Vec{X: x}, soa.Vec{X: x + 1}, soa.Vec{X: x + 1, Y: 1})
		triangles.Add(soa.Vec{X: x}, soa.Vec{X: x + 1, Y: 1}, soa.Vec{X: x, Y: 1})
	}
	if got := outlineLength(t, &triangles); math.Abs(got-16) > 1e-6 {
		t.Errorf("the outline is %g long, want four squares", got)
	}
}
