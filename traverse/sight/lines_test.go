package sight_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// tileMap has an agent at the centre of each free tile, so that many lines touch corners.
func tileMap(t *testing.T, kind boundary.Kind) (*sight.Agents, sight.Options) {
	const side = 12
	random, agents := rand.New(rand.NewPCG(1, 2)), new(sight.Agents)
	tiles := soa.HeightField{North: side, CellX: 1, CellY: 1, Cols: side, Rows: side, Top: make([]float64, side*side)}
	for i := range tiles.Top {
		if random.IntN(6) == 0 {
			tiles.Top[i] = 3
		} else {
			agents.At.Add(soa.Vec{X: float64(i%side) + 0.5, Y: float64(side-i/side) - 0.5, Z: 1})
		}
	}
	box := boundary.Box{X: boundary.Axis{Kind: kind, Max: side}, Y: boundary.Axis{Kind: kind, Max: side}, Z: boundary.Absorptive(-1, 4)}
	grid, err := traverse.Build(t.Context(), &soa.Scene{HeightFields: []soa.HeightField{tiles}}, box, traverse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return agents, sight.Options{Box: box, Obstacles: grid, Range: 9}
}

func TestSightPastCornersIsMutual(t *testing.T) {
	for _, kind := range []boundary.Kind{boundary.Absorb, boundary.Wrap, boundary.Reflect} {
		agents, opts := tileMap(t, kind)
		var views sight.Views
		if err := new(sight.Finder).Find(t.Context(), agents, &views, opts); err != nil {
			t.Fatal(err)
		}
		balance := map[[2]int]int{}
		for viewer, end := range views.Starts[1:] {
			for _, seen := range views.Seen[views.Starts[viewer]:end] {
				balance[[2]int{min(viewer, int(seen)), max(viewer, int(seen))}]++
			}
		}
		if len(balance) < 1000 || len(views.Seen) != 2*len(balance) {
			t.Errorf("%v: %d sightings among %d pairs", kind, len(views.Seen), len(balance))
		}
	}
}

func TestAnAgentInAWallEndsAnEndlessSearch(t *testing.T) {
	agents, opts := tileMap(t, boundary.Wrap)
	agents.At = soa.Vecs{X: agents.At.X[:2], Y: agents.At.Y[:2], Z: []float64{1, -0.5}}
	opts.Range = math.Inf(1)
	var views sight.Views
	if err := new(sight.Finder).Find(t.Context(), agents, &views, opts); err != nil || len(views.Seen) > 0 {
		t.Errorf("got %v and %v", views.Seen, err)
	}
}
