// Package scenes makes seeded worlds of any size, with the eyes and gazes that look at them.
package scenes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// World is a scene in its box.
type World struct {
	Scene soa.Scene
	Box   boundary.Box
	Mesh  *soa.Scene // the same as triangles, for a peer, if the scene is a raster

	seed      uint64
	mapEyes   int     // the usual size of a map
	mapHeight float64 // above the ground
	eye       func(rng *rand.Rand, i, n int) vec.V
	gaze      func(rng *rand.Rand, i int) (from, dir vec.V)
	view      view
}

var kinds = []struct {
	name      string
	usualSize int
	fill      func(w *World, rng *rand.Rand, size int)
}{
	{"crop", 1_000_000, crop},
	{"forest", 1_000_000, forest},
	{"crowns", crownsPerHectare, crownStand},
	{"city", 1_000_000, city},
	{"citymesh", 4_000_000, cityMesh},
	{"tree", 1_000_000, loneTree},
	{"level", 40_000, level},
	{"blob", 100_000, blob},
	{"arena", 2000, arena},
	{"orchard", 200, orchard},
	{"plantation", 2000, plantation},
	{"blocks", 512 * 512 * 128, blocks},
}

// Each use of a seed has its own stream, so asking for eyes does not change the gazes.
const (
	objectStream = iota
	eyeStream
	gazeStream
)

// Names lists the kinds of world.
func Names() []string {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.name)
	}
	return names
}

// New makes the named world with about size objects, or placings. Zero is the usual size of its kind.
func New(name string, size int, seed uint64) (*World, error) {
	if size < 0 {
		return nil, fmt.Errorf("a scene cannot have %d objects", size)
	}
	for _, kind := range kinds {
		if kind.name != name {
			continue
		}
		if size == 0 {
			size = kind.usualSize
		}
		w := newWorld(seed)
		kind.fill(w, rand.New(rand.NewPCG(seed, objectStream)), size)
		if w.view == (view{}) {
			w.view = w.viewFromFloor()
		}
		return w, nil
	}
	return nil, fmt.Errorf("no scene is named %q; there are %s", name, strings.Join(Names(), ", "))
}

func newWorld(seed uint64) *World {
	w := &World{seed: seed, mapEyes: 512 * 512, mapHeight: 0.01}
	w.eye, w.gaze = w.eyeOnLeaf, w.risingGaze
	return w
}

// Map returns a lattice of about n eyes over the whole floor. Zero is the usual number.
func (w *World) Map(n int) traverse.Map {
	if n == 0 {
		n = w.mapEyes
	}
	side := int(math.Round(math.Sqrt(float64(n))))
	m := traverse.Map{
		West: w.Box.X.Min, North: w.Box.Y.Max, Cols: side, Rows: side, Height: w.mapHeight,
		Step: w.Box.X.Length() / float64(side), StepY: w.Box.Y.Length() / float64(side),
	}
	return m.On(&w.Scene)
}

// Eyes returns n scattered eyes: on the leaves, on the streets and roofs, in the rooms, or among the crowns.
func (w *World) Eyes(n int) *traverse.Eyes {
	rng := rand.New(rand.NewPCG(w.seed, eyeStream))
	eyes := &traverse.Eyes{At: columns(n)}
	for i := range n {
		eyes.At.Set(i, w.inside(w.eye(rng, i, n)).Vec())
	}
	return eyes
}

// Gazes returns n gazes that have nothing to do with each other.
func (w *World) Gazes(n int) *traverse.Gazes {
	rng := rand.New(rand.NewPCG(w.seed, gazeStream))
	gazes := &traverse.Gazes{From: columns(n), Dir: columns(n)}
	for i := range n {
		from, dir := w.gaze(rng, i)
		gazes.From.Set(i, single(from))
		gazes.Dir.Set(i, single(dir))
	}
	return gazes
}

// risingGaze starts anywhere and looks at the sky, at least a degree above the horizon.
func (w *World) risingGaze(rng *rand.Rand, _ int) (from, dir vec.V) {
	const lowestRise = 0.02
	for dir.Z < lowestRise {
		dir = vec.OnSphere(rng)
	}
	return w.anywhere(rng), dir
}

// anyGaze starts anywhere and looks any way. It suits a box whose walls all absorb.
func (w *World) anyGaze(rng *rand.Rand, _ int) (from, dir vec.V) {
	return w.anywhere(rng), vec.OnSphere(rng)
}

func (w *World) anywhere(rng *rand.Rand) vec.V {
	var at [3]float64
	for i, axis := range w.Box.Axes() {
		at[i] = between(rng, axis.Min, axis.Max)
	}
	return vec.Of(at)
}

func (w *World) inside(point vec.V) vec.V {
	at := point.Axes()
	for i, axis := range w.Box.Axes() {
		if axis.Kind == boundary.Wrap {
			at[i] -= axis.Length() * math.Floor((at[i]-axis.Min)/axis.Length())
		}
		at[i] = min(max(at[i], axis.Min), axis.Max)
	}
	return vec.Of(at)
}

// single rounds to float32, so that a peer with no more than that is asked the same question.
func single(v vec.V) soa.Vec {
	return soa.Vec{X: float64(float32(v.X)), Y: float64(float32(v.Y)), Z: float64(float32(v.Z))}
}

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

func columns(rows int) soa.Vecs {
	return soa.Vecs{X: make([]float64, rows), Y: make([]float64, rows), Z: make([]float64, rows)}
}

func endless(side, height float64) boundary.Box {
	return boundary.Box{X: boundary.Periodic(0, side), Y: boundary.Periodic(0, side), Z: boundary.Absorptive(0, height)}
}
