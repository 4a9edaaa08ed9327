package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// blocks is a block world 128 cells high, with so many in all: rolling hills with trees on them. Gazes go
// any way from the eyes of players who stand on the ground.
func blocks(w *World, rng *rand.Rand, cells int) {
	const height, cellsPerTree = 128, 150
	side := max(int(math.Round(math.Sqrt(float64(cells)/height))), 8)
	across := boundary.Absorptive(0, float64(side))
	w.Box = boundary.Box{X: across, Y: across, Z: boundary.Absorptive(0, height)}
	v := soa.SolidVoxels{Cell: soa.Vec{X: 1, Y: 1, Z: 1}, NX: side, NY: side, NZ: height, Kind: make([]uint8, side*side*height)}
	var waves [10]vec.V // with the phase as z
	for i := range waves {
		sin, cos := math.Sincos(between(rng, 0, 2*math.Pi))
		waves[i] = vec.New(cos, sin, 0).Times(0.015 * math.Pow(1.45, float64(i))).Plus(vec.New(0, 0, between(rng, 0, 2*math.Pi)))
	}
	ground := make([]int, side*side)
	for i := range ground {
		z := 56.0
		for k, wave := range waves {
			z += 10 * math.Pow(0.68, float64(k)) * math.Sin(wave.Dot(vec.New(float64(i%side), float64(i/side), 1)))
		}
		ground[i] = int(z)
		for k := range ground[i] {
			v.Kind[k*len(ground)+i] = 1
		}
	}
	for range len(ground) / cellsPerTree {
		foot := (2+rng.IntN(side-4))*side + 2 + rng.IntN(side-4)
		for i := range 7 * 25 {
			if x, y, z := i%5-2, i/5%5-2, i/25; x == 0 && y == 0 || z >= 4 && x*x+y*y <= 17-2*z {
				v.Kind[(ground[foot]+z)*len(ground)+foot+y*side+x] = 2
			}
		}
	}
	w.Scene.SolidVoxels, w.mapHeight = []soa.SolidVoxels{v}, 60
	w.view = w.viewFromCorner()
	w.eye = func(rng *rand.Rand, _, _ int) vec.V {
		for {
			if i := rng.IntN(len(ground)); v.Kind[(ground[i]+1)*len(ground)+i] == 0 {
				return vec.New(float64(i%side)+between(rng, 0.1, 0.9), float64(i/side)+between(rng, 0.1, 0.9), float64(ground[i])+1.6)
			}
		}
	}
	w.gaze = func(rng *rand.Rand, _ int) (from, dir vec.V) { return w.eye(rng, 0, 0), vec.OnSphere(rng) }
}
