package absorb_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func xyz(x, y, z float64) soa.Vec { return soa.Vec{X: x, Y: y, Z: z} }

func plot(x, y boundary.Kind) boundary.Box {
	return boundary.Box{X: boundary.Axis{Kind: x, Max: 10}, Y: boundary.Axis{Kind: y, Max: 10}, Z: boundary.Absorptive(0, 10)}
}

var open, endless = plot(boundary.Absorb, boundary.Absorb), plot(boundary.Wrap, boundary.Wrap)

func beams(dirs ...soa.Vec) *sky.Sky {
	s := &sky.Sky{Weightings: make([]sky.Weighting, 1)}
	for _, d := range dirs {
		s.Dirs.Add(d)
		s.Weightings[0].Weights = append(s.Weightings[0].Weights, 3)
	}
	return s
}

func build(t *testing.T, scene *soa.Scene, box boundary.Box) *traverse.Grid {
	t.Helper()
	grid, err := traverse.Build(t.Context(), scene, box, traverse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func measure(t *testing.T, scene *soa.Scene, box boundary.Box, s *sky.Sky, opts absorb.Options) *absorb.Light {
	t.Helper()
	light, err := absorb.Measure(t.Context(), scene, build(t, scene, box), s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return light
}

func expectNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.6g, want %.6g within %.3g", what, got, want, tolerance)
	}
}

func TestLoneSolidsCatchTheirShadows(t *testing.T) {
	// A beam at 45 degrees from the east. A sphere of leaves stops 1 - 2(1 - (1+k)exp(-k))/k² of
	// what falls on it, with k its depth through the centre.
	const k, pi = 0.5 * 0.8 * 4, math.Pi
	crown := func(profile soa.Profile) func(*soa.Scene) {
		return func(s *soa.Scene) {
			s.Crowns.Add(soa.CrownRow{Profile: profile, X: 5, Y: 5, Base: 2, Top: 3, North: 2, East: 3, South: 1, West: 2})
		}
	}
	for name, c := range map[string]struct {
		shape        soa.Shape
		add          func(*soa.Scene)
		area, shadow float64
	}{
		"sphere": {soa.Ellipsoid, func(s *soa.Scene) { s.Ellipsoids.AddSphere(xyz(5, 5, 5), 2) }, 16 * pi, 4 * pi * math.Sqrt2},
		"spheroid": {soa.Ellipsoid, func(s *soa.Scene) { s.Ellipsoids.Add(xyz(5, 5, 5), xyz(1, 1, 2)) },
			2*pi + 8*pi*pi/math.Sqrt(27), pi * math.Sqrt(5)},
		"glass": {soa.Ellipsoid, func(s *soa.Scene) { s.Ellipsoids.SetTransmit(s.Ellipsoids.AddSphere(xyz(5, 5, 5), 2), 0.75) },
			16 * pi, pi * math.Sqrt2},
		"leaves": {soa.Ellipsoid, func(s *soa.Scene) { s.Ellipsoids.SetLAD(s.Ellipsoids.AddSphere(xyz(5, 5, 5), 2), 0.8) },
			0.8 * 32 * pi / 3, 4 * pi * math.Sqrt2 * (1 - 2*(1-(1+k)*math.Exp(-k))/(k*k))},
		"cylinder":    {soa.Cone, func(s *soa.Scene) { s.Cones.AddCylinder(xyz(5, 5, 0), xyz(5, 5, 4), 1) }, 10 * pi, pi + 8},
		"squat cone":  {soa.Cone, func(s *soa.Scene) { s.Cones.Add(xyz(5, 5, 4), xyz(5, 5, 1), 0, 4) }, 36 * pi, 16 * pi},
		"squat crown": {soa.Crown, crown(soa.Conical), math.NaN(), pi / 4 * 15},
		"drum":        {soa.Crown, crown(soa.Cylindrical), math.NaN(), pi/4*15 + 3},
		"column": {soa.Column, func(s *soa.Scene) {
			s.HeightFields = []soa.HeightField{{West: 4, North: 6, CellX: 1, CellY: 2, Cols: 1, Rows: 1, Top: []float64{3}}}
		}, 20, 8},
	} {
		var scene soa.Scene
		c.add(&scene)
		got := measure(t, &scene, open, beams(xyz(1, 0, 1)), absorb.Options{}).Of(c.shape, 0, 0)
		expectNear(t, name, got.Intercepted, c.shadow, 3e-3*c.shadow)
		if !math.IsNaN(c.area) { // a lopsided crown's has no closed form
			expectNear(t, name+": area", got.Area, c.area, 1e-3*c.area)
		}
	}
}

func TestATiltedLeafSharesAUniformSkyBetweenItsSides(t *testing.T) {
	var scene soa.Scene
	scene.Triangles.Add(xyz(1, 1, 1), xyz(3, 1, 1), xyz(1, 4, 5)) // its normal rises by 0.6
	got := measure(t, &scene, open, sky.Hemisphere(2000, sky.Uniform), absorb.Options{Samples: 16}).Of(soa.Triangle, 0, 0)
	expectNear(t, "area", got.Area, 5, 1e-12)
	expectNear(t, "front", got.Front, 0.8, 1e-3)
	expectNear(t, "back", got.Back, 0.2, 1e-3)
}

func TestOverlappingLayersShareLightByTheirLeaves(t *testing.T) {
	for _, leaves := range []soa.LeafAngles{soa.Spherical, soa.Horizontal, soa.Vertical} {
		scene := soa.Scene{
			HeightFields: []soa.HeightField{{North: 10, CellX: 10, CellY: 10, Cols: 1, Rows: 1, CrownBase: []float64{2}, CrownTop: []float64{6}, LAD: 0.2}},
			VoxelBlocks:  []soa.VoxelBlock{{Low: xyz(0, 0, 2), Cell: xyz(10, 10, 4), NX: 1, NY: 1, NZ: 1, LAD: []float64{0.3}, Leaves: leaves}},
		}
		g := map[soa.LeafAngles]float64{soa.Spherical: 0.5, soa.Horizontal: 0.8, soa.Vertical: 0.6 * 2 / math.Pi}[leaves]
		light := measure(t, &scene, plot(boundary.Wrap, boundary.Reflect), beams(xyz(0, 3, 4)), absorb.Options{})
		each := 100 * (1 - math.Exp(-5*(0.1+0.3*g))) / (0.1 + 0.3*g)
		expectNear(t, "canopy", light.Of(soa.Canopy, 0, 0).Intercepted, 0.1*each, 0.02)
		expectNear(t, fmt.Sprint(leaves, " voxel"), light.Of(soa.Voxel, 0, 0).Intercepted, 0.3*g*each, 0.02)
	}
}

func TestOfSurfacesAtOnePlaceTheFirstCatchesTheLight(t *testing.T) {
	for _, z := range []float64{0, 3, 10} {
		scene := soa.Scene{HeightFields: []soa.HeightField{{North: 10, CellX: 10, CellY: 10, Cols: 1, Rows: 1, Top: []float64{z}}}}
		scene.Triangles.SetTransmit(scene.Triangles.Add(xyz(0, 0, z), xyz(10, 0, z), xyz(0, 10, z)), 0.5)
		scene.Triangles.SetTransmit(scene.Triangles.Add(xyz(0, 0, z), xyz(0, 10, z), xyz(10, 0, z)), 0.2)
		light := measure(t, &scene, endless, beams(xyz(1, 2, 3)), absorb.Options{})
		at := fmt.Sprint("at ", z, ": ")
		expectNear(t, at+"the first", light.Of(soa.Triangle, 0, 0).Intercepted, 25, 0.05)
		expectNear(t, at+"the back of the second", light.Of(soa.Triangle, 1, 0).Back, 0.5, 1e-3)
		expectNear(t, at+"the roof", light.Of(soa.Column, 0, 0).Intercepted, 55, 0.2)
		expectNear(t, at+"the floor", light.Balances[0].Floor, 0, 0.01)
	}
}

func TestWallsCutObjectsOffOrWrapThem(t *testing.T) {
	var scene soa.Scene
	scene.Discs.Add(xyz(0, 5, 5), xyz(0, 0, 1), 1)
	scene.Discs.Add(xyz(-25, 5, 5), xyz(0, 0, 1), 1)
	scene.Discs.Add(xyz(5, 1, 5), xyz(0, 0, 1), 0)
	for kind, shares := range map[boundary.Kind][]float64{boundary.Absorb: {0.5, 0, 0}, boundary.Reflect: {0.5, 0, 0}, boundary.Wrap: {1, 1, 0}} {
		light := measure(t, &scene, plot(kind, kind), beams(xyz(1, 1, 1)), absorb.Options{})
		for row, share := range shares {
			got := light.Of(soa.Disc, row, 0)
			expectNear(t, fmt.Sprint(kind, " area ", row), got.Area, share*math.Pi, 0.01)
			expectNear(t, fmt.Sprint(kind, " light ", row), got.Intercepted, share*math.Pi, 0.01)
		}
	}
}

func TestAnObjectOffTheLayersIsASensor(t *testing.T) {
	var scene soa.Scene
	scene.Discs.SetLayers(scene.Discs.Add(xyz(5, 5, 5), xyz(0, 0, 1), 1), 2)
	scene.Discs.Add(xyz(5, 5, 4), xyz(0, 0, 1), 1)
	light := measure(t, &scene, open, beams(xyz(0, 0, 1)), absorb.Options{Watch: traverse.Watch{Layers: 1}})
	sensor, leaf := light.Of(soa.Disc, 0, 0), light.Of(soa.Disc, 1, 0)
	expectNear(t, "the sensor's reading", sensor.Front, 1, 1e-9)
	expectNear(t, "the light on both", sensor.Plus(leaf).Intercepted, math.Pi, 1e-9)
}

func TestManyBatchesAreAllBookedAndReported(t *testing.T) {
	var scene soa.Scene
	for i := range 100 {
		scene.Discs.Add(xyz(float64(i%10)+0.5, float64(i/10)+0.5, 1), xyz(0, 0, 1), 0.4)
	}
	var last, all int64
	opts := absorb.Options{Samples: 5500}
	opts.Progress = func(done, total int64) {
		if done < last || last == total {
			t.Errorf("progress went from %d to %d of %d", last, done, total)
		}
		last, all = done, total
	}
	light := measure(t, &scene, endless, beams(xyz(0, 0, 1)), opts)
	expectNear(t, "objects", light.Balances[0].Objects, 16*math.Pi, 1e-6)
	if last != all || all < 550000 {
		t.Errorf("progress ended at %d of %d", last, all)
	}
}

func TestFaultsAreRefusedWithTheCause(t *testing.T) {
	scene, overhead := new(soa.Scene), beams(xyz(0, 0, 1))
	grid := build(t, scene, open)
	for cause, c := range map[string]struct {
		sky  *sky.Sky
		opts absorb.Options
	}{
		"is nil":              {},
		"no directions":       {sky: new(sky.Sky)},
		"openness is a plain": {sky: sky.Hemisphere(4, sky.Openness)},
		"Samples is -1":       {overhead, absorb.Options{Samples: -1}},
		"Reach is -1":         {overhead, absorb.Options{Watch: traverse.Watch{Reach: -1}}},
	} {
		if _, err := absorb.Measure(t.Context(), scene, grid, c.sky, c.opts); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := absorb.Measure(ctx, scene, grid, overhead, absorb.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
}

func TestOfPanicsForWhatIsNotThere(t *testing.T) {
	var scene soa.Scene
	scene.Discs.Add(xyz(5, 5, 5), xyz(0, 0, 1), 0)
	light, err := absorb.Measure(t.Context(), &scene, build(t, &scene, open), beams(xyz(0, 0, 1)), absorb.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, ask := range map[string]func(){
		"shape":     func() { light.Of(0, 0, 0) },
		"object":    func() { light.Of(soa.Disc, 1, 0) },
		"weighting": func() { light.Of(soa.Disc, 0, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was answered")
				}
			}()
			ask()
		})
	}
}

func TestAnEndlessPlainAndASmoothSlopeCatchWhatFallsOnThem(t *testing.T) {
	box := plot(boundary.Wrap, boundary.Wrap)
	field := soa.HeightField{West: box.X.Min, North: box.Y.Max, CellX: box.X.Length() / 4, CellY: box.Y.Length() / 4, Cols: 4, Rows: 4}
	for _, slope := range []float64{0, 0.3} {
		field.Top, field.Smooth, box.SlopeX = nil, slope != 0, slope
		shape := soa.Column
		for i := range field.Len() {
			field.Top = append(field.Top, box.Floor(field.West+(float64(i%4)+0.5)*field.CellX, 0)+1)
		}
		if field.Smooth {
			shape = soa.Terrain
		}
		light := measure(t, &soa.Scene{HeightFields: []soa.HeightField{field}}, box, beams(xyz(-1, 0.3, 1)), absorb.Options{Samples: 64})
		for cell := range field.Len() {
			caught, stretch := light.Of(shape, cell, 0), math.Hypot(slope, 1)
			expectNear(t, "the area", caught.Area, field.CellX*field.CellY*stretch, 1e-3)
			expectNear(t, "the light", caught.Front, (1+slope)/stretch, 1e-3)
		}
	}
}
