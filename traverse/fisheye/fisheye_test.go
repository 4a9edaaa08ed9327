package fisheye_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/fisheye"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func xyz(x, y, z float64) soa.Vec { return soa.Vec{X: x, Y: y, Z: z} }

func plot(x, y boundary.Kind) boundary.Box {
	return boundary.Box{X: boundary.Axis{Kind: x, Min: -10, Max: 10}, Y: boundary.Axis{Kind: y, Min: -10, Max: 10}, Z: boundary.Absorptive(0, 8)}
}

func build(t *testing.T, scene *soa.Scene, box boundary.Box) *traverse.Grid {
	t.Helper()
	grid, err := traverse.Build(t.Context(), scene, box, traverse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func take(t *testing.T, grid *traverse.Grid, eye soa.Vec, opts fisheye.Options) *fisheye.Picture {
	t.Helper()
	p, err := fisheye.Take(t.Context(), grid, eye, opts)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestNorthIsAtTheTopAndEastOnTheLeft(t *testing.T) {
	var scene soa.Scene
	scene.Ellipsoids.AddSphere(xyz(5, 0, 5), 0.5)
	grid := build(t, &scene, plot(boundary.Absorb, boundary.Absorb))
	for north, want := range map[float64][2]int{0: {25, 50}, 90: {50, 75}, -90: {50, 25}} {
		p := take(t, grid, soa.Vec{}, fisheye.Options{Size: 101, North: north})
		x, y := p.Place(90+north, 45)
		if [2]int{int(x), int(y)} != want || p.Gaps[want[1]*101+want[0]] != 0 || p.Gaps[(100-want[1])*101+100-want[0]] != 1 {
			t.Errorf("with +Y at %g the ball is not at %v, where %g, %g should be", north, want, x, y)
		}
		if !math.IsNaN(p.Gaps[0]) || p.Gaps[50] != 1 {
			t.Errorf("the corner is %g and the top %g", p.Gaps[0], p.Gaps[50])
		}
	}
}

func TestRingsUnderALayerFollowBeersLaw(t *testing.T) {
	scene := soa.Scene{VoxelBlocks: []soa.VoxelBlock{{Low: xyz(-10, -10, 2), Cell: xyz(20, 20, 4), NX: 1, NY: 1, NZ: 1, LAD: []float64{0.25}}}}
	p := take(t, build(t, &scene, plot(boundary.Wrap, boundary.Reflect)), soa.Vec{}, fisheye.Options{Size: 300})
	rings, err := p.Rings(9)
	if err != nil {
		t.Fatal(err)
	}
	for i, ring := range rings {
		high, low, want := math.Cos(float64(i)*math.Pi/18), math.Cos(float64(i+1)*math.Pi/18), 0.0
		for step := range 100 {
			want += math.Exp(-0.5/(low+(high-low)*(float64(step)+0.5)/100)) / 100
		}
		if ring.From != float64(10*i) || ring.To != float64(10*i+10) || !(math.Abs(ring.Gap-want) < 1e-3) {
			t.Errorf("ring %d is %+v, want a gap of %g", i, ring, want)
		}
	}
	// Miller's sum is a midpoint rule, which with rings of 10 degrees is 0.6% high even for exact gaps.
	if rings, err = p.Rings(18); err != nil {
		t.Fatal(err)
	}
	if openness, index := p.Openness(), fisheye.LeafAreaIndex(rings[:14]); !(math.Abs(openness-0.326644) < 3e-4 && math.Abs(index-1) < 5e-3) {
		t.Errorf("the openness is %g and the leaf area index %g", openness, index)
	}
	if index := fisheye.LeafAreaIndex([]fisheye.Ring{{0, 45, 1}, {45, 90, 0}}); !math.IsInf(index, 1) {
		t.Errorf("with a dark ring the leaf area index is %g", index)
	}
}

func TestOpennessEqualsThatOfASkyWatchWithAnyWalls(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	anywhere := func() soa.Vec { return xyz(20*random.Float64()-10, 20*random.Float64()-10, 3+4*random.Float64()) }
	scene := soa.Scene{
		HeightFields: []soa.HeightField{{West: 3, North: 2, CellX: 2, CellY: 3, Cols: 1, Rows: 1, Top: []float64{3}, CrownBase: []float64{4}, CrownTop: []float64{6}, LAD: 1}},
		VoxelBlocks:  []soa.VoxelBlock{{Low: xyz(-6, -2, 3), Cell: xyz(2, 4, 2), NX: 2, NY: 1, NZ: 1, LAD: []float64{1, 0.3}, Leaves: soa.Planophile}},
	}
	for range 3 {
		p := anywhere()
		scene.Crowns.SetLAD(scene.Crowns.Add(soa.CrownRow{Profile: soa.Paraboloidal, X: p.X, Y: p.Y, Base: 3, Top: 7, North: 2, East: 3, South: 2, West: 1}), 0.7)
		scene.Cones.AddCylinder(xyz(p.X, p.Y, 0), xyz(p.X, p.Y, 3), 0.3)
		scene.Ellipsoids.AddSphere(anywhere(), 1)
		scene.Discs.Add(anywhere(), anywhere(), 1)
		scene.Triangles.SetTransmit(scene.Triangles.Add(anywhere(), anywhere(), anywhere()), 0.5)
	}
	var eyes traverse.Eyes
	eyes.At.Add(xyz(0.3, -0.2, 1.5))
	for walls := range 27 {
		box := plot(boundary.Kind(walls%3), boundary.Kind(walls/3%3))
		if box.Z.Kind = boundary.Kind(walls / 9); box.X.Kind != boundary.Reflect && box.Z.Kind != boundary.Reflect {
			box.SlopeX = 0.1
		}
		grid, watch := build(t, &scene, box), traverse.Watch{Reach: float64(walls % 2 * 15)}
		light, err := grid.SkyWatch(t.Context(), &eyes, sky.Hemisphere(8000, sky.Openness), watch)
		if err != nil {
			t.Fatal(err)
		}
		p := take(t, grid, eyes.At.At(0), fisheye.Options{Size: 120, Watch: watch})
		if got, want := p.Openness(), light.Readings[0][0]; !(math.Abs(got-want) < 5e-3) {
			t.Errorf("%+v: got %g, want %g", box, got, want)
		}
		if walls == 8 {
			watch.Workers = 5
			other := take(t, grid, eyes.At.At(0), fisheye.Options{Size: 120, Watch: watch})
			if slices.Compare(p.Gaps, other.Gaps) != 0 {
				t.Error("five workers take another picture")
			}
		}
	}
}

func TestTrappedGazesAreDarkAndCounted(t *testing.T) {
	box := plot(boundary.Wrap, boundary.Wrap)
	box.Z.Kind = boundary.Reflect
	p := take(t, build(t, new(soa.Scene), box), xyz(0, 0, 1), fisheye.Options{Size: 2})
	if p.Trapped != 4 || p.Openness() != 0 {
		t.Errorf("got %+v", p)
	}
}

func TestFaultsAreRefusedWithTheCause(t *testing.T) {
	grid := build(t, new(soa.Scene), plot(boundary.Absorb, boundary.Absorb))
	for cause, c := range map[string]struct {
		eye  soa.Vec
		opts fisheye.Options
	}{
		"outside the box": {eye: xyz(11, 0, 0)},
		"NaN":             {eye: xyz(math.NaN(), 0, 0)},
		"Size is -1":      {opts: fisheye.Options{Size: -1}},
		"+Y is 400":       {opts: fisheye.Options{North: 400}},
		"Reach is -1":     {opts: fisheye.Options{Watch: traverse.Watch{Reach: -1}}},
	} {
		if _, err := fisheye.Take(t.Context(), grid, c.eye, c.opts); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if _, err := take(t, grid, soa.Vec{}, fisheye.Options{Size: 10}).Rings(6); err == nil {
		t.Error("rings under a pixel wide were taken")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fisheye.Take(ctx, grid, soa.Vec{}, fisheye.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
}
