package bench_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// crowd is the reference's form of the agents.
type crowd []naive.Agent

// crowd has agents that differ only in place and facing. On a periodic axis some are outside the box.
func (d dice) crowd(box boundary.Box, n int, reach, angle float64) crowd {
	agents := make(crowd, n)
	for i := range agents {
		at := d.point(box, 0)
		if d.oneIn(8) {
			at = at.Plus(d.periods(box))
		}
		agents[i] = naive.Agent{
			At: at, Facing: d.direction().Times(d.between(0.1, 10)),
			Range: reach, Angle: angle, Layers: math.MaxUint32, Sees: math.MaxUint32,
		}
	}
	return agents
}

// periods is a shift that changes nothing.
func (d dice) periods(box boundary.Box) (shift vec.V) {
	steps := [3]vec.V{{X: 1, Z: box.SlopeX}, {Y: 1, Z: box.SlopeY}, {Z: 1}}
	for a, axis := range box.Axes() {
		if axis.Kind == wrap {
			shift = shift.Plus(steps[a].Times(axis.Length() * float64(d.IntN(7)-3)))
		}
	}
	return shift
}

// motley gives each agent its own view, body and layers.
func (d dice) motley(agents crowd) crowd {
	for i := range agents {
		a := &agents[i]
		a.Range, a.Angle, a.Radius = d.between(0, 2*a.Range), min(d.between(0, 420), 360), max(d.between(-0.3, 1), 0)
		a.Layers, a.Sees = d.Uint32N(8), d.Uint32N(8)
	}
	return agents
}

func (c crowd) flattened() crowd {
	for i := range c {
		c[i].At.Z, c[i].Facing.Z = 0, 0
	}
	return c
}

// columns leaves out those that hold only defaults, so that every kernel gets its turn.
func (c crowd) columns() *sight.Agents {
	agents := new(sight.Agents)
	for _, a := range c {
		agents.At.Add(a.At.Vec())
		agents.Facing.Add(a.Facing.Vec())
		agents.Range, agents.Angle = append(agents.Range, a.Range), append(agents.Angle, a.Angle)
		agents.Radius = append(agents.Radius, a.Radius)
		agents.Layers, agents.Sees = append(agents.Layers, a.Layers), append(agents.Sees, a.Sees)
	}
	agents.At.Z, agents.Facing.Z = unlessAll(agents.At.Z, 0), unlessAll(agents.Facing.Z, 0)
	agents.Layers, agents.Sees = unlessAll(agents.Layers, math.MaxUint32), unlessAll(agents.Sees, math.MaxUint32)
	return agents
}

func unlessAll[T comparable](column []T, usual T) []T {
	if slices.ContainsFunc(column, func(value T) bool { return value != usual }) {
		return column
	}
	return nil
}

func findViews(t *testing.T, agents *sight.Agents, opts sight.Options) *sight.Views {
	t.Helper()
	views := new(sight.Views)
	if err := new(sight.Finder).Find(t.Context(), agents, views, opts); err != nil {
		t.Fatal(err)
	}
	return views
}

func comparePairs(a, b sight.Pair) int {
	return cmp.Or(cmp.Compare(a.Viewer, b.Viewer), cmp.Compare(a.Seen, b.Seen))
}

func sortedPairs(views *sight.Views) (pairs []sight.Pair) {
	for viewer := range len(views.Starts) - 1 {
		for _, seen := range slices.Sorted(slices.Values(views.Of(viewer))) {
			pairs = append(pairs, sight.Pair{Viewer: int32(viewer), Seen: seen})
		}
	}
	return pairs
}

func pairsOf(truth [][]naive.Sighting) (pairs []sight.Pair) {
	for viewer, view := range truth {
		for _, s := range view {
			pairs = append(pairs, sight.Pair{Viewer: int32(viewer), Seen: s.Seen})
		}
	}
	return pairs
}

// lacking returns the pairs that are not among some sorted others.
func lacking(pairs, others []sight.Pair) []sight.Pair {
	return slices.DeleteFunc(slices.Clone(pairs), func(p sight.Pair) bool {
		_, found := slices.BinarySearchFunc(others, p, comparePairs)
		return found
	})
}

func checkPairs(t *testing.T, what string, got, want []sight.Pair) {
	t.Helper()
	if !slices.Equal(got, want) {
		extra, missing := lacking(got, want), lacking(want, got)
		t.Fatalf("%s: %d pairs, want %d; extra %v, missing %v", what, len(got), len(want), extra[:min(len(extra), 5)], missing[:min(len(missing), 5)])
	}
}

// checkViews compares the engine with the reference, with offsets and without.
func checkViews(t *testing.T, what string, agents crowd, opts sight.Options, truth [][]naive.Sighting) {
	t.Helper()
	want := pairsOf(truth)
	if len(want) == 0 {
		t.Fatalf("%s: nobody sees anybody, which tests nothing", what)
	}
	checkPairs(t, what, sortedPairs(findViews(t, agents.columns(), opts)), want)
	opts.Offsets, opts.Distances = true, true
	views := findViews(t, agents.columns(), opts)
	checkPairs(t, what+", with offsets", sortedPairs(views), want)
	for viewer, view := range truth {
		for _, s := range view {
			entry := views.Starts[viewer] + slices.Index(views.Of(viewer), s.Seen)
			offset, distance := vec.V(views.Offset.At(entry)), views.Distance[entry]
			if slack := 1e-11 * (1 + distance); offset.Minus(s.Offset).Length() > slack || math.Abs(distance-s.Offset.Length()) > slack {
				t.Fatalf("%s: %d sees %d at %v, %g away; want %v", what, viewer, s.Seen, offset, distance, s.Offset)
			}
		}
	}
}
