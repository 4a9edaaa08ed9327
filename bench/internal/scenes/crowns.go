package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
)

const crownsPerHectare = 350

// crownStand is leaf-filled ellipsoids on a periodic plot that grows with their number. Its map has
// an eye every half metre, up to a million of them.
func crownStand(w *World, rng *rand.Rand, size int) {
	side := 100 * math.Sqrt(float64(size)/crownsPerHectare)
	w.Box = endless(side, 32)
	w.mapEyes, w.mapHeight = min(int(4*side*side), 1<<20), 1
	w.eye = func(rng *rand.Rand, _, _ int) vec.V { return w.anywhere(rng) }
	for range size {
		centre := vec.New(between(rng, 0, side), between(rng, 0, side), between(rng, 10, 24))
		radius := between(rng, 2, 4.5)
		row := w.Scene.Ellipsoids.Add(single(centre), single(vec.New(radius, radius, between(rng, 4, 8))))
		w.Scene.Ellipsoids.SetLAD(row, between(rng, 0.3, 0.7))
	}
}
