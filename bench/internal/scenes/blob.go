package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
)

// blob is one smooth closed surface of even triangles, like a scanned statue: a ball with waves on it.
func blob(w *World, rng *rand.Rand, triangles int) {
	const half = 1.5 // of the box; the waves add less than 0.5 to the radius of 1
	across := boundary.Absorptive(-half, half)
	w.Box = boundary.Box{X: across, Y: across, Z: across}

	var waves [12]struct {
		vector           vec.V
		amplitude, phase float64
	}
	for i := range waves {
		frequency := float64(3 + i)
		waves[i].vector = vec.OnSphere(rng).Times(frequency)
		waves[i].amplitude = 0.28 / frequency
		waves[i].phase = between(rng, 0, 2*math.Pi)
	}
	tiles := max(1, int(math.Round(math.Sqrt(float64(triangles)/12))))
	w.addGlobe(tiles, func(dir vec.V) vec.V {
		radius := 1.0
		for _, wave := range waves {
			radius += wave.amplitude * math.Sin(dir.Dot(wave.vector)+wave.phase)
		}
		return dir.Times(radius)
	})
	w.gaze = w.anyGaze
	w.view = w.viewFromCorner()
}

// addGlobe adds a closed surface that faces outwards: a cube with so many tiles along each edge,
// whose vertices are placed by their unit directions from its centre.
func (w *World) addGlobe(tiles int, place func(dir vec.V) vec.V) {
	for face := range 6 {
		axis, sign := face%3, face/3*2-1
		vertex := func(i, j int) vec.V {
			var at [3]float64
			at[axis] = float64(sign * tiles)
			at[(axis+1)%3] = float64(sign * (2*i - tiles))
			at[(axis+2)%3] = float64(2*j - tiles)
			return place(vec.Of(at).Unit())
		}
		for tile := range tiles * tiles {
			i, j := tile%tiles, tile/tiles
			first, opposite := single(vertex(i, j)), single(vertex(i+1, j+1))
			w.Scene.Triangles.Add(first, single(vertex(i+1, j)), opposite)
			w.Scene.Triangles.Add(first, opposite, single(vertex(i, j+1)))
		}
	}
}
