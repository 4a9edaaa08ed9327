package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// cullNumber draws from a coarse lattice, where ties are common. It often strays by about as much
// as a bound, and now and then to the ends of float64.
func cullNumber(rng *rand.Rand) float64 {
	x := float64(rng.IntN(7) - 3)
	switch rng.IntN(40) {
	case 0:
		return []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 1e200, -1e-200, 5e-324}[rng.IntN(7)]
	case 1, 2, 3, 4, 5, 6, 7, 8:
		return x + 0x1p-47*rng.NormFloat64()
	}
	return x
}

func randomCuller(rng *rand.Rand, test CullTest, rows int) Culler {
	draw := func() float64 { return cullNumber(rng) }
	c := Culler{
		Test: test, Centre: [2]float64{draw(), draw()}, Radius: math.Abs(draw()),
		Corners: [3][2]float64{{draw(), draw()}, {draw(), draw()}, {draw(), draw()}},
		Eye:     [3]float64{draw(), draw(), draw()}, Weight: float64(rng.IntN(2)),
	}
	for i := range c.Columns {
		for range rows {
			c.Columns[i] = append(c.Columns[i], draw())
		}
	}
	for i := 0; test >= CullSpheres && i < len(c.Planes); i++ {
		p := &c.Planes[i]
		p.Normal[i/2], p.Size[i/2], p.Offset = float64(i%2*2-1), 1, float64(rng.IntN(4))
	}
	for i := range c.Doubted {
		c.Doubted[i] = uint8(rng.Uint32()) // as an earlier block might have left it
	}
	return c
}

func TestCullTwinsAgree(t *testing.T) {
	if !vector {
		t.Skip("there is no vector kernel here")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for test := CullByCircle; test <= CullBoxes; test++ {
		var dropped, sure, doubted int
		for range 40 {
			for _, count := range []int{0, Width, 3 * Width, CullBlock - Width, CullBlock} {
				first := rng.IntN(11)
				twin := randomCuller(rng, test, first+count)
				portable := twin
				kept := twin.Cull(first, count)
				portable.First, portable.Count = first, count
				cullPortable(&portable)
				if want := portable.Kept[:portable.Found]; !slices.Equal(kept, want) {
					t.Fatalf("test %d on %d rows keeps %v, want %v", test, count, kept, want)
				}
				if twin.Doubts != portable.Doubts || twin.Doubted != portable.Doubted {
					t.Fatalf("test %d on %d rows doubts %d: %x, want %d: %x", test, count, twin.Doubts, twin.Doubted, portable.Doubts, portable.Doubted)
				}
				dropped, sure, doubted = dropped+count-len(kept), sure+len(kept)-twin.Doubts, doubted+twin.Doubts
			}
		}
		if min(dropped, sure, doubted) < 100 {
			t.Errorf("test %d was barely tried: %d dropped, %d sure, %d in doubt", test, dropped, sure, doubted)
		}
	}
}
