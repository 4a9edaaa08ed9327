package scatter_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/scatter"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func xyz(x, y, z float64) soa.Vec { return soa.Vec{X: x, Y: y, Z: z} }

var (
	endless = boundary.Box{X: boundary.Periodic(0, 10), Y: boundary.Periodic(0, 10), Z: boundary.Absorptive(0, 10)}
	open    = boundary.Box{X: boundary.Absorptive(0, 10), Y: boundary.Absorptive(0, 10), Z: boundary.Absorptive(0, 10)}
	even    = sky.Hemisphere(64, sky.Uniform)
)

func grey(reflectance, transmittance, floor float64) *soa.Optics {
	return &soa.Optics{Floor: []float64{floor}, Materials: []soa.Material{{Reflectance: []float64{reflectance}, Transmittance: []float64{transmittance}}}}
}

// eyesOf takes a place and a normal for each.
func eyesOf(vectors ...soa.Vec) *traverse.Eyes {
	eyes := new(traverse.Eyes)
	for i := 0; i < len(vectors); i += 2 {
		eyes.At.Add(vectors[i])
		eyes.Normal.Add(vectors[i+1])
	}
	return eyes
}

func build(t *testing.T, scene *soa.Scene, box boundary.Box) *traverse.Grid {
	t.Helper()
	grid, err := traverse.Build(t.Context(), scene, box, traverse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func watch(t *testing.T, scene *soa.Scene, box boundary.Box, eyes *traverse.Eyes, s *sky.Sky, optics *soa.Optics, opts scatter.Options) *scatter.Light {
	t.Helper()
	light, err := scatter.Watch(t.Context(), scene, build(t, scene, box), eyes, s, optics, opts)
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

// layer has level leaves with an area index of 2.
func layer() *soa.Scene {
	return &soa.Scene{VoxelBlocks: []soa.VoxelBlock{{Low: xyz(0, 0, 2), Cell: xyz(10, 10, 4), NX: 1, NY: 1, NZ: 1, LAD: []float64{0.5}, Leaves: soa.Horizontal}}}
}

func TestErrorsAreAsStatedAroundKubelkaAndMunksValue(t *testing.T) {
	const r, through, area, wanted = 0.45, 0.4, 2, 0.02
	k := math.Sqrt((1-through)*(1-through) - r*r)
	want := r * math.Sinh(k*area) / (k*math.Cosh(k*area) + (1-through)*math.Sinh(k*area))
	eyes := new(traverse.Eyes)
	for i := range 300 {
		eyes.At.Add(xyz(float64(i)/30, 5, 9))
		eyes.Normal.Add(xyz(0, 0, -1))
	}
	light := watch(t, layer(), endless, eyes, even, grey(r, through, 0), scatter.Options{Error: wanted})
	var mean, variance float64
	for _, reading := range light.Readings[0][0] {
		mean, variance = mean+reading/300, variance+(reading-want)*(reading-want)/300
	}
	expectNear(t, "the mean", mean, want, wanted/4)
	expectNear(t, "the spread", math.Sqrt(variance), 0.8*wanted, 0.25*wanted)
	expectNear(t, "the stated error", light.Error, 0.9*wanted, 0.1*wanted)
}

func TestOpenGroundGivesItsShareWithoutNoise(t *testing.T) {
	eyes := eyesOf(xyz(5, 5, 1), xyz(1, 0, 0), xyz(5, 5, 1), xyz(0, 0.6, 0.8), xyz(0, 5, 0), xyz(0, 0, -2), xyz(5, 5, 1), xyz(0, 0, 1), xyz(20, 5, 1), xyz(1, 0, 0))
	got := watch(t, new(soa.Scene), open, eyes, even, &soa.Optics{Floor: []float64{0.3}}, scatter.Options{}).Readings[0][0]
	for eye, want := range []float64{0.15, 0.03, 0.3, 0} {
		expectNear(t, "a plane", got[eye], want, 1e-9)
	}
	if !math.IsNaN(got[4]) {
		t.Errorf("an eye outside reads %g", got[4])
	}
}

func TestWhereNothingAbsorbsEveryEyeReadsOne(t *testing.T) {
	scene := new(soa.Scene)
	scene.Ellipsoids.SetLAD(scene.Ellipsoids.Add(xyz(5, 5, 5), xyz(4, 3, 3)), 1)
	scene.Discs.SetTransmit(scene.Discs.Add(xyz(5, 5, 7), xyz(1, 0, 2), 3), 0.5)
	for _, box := range []boundary.Box{open, endless, {X: boundary.Reflective(0, 10), Y: open.Y, Z: open.Z, SlopeY: 0.3}} {
		eyes := eyesOf(xyz(5, 5, 5), xyz(1, 2, -1), xyz(1, 1, 0.5), xyz(0, 0, 1))
		straight, err := build(t, scene, box).SkyWatch(t.Context(), eyes, sky.Hemisphere(4096, sky.Uniform), traverse.Watch{})
		if err != nil {
			t.Fatal(err)
		}
		for eye, more := range watch(t, scene, box, eyes, even, grey(0.3, 0.7, 1), scatter.Options{Error: 0.006}).Readings[0][0] {
			expectNear(t, "all the light", straight.Readings[0][eye]+more, 1, 0.025)
		}
	}
}

func TestAnEyeAtTheBottomOfASteepWhitePitReadsOne(t *testing.T) {
	for _, smooth := range []bool{true, false} {
		ground := soa.HeightField{North: 10, CellX: 1, CellY: 1, Cols: 10, Rows: 10, Smooth: smooth}
		for cell := range 100 {
			ground.Top = append(ground.Top, min(1+2*math.Hypot(float64(cell%10-5), float64(cell/10-5))*float64(1+cell%2), 9))
		}
		scene, eyes := &soa.Scene{HeightFields: []soa.HeightField{ground}}, eyesOf(xyz(5.5, 4.5, 1), xyz(0, 0, 1))
		straight, err := build(t, scene, endless).SkyWatch(t.Context(), eyes, sky.Hemisphere(4096, sky.Uniform), traverse.Watch{})
		if err != nil {
			t.Fatal(err)
		}
		more := watch(t, scene, endless, eyes, even, grey(1, 0, 1), scatter.Options{Error: 0.01})
		expectNear(t, "all the light", straight.Readings[0][0]+more.Readings[0][0][0], 1, 0.035)
	}
}

func sheetAt(scene *soa.Scene, z, shift float64) {
	a, b, c, d := xyz(shift, 0, z), xyz(shift+10, 0, z), xyz(shift+10, 10, z), xyz(shift, 10, z)
	scene.Triangles.Add(a, b, c)
	scene.Triangles.Add(a, c, d)
}

func TestSheetsAtOnePlaceActAsTwoUnlessTheyAreTheSameFaces(t *testing.T) {
	const r, through, soil = 0.3, 0.6, 0.5
	over := func(below float64) float64 { return r + through*through*below/(1-r*below) }
	for _, c := range []struct {
		name           string
		z, shift, want float64
	}{{"overlapping", 5, 1, over(over(soil))}, {"listed twice", 5, 0, over(soil)}, {"on the floor", 0, 1, over(over(soil))}} {
		scene := new(soa.Scene)
		sheetAt(scene, c.z, 0)
		sheetAt(scene, c.z, c.shift)
		light := watch(t, scene, endless, eyesOf(xyz(3, 3, 9), xyz(0, 0, -1)), even, grey(r, through, soil), scatter.Options{})
		expectNear(t, c.name, light.Readings[0][0][0], c.want, 0.007)
	}
}

func TestAnEyeDependsNeitherOnWorkersNorOnOtherEyes(t *testing.T) {
	scene, optics, m := layer(), grey(0.4, 0.4, 0.2), traverse.Map{North: 10, Step: 2, Cols: 5, Rows: 5}
	var lights [2]*scatter.Light
	for i, workers := range []int{1, 3} {
		opts := scatter.Options{Watch: traverse.Watch{Job: traverse.Job{Workers: workers}}, Error: 0.01}
		var err error
		if lights[i], err = scatter.Map(t.Context(), scene, build(t, scene, endless), m, even, optics, opts); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(lights[0], lights[1]) {
		t.Errorf("one worker gives %+v, and three %+v", lights[0], lights[1])
	}
	alone := watch(t, scene, endless, eyesOf(m.Eye(endless, 7), xyz(0, 0, 1)), even, optics, scatter.Options{Error: 0.01})
	expectNear(t, "an eye alone", alone.Readings[0][0][0], lights[0].Readings[0][0][7], 1e-12)
}

func TestPathsEndInAClosedWhiteRoomAndInASolid(t *testing.T) {
	scene := new(soa.Scene)
	sheetAt(scene, 5, 0)
	scene.Ellipsoids.Add(xyz(5, 5, 8), xyz(1, 1, 1))
	light := watch(t, scene, endless, eyesOf(xyz(5, 5, 2), xyz(0, 0, 1), xyz(5, 5, 8), xyz(0, 0, 1)), even, grey(1, 0, 1), scatter.Options{Error: 0.02})
	if got := light.Readings[0][0]; got[0] != 0 || got[1] != 0 {
		t.Errorf("they read %v", got)
	}
}

func TestBadInputIsNamedAndACancelledWatchStops(t *testing.T) {
	scene, eyes := layer(), eyesOf(xyz(5, 5, 1), xyz(0, 0, 1))
	grid, strange := build(t, scene, endless), grey(0.5, 0, 0)
	strange.MaterialOf = func(int, soa.Shape, int) int { return 1 }
	for want, c := range map[string]struct {
		sky    *sky.Sky
		optics *soa.Optics
		error  float64
	}{
		"optics are nil":     {even, nil, 0},
		"no bands":           {even, new(soa.Optics), 0},
		"material 0: band 0": {even, grey(0.6, 0.6, 0), 0},
		"the floor":          {even, grey(0, 0, math.NaN()), 0},
		"is of material 1":   {even, strange, 0},
		"plain mean":         {sky.Hemisphere(8, sky.Openness), grey(0, 0, 0), 0},
		"standard error":     {even, grey(0, 0, 0), -1},
	} {
		if _, err := scatter.Watch(t.Context(), scene, grid, eyes, c.sky, c.optics, scatter.Options{Error: c.error}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	strange.MaterialOf = func(int, soa.Shape, int) int { cancel(); return 0 }
	if _, err := scatter.Watch(ctx, scene, grid, eyes, even, strange, scatter.Options{Error: 1e-4}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
