package sight_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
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

func TestAMutualPairIsTracedOnce(t *testing.T) {
	for _, kind := range []boundary.Kind{boundary.Absorb, boundary.Wrap} {
		agents, opts := tileMap(t, kind)
		opts.Range = 5
		var finder sight.Finder
		var inRange, views sight.Views
		if err := errors.Join(finder.Find(t.Context(), agents, &inRange, sight.Options{Box: opts.Box, Range: 5}), finder.Find(t.Context(), agents, &views, opts)); err != nil {
			t.Fatal(err)
		}
		if pairs := len(inRange.Seen) / 2; finder.Traced() < pairs || finder.Traced() > pairs*102/100 {
			t.Errorf("%v: %d lines were traced for %d pairs", kind, finder.Traced(), pairs)
		}
	}
}

// corridor has three agents in a row, each in a body of its own, and a fourth beside the first.
func corridor(t *testing.T, level *soa.Scene) (*sight.Agents, sight.Options) {
	agents, body := &sight.Agents{Owner: []uint32{7, 8, 9, 10}}, new(soa.Scene)
	body.Capsules.Add(soa.Vec{Z: -1}, soa.Vec{}, 0.3)
	level.Prototypes = []*soa.Scene{body}
	for row, at := range []soa.Vec{{X: 1, Y: 1, Z: 2}, {X: 5, Y: 1, Z: 2}, {X: 9, Y: 1, Z: 2}, {X: 1, Y: 9, Z: 2}} {
		agents.At.Add(at)
		level.Placings.SetOwner(level.Placings.Add(0, at, soa.Rotation{}), agents.Owner[row])
	}
	walls := boundary.Absorptive(0, 10)
	grid, err := traverse.Build(t.Context(), level, boundary.Box{X: walls, Y: walls, Z: walls}, traverse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return agents, sight.Options{Obstacles: grid, Range: 20}
}

func seenByFirst(t *testing.T, agents *sight.Agents, opts sight.Options) []int32 {
	var views sight.Views
	if err := new(sight.Finder).Find(t.Context(), agents, &views, opts); err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(slices.Values(views.Of(0)))
}

func TestOnlyTheBodiesOfOthersHide(t *testing.T) {
	agents, opts := corridor(t, new(soa.Scene))
	if seen := seenByFirst(t, agents, opts); !slices.Equal(seen, []int32{1, 3}) {
		t.Errorf("the first agent sees %v", seen)
	}
	if agents.Owner = nil; len(seenByFirst(t, agents, opts)) > 0 {
		t.Error("an agent sees out of a body that is not its own")
	}
}

func TestSmokeHidesBelowTheLeastTransmittance(t *testing.T) {
	level := new(soa.Scene)
	level.Ellipsoids.SetLAD(level.Ellipsoids.AddSphere(soa.Vec{X: 1, Y: 4, Z: 2}, 2), math.Ln2) // which passes a quarter
	level.Boxes.SetTransmit(level.Boxes.Add(soa.Vec{X: 3, Y: 1, Z: 2}, soa.Vec{X: 1, Y: 1, Z: 1}, soa.Rotation{}), 0.5)
	agents, opts := corridor(t, level)
	for least, want := range map[float64][]int32{0: {1, 3}, 0.24: {1, 3}, 0.26: {1}, 0.5: {1}, 0.51: nil} {
		opts.LeastTransmittance = least
		if seen := seenByFirst(t, agents, opts); !slices.Equal(seen, want) {
			t.Errorf("at a least of %g the first agent sees %v, want %v", least, seen, want)
		}
	}
}
