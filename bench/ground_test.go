package bench_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// addTerrain is [dice.addRasters] with smooth ground, and voxels that follow it roughly.
func (d dice) addTerrain(scene *soa.Scene, box boundary.Box) {
	d.addRasters(scene, box)
	scene.HeightFields[len(scene.HeightFields)-1].Smooth = true
	block := &scene.VoxelBlocks[len(scene.VoxelBlocks)-1]
	for range block.NX * block.NY {
		block.Lift = append(block.Lift, d.between(-2, 2))
	}
}

func TestTerrainEqualsTheReference(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		for _, box := range []boundary.Box{d.box(w), d.sloped(d.box(w))} {
			scene := d.scene(box, clutter{each: 1, radius: 2})
			d.addTerrain(scene, box)
			reference, grid := naive.New(scene, box), build(t, scene, box, traverse.Options{WallBudget: shortBudget})
			reference.WallBudget = shortBudget
			firsts := newOracle(t, longestSide(box), sweepPrecision, func(g traverse.Gaze) answer { return endAnswer(reference.First(g)) })
			for range 100 {
				gaze := d.gaze(box)
				firsts.check(gaze, map[string]answer{"First": endAnswer(grid.First(gaze))})
			}
		}
	})
}

func TestTheSkyOverTerrainEqualsTheReference(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box := d.sloped(d.box(w))
		scene := d.scene(box, clutter{each: d.IntN(2), radius: 2})
		d.addTerrain(scene, box)
		checkSky(t, d, scene, box, traverse.Watch{})
	})
}

// hills are terrain at map coordinates, in a box that holds them.
func (d dice) hills(height func(col, row float64) float64) (*soa.Scene, boundary.Box) {
	field := soa.HeightField{West: 684000, North: 5017000, CellX: 2, CellY: 3, Cols: 20, Rows: 15, Smooth: true}
	for i := range field.Len() {
		field.Top = append(field.Top, height(float64(i%field.Cols), float64(i/field.Cols)))
	}
	return &soa.Scene{HeightFields: []soa.HeightField{field}}, boundary.Box{
		X: boundary.Absorptive(field.West, field.East()), Y: boundary.Absorptive(field.South(), field.North), Z: boundary.Absorptive(-60, 60),
	}
}

func TestNoGazeSlipsThroughTerrain(t *testing.T) {
	d := seeded(2)
	scene, box := d.hills(func(_, _ float64) float64 { return d.between(-3, 3) })
	grid, f := build(t, scene, box, traverse.Options{}), &scene.HeightFields[0]
	for range 20_000 {
		// At a vertex, on a crease, or anywhere.
		x, y := f.West+float64(4+d.IntN(32)), f.North-1.5*float64(4+d.IntN(22))
		if d.oneIn(2) {
			x += d.between(-1, 1)
		}
		target := vec.New(x, y, scene.Ground(x, y))
		dir := vec.New(float64(d.IntN(3)-1), float64(d.IntN(3)-1), -16)
		end := grid.First(traverse.Gaze{From: target.Minus(dir).Vec(), Dir: dir.Vec(), Normals: true})
		if end.Shape != soa.Terrain || vec.V(end.At).Minus(target).Length() > 1e-4 || vec.V(end.Normal).Dot(dir) >= 0 {
			t.Fatalf("aimed at %v along %v: %+v", target, dir, end)
		}
	}
}

func TestAMapOfAPlaneReadsItsSkyView(t *testing.T) {
	s := sky.Hemisphere(1024, sky.Uniform)
	for _, slope := range [][2]float64{{0, 0}, {0.58, 0}, {-0.3, 0.9}} {
		scene, box := seeded(1).hills(func(col, row float64) float64 { return slope[0]*2*(col-10) - slope[1]*3*(row-7) })
		grid, level := build(t, scene, box, traverse.Options{}), 1/math.Hypot(math.Hypot(slope[0], slope[1]), 1)
		for _, step := range []float64{1, 2, 3.7} {
			m := traverse.Map{West: box.X.Min + 8, North: box.Y.Max - 8, Step: step, Cols: 5, Rows: 5}.On(scene)
			for _, m.Level = range []bool{false, true} {
				light, err := grid.SkyMap(t.Context(), m, s, traverse.Watch{})
				if err != nil {
					t.Fatal(err)
				}
				for eye, got := range light.Readings[0] {
					if !near(got, (1+level)/2, 0.004) {
						t.Fatalf("slope %v, step %g, level %v: eye %d reads %g, want %g", slope, step, m.Level, eye, got, (1+level)/2)
					}
				}
			}
		}
	}
}

func TestACoarseMapIsASampleOfTheFineOne(t *testing.T) {
	scene, box := seeded(4).town(24, 24)
	grid, s := build(t, scene, box, traverse.Options{}), sky.Hemisphere(32, sky.Uniform)
	read := func(every int) []float64 {
		m := traverse.Map{West: box.X.Min, North: box.Y.Max, Step: 0.5 * float64(every), Cols: 24 / every, Rows: 24 / every}.On(scene)
		light, err := grid.SkyMap(t.Context(), m, s, traverse.Watch{})
		if err != nil {
			t.Fatal(err)
		}
		return light.Readings[0]
	}
	fine := read(1)
	for _, every := range []int{2, 3, 4} {
		for eye, got := range read(every) {
			want := fine[(eye/(24/every)*every+every/2)*24+eye%(24/every)*every+every/2]
			if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-5 {
				t.Errorf("every %d: eye %d reads %g, want %g", every, eye, got, want)
			}
		}
	}
}

func TestEyesAnywhereReadAsInALargerBox(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene, large := d.scene(box, clutter{each: 6, radius: 0.5, margin: -0.2}), box
		for _, axis := range []*boundary.Axis{&large.X, &large.Y, &large.Z} {
			if axis.Kind == absorb {
				axis.Min, axis.Max = axis.Min-10, axis.Max+10
			}
		}
		eyes, s := d.eyes(large, 40, 0), sky.Hemisphere(300, sky.Uniform)
		want, err := build(t, scene, large, traverse.Options{}).SkyWatch(t.Context(), eyes, s, traverse.Watch{})
		if err != nil {
			t.Fatal(err)
		}
		eyes.Anywhere = true
		for way, light := range (watcher{eyes: eyes}).everyWay(t, build(t, scene, box, traverse.Options{}), s, traverse.Watch{}) {
			for eye, got := range light.Readings[0] {
				if !near(got, want.Readings[0][eye], 1e-4) {
					t.Fatalf("%s: the eye at %v reads %g, want %g", way, eyes.At.At(eye), got, want.Readings[0][eye])
				}
			}
		}
	})
}

func TestTheToleranceSaysWhatAnEyeIsOn(t *testing.T) {
	scene, side := new(soa.Scene), boundary.Absorptive(0, 100)
	scene.Discs.Add(xyz(50, 50, 10), up, 40)
	for _, tolerance := range []float64{1e-5, 1e-3, 0.5} {
		grid := build(t, scene, boundary.Box{X: side, Y: side, Z: side}, traverse.Options{Tolerance: tolerance})
		eyesAt(xyz(50, 50, 10-0.8*tolerance)).expect(t, grid, eachDirection(up, xyz(1, 0, 1)), 1)
		eyesAt(xyz(50, 50, 10-2*tolerance)).expect(t, grid, eachDirection(up, xyz(1, 0, 1)), 0)
	}
	for _, tolerance := range []float64{-1, 1e-6, 2, math.NaN()} {
		if _, err := traverse.Build(t.Context(), scene, boundary.Box{X: side, Y: side, Z: side}, traverse.Options{Tolerance: tolerance}); err == nil {
			t.Errorf("a tolerance of %g was taken", tolerance)
		}
	}
}

func TestNoSunComesThroughAnEyesOwnWall(t *testing.T) {
	scene, side := new(soa.Scene), boundary.Absorptive(-50, 50)
	scene.Triangles.Add(xyz(-40, 0, -9), xyz(40, 0, -9), xyz(0, 0, 40))
	s := &sky.Sky{Weightings: []sky.Weighting{{Weights: []float64{1}, Plain: true, Sided: true}, {Weights: []float64{1}, Plain: true}}}
	s.Dirs.Add(xyz(0, -1, 1))
	eyes := eyesAt(soa.Vec{}, soa.Vec{})
	eyes.eyes.Normal = soa.Vecs{X: []float64{0, 0}, Y: []float64{1, -1}, Z: []float64{0, 0}}
	for way, light := range eyes.everyWay(t, build(t, scene, boundary.Box{X: side, Y: side, Z: side}, traverse.Options{}), s, traverse.Watch{}) {
		if r := light.Readings; r[0][0] != 0 || r[0][1] != 1 || r[1][0] != 1 || r[1][1] != 1 {
			t.Errorf("%s: got %v", way, r)
		}
	}
}
