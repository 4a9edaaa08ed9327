package bench_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// checkMeans holds the reference, too, to values that follow from the geometry.
func checkMeans(t *testing.T, scene *soa.Scene, box boundary.Box, w watcher, s *sky.Sky, slack float64, want ...float64) {
	t.Helper()
	check := func(way string, light *traverse.Light) {
		for i, value := range want {
			if got := mean(light.Readings[i]); !near(got, value, slack) {
				t.Errorf("%s: %s is %.6f, want %.6f", way, s.Weightings[i].Name, got, value)
			}
		}
	}
	check("reference", naive.New(scene, box).SkyWatch(w.eyes, s, traverse.Watch{}))
	for way, light := range w.everyWay(t, build(t, scene, box, traverse.Options{}), s, traverse.Watch{}) {
		check(way, light)
	}
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

func standardSkies(n int) *sky.Sky { return sky.Hemisphere(n, sky.Openness, sky.Uniform, sky.Overcast) }

// endlessLayer is a leaf-filled solid that mirrors cut to the whole of the box.
func endlessLayer(side, depth, leafAreaIndex float64) (*soa.Scene, boundary.Box) {
	scene := new(soa.Scene)
	row := scene.Cones.AddCylinder(xyz(side/2, side/2, 0), xyz(side/2, side/2, depth), side)
	scene.Cones.SetLAD(row, leafAreaIndex/depth)
	return scene, boundary.Box{X: boundary.Reflective(0, side), Y: boundary.Reflective(0, side), Z: boundary.Absorptive(-1, depth+1)}
}

func TestEndlessLayer(t *testing.T) {
	for leafAreaIndex, want := range map[float64][]float64{
		1: {0.326644, 0.443209, 0.473220},
		2: {0.148496, 0.219384, 0.241557},
		4: {0.037534, 0.060267, 0.068725},
	} {
		t.Run(fmt.Sprint(leafAreaIndex), func(t *testing.T) {
			scene, box := endlessLayer(20, 2, leafAreaIndex)
			checkMeans(t, scene, box, eyesAt(xyz(3, 4, -0.5)), standardSkies(512), 3e-6, want...)
		})
	}
}

func TestASunOneDegreeUpCrosses172Tiles(t *testing.T) {
	scene, box := endlessLayer(1, 3, 0.02)
	sin, cos := math.Sincos(89 * math.Pi / 180)
	checkMeans(t, scene, box, eyesAt(xyz(0.3, 0.4, 0)), eachDirection(xyz(sin, 0, cos)), 1e-4, 0.5638)
}

func TestRandomLeavesObeyBeersLaw(t *testing.T) {
	world, err := scenes.New("crop", 50_000, 1)
	if err != nil {
		t.Fatal(err)
	}
	grid, s := build(t, &world.Scene, world.Box, traverse.Options{}), eachDirection(up, xyz(0.6, 0, 0.8), xyz(0, -0.8, 0.6))
	for way, light := range eyesOver(world.Box, world.Map(100*100)).everyWay(t, grid, s, traverse.Watch{}) {
		for dir, readings := range light.Readings {
			// 10,000 gazes have a standard error of 0.004.
			if got, want := mean(readings), math.Exp(-0.5*3/s.Dirs.Z[dir]); !near(got, want, 0.012) {
				t.Errorf("%s: the gap fraction towards %v is %.4f, want %.4f", way, s.Dirs.At(dir), got, want)
			}
		}
	}
}

func TestEndlessCanyon(t *testing.T) {
	var scene soa.Scene
	addQuad(&scene, vec.New(2, 0, 0), vec.V{Y: 8}, vec.V{Z: 4})
	addQuad(&scene, vec.New(6, 0, 0), vec.V{Y: 8}, vec.V{Z: 4})
	box := cube(walls{absorb, wrap, absorb}, vec.V{}, 8)
	checkMeans(t, &scene, box, eyesAt(xyz(4, 3, 0)), standardSkies(32768), 1e-3, 0.295167, 0.447214)
}

func TestRoundPit(t *testing.T) {
	const sides = 256
	rim := func(i int, z float64) soa.Vec {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%sides) / sides)
		return xyz(4+3*cos, 4+3*sin, z)
	}
	var scene soa.Scene
	for i := range sides {
		scene.Triangles.Add(rim(i, 0), rim(i+1, 0), rim(i, 3))
		scene.Triangles.Add(rim(i+1, 0), rim(i+1, 3), rim(i, 3))
	}
	checkMeans(t, &scene, cube(walls{}, vec.V{}, 8), eyesAt(xyz(4, 4, 0)), standardSkies(2048), 5e-4, 0.292893, 0.5)
}

func TestTheShadowOfASlab(t *testing.T) {
	box := cube(walls{}, vec.V{}, 20)
	for thickness, area := range map[float64]float64{1: 110, 0.01: 100.1} {
		var scene soa.Scene
		corner, edges := vec.New(5, 2, 2), []vec.V{{X: 10}, {Y: 10}, {Z: thickness}}
		for i, across := range edges {
			addQuad(&scene, corner, edges[(i+1)%3], edges[(i+2)%3])
			addQuad(&scene, corner.Plus(across), edges[(i+1)%3], edges[(i+2)%3])
		}
		// The shadow is 10 m wide, so one line of eyes from north to south measures it.
		line := eyesOver(box, traverse.Map{West: 9, North: 20, Step: 0.01, Cols: 1, Rows: 2000})
		checkMeans(t, &scene, box, line, eachDirection(xyz(0, -1, 1)), 1e-9, 1-area/10/20)
	}
}
