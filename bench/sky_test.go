package bench_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// skyBudget is enough for the lowest rising direction of [dice.sky] over level ground.
const skyBudget = 60

func (d dice) sky() *sky.Sky {
	dirs := []soa.Vec{up, xyz(1, 0, 1), xyz(0, -2, 1), xyz(3, 1, 0)}
	for _, rise := range []float64{0.1, 0.3, 0.6, 0.9} {
		sin, cos := math.Sincos(d.between(0, 2*math.Pi))
		dirs = append(dirs, xyz(cos, sin, math.Tan(math.Asin(rise))))
	}
	return eachDirection(dirs...)
}

// lattices are one that divides the box's x evenly, and one that does not and overhangs a wall.
func (d dice) lattices(box boundary.Box) []traverse.Map {
	return []traverse.Map{
		{West: box.X.Min, North: box.Y.Max, Step: box.X.Length() / 8, Cols: 8, Rows: 5, Height: 0.01},
		{West: box.X.Min - 1, North: box.Y.Max - d.between(0, 2), Step: d.between(0.4, 1), StepY: 0.7, Cols: 11, Rows: 5, Height: d.between(1, 4)},
	}
}

// checkSky compares every gaze of every method with the reference.
func checkSky(t *testing.T, d dice, scene *soa.Scene, box boundary.Box, watch traverse.Watch) {
	t.Helper()
	reference := naive.New(scene, box)
	reference.WallBudget = skyBudget
	grid, s := build(t, scene, box, traverse.Options{WallBudget: skyBudget}), d.sky()
	gazes := newOracle(t, longestSide(box), sweepPrecision, func(g traverse.Gaze) answer {
		share, _ := reference.Skylight(g.From, g.Dir, watch)
		return answer{shares: []float64{share}}
	})
	watchers := []watcher{{eyes: d.eyes(box, 45, 0.05)}}
	for _, lattice := range d.lattices(box) {
		watchers = append(watchers, eyesOver(box, lattice))
	}
	for _, w := range watchers {
		want, lights := reference.SkyWatch(w.eyes, s, watch), w.everyWay(t, grid, s, watch)
		for way, light := range lights {
			off := max(light.Trapped-want.Trapped, want.Trapped-light.Trapped)
			if light.Outside != want.Outside || off > 0 && off > tiedForTrapped(t, reference, w.eyes, s, watch) {
				t.Errorf("%s: %d eyes outside and %d gazes trapped, want %d and %d", way, light.Outside, light.Trapped, want.Outside, want.Trapped)
			}
		}
		for dir, readings := range want.Readings {
			for eye, reading := range readings {
				answers := map[string]answer{}
				for way, light := range lights {
					if got := light.Readings[dir][eye]; !math.IsNaN(reading) {
						answers[way] = answer{shares: []float64{got}}
					} else if !math.IsNaN(got) {
						t.Fatalf("%s: the eye outside at %v reads %g", way, w.eyes.At.At(eye), got)
					}
				}
				gazes.check(traverse.Gaze{From: w.eyes.At.At(eye), Dir: s.Dirs.At(dir)}, answers)
			}
		}
	}
}

// tiedForTrapped counts the gazes that are trapped or not by which side they take of an edge that they run through.
func tiedForTrapped(t *testing.T, reference *naive.World, eyes *traverse.Eyes, s *sky.Sky, watch traverse.Watch) (ties int64) {
	o := oracle{t: t, size: 1, truth: func(g traverse.Gaze) answer {
		_, end := reference.Skylight(g.From, g.Dir, watch)
		return answer{facts: fmt.Sprint(end.Reason == traverse.Trapped)}
	}}
	for i := range eyes.At.Len() * s.Dirs.Len() {
		gaze := traverse.Gaze{From: eyes.At.At(i / s.Dirs.Len()), Dir: s.Dirs.At(i % s.Dirs.Len())}
		if slices.ContainsFunc(o.nudged(gaze, 100*tiePrecision), o.truth(gaze).jumpsTo) {
			ties++
		}
	}
	return ties
}

func TestSweepWalkAndReferenceAgree(t *testing.T) {
	objects := clutter{each: 6, radius: 2, margin: 0.15}
	for _, c := range []struct {
		name   string
		zKinds []boundary.Kind
		sloped bool
		watch  traverse.Watch
	}{
		{"level", anyZ, false, traverse.Watch{}},
		{"reach", anyZ, false, traverse.Watch{Reach: 9}},
		{"layers", openSky, false, traverse.Watch{Layers: 0b101}},
		{"slope", openSky, true, traverse.Watch{}},
		{"slope and reach", openSky, true, traverse.Watch{Reach: 17}},
	} {
		t.Run(c.name, func(t *testing.T) {
			eachWalls(t, c.zKinds, func(t *testing.T, d dice, w walls) {
				box := d.box(w)
				if c.sloped {
					box = d.sloped(box)
				}
				checkSky(t, d, d.scene(box, objects), box, c.watch)
			})
		})
	}
}

// A scene of one shape and one matter may take a faster path than a mixed one.
func TestSweepsOfOneShapeAgreeWithTheReference(t *testing.T) {
	for shape := soa.Triangle; shape <= soa.Crown; shape++ {
		for _, matter := range []string{"opaque", "clear", "leafy"} {
			if matter == "leafy" && shape < soa.Ellipsoid {
				continue
			}
			t.Run(fmt.Sprint(matter, " ", shape), func(t *testing.T) {
				eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
					box, scene := d.box(w), new(soa.Scene)
					for i := range 21 {
						radius := []float64{0.4, 1, 2.5}[i%3]
						switch m, row := d.addShape(scene, shape, d.point(box, 0.1), radius); matter {
						case "clear":
							m.SetTransmit(row, d.between(0.1, 0.9))
						case "leafy":
							m.SetLAD(row, d.between(0.1, 1))
						}
					}
					checkSky(t, d, scene, box, traverse.Watch{})
				})
			})
		}
	}
}

func TestSweepsOfObjectsLargerThanTheBox(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box, scene := d.box(w), new(soa.Scene)
		for shape := soa.Triangle; shape <= soa.Crown; shape++ {
			matter, row := d.addShape(scene, shape, d.point(box, 0.3), longestSide(box))
			if shape%2 == 1 && shape > soa.Triangle {
				matter.SetLAD(row, 0.05)
			} else {
				matter.SetTransmit(row, 0.9)
			}
		}
		checkSky(t, d, scene, box, traverse.Watch{})
	})
}

// Without this, the tests above could be comparing the walk with itself.
func TestMethodsAreObeyed(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box := d.sloped(d.box(w))
		grid := build(t, d.scene(box, clutter{each: 6, radius: 2}), box, traverse.Options{})
		eyes, lattice := d.eyes(box, 50, 0), d.lattices(box)[0]
		s := eachDirection(up, xyz(1, 0, 2), xyz(0, -1, 3), xyz(-1, 1, 4)) // well clear of any slope
		lattice.Rows = 3
		for _, watch := range []traverse.Watch{
			{Method: traverse.WalkOnly}, {Method: traverse.SweepOnly}, {Method: traverse.SweepOnly, Reach: 9},
		} {
			var scattered, mapped traverse.Counts
			watch.Counts = &scattered
			_, err := grid.SkyWatch(t.Context(), eyes, s, watch)
			if watch.Counts = &mapped; err == nil {
				_, err = grid.SkyMap(t.Context(), lattice, s, watch)
			}
			if err != nil {
				t.Fatal(err)
			}
			for n, c := range map[int64]traverse.Counts{50: scattered, 24: mapped} {
				obeyed := c.Swept > 0 && c.Walked <= c.Gazes/2
				if watch.Method == traverse.WalkOnly {
					obeyed = c.Swept == 0 && c.Walked > 0
				}
				if c.Gazes != 4*n || !obeyed {
					t.Errorf("method %d, reach %g, %d eyes: %+v", watch.Method, watch.Reach, n, c)
				}
			}
		}
	})
}

func TestReadingsWeighDirectionsAndNormals(t *testing.T) {
	d := seeded(8)
	box := d.sloped(d.box(walls{wrap, absorb, absorb}))
	scene, tilted := d.scene(box, clutter{each: 6, radius: 2}), d.eyes(box, 40, 0.05)
	for range tilted.At.Len() {
		tilted.Normal.Add(d.direction().Times(d.between(0.1, 10)).Vec())
	}
	s := sky.Join(sky.Hemisphere(24, sky.Openness, sky.Uniform, sky.Overcast), &sky.Sky{
		Dirs: soa.Vecs{X: []float64{3, 0}, Y: []float64{0, -20}, Z: []float64{4, 10}},
		Weightings: []sky.Weighting{
			{Name: "suns", Weights: []float64{700, 100}},
			{Name: "watts", Weights: []float64{0.7, 3}, Absolute: true},
			{Name: "hours", Weights: []float64{0.7, 3}, Absolute: true, Plain: true},
			{Name: "night", Weights: []float64{0, 0}, Absolute: true},
		},
	})
	reference, grid := naive.New(scene, box), build(t, scene, box, traverse.Options{})
	for _, w := range []watcher{{eyes: tilted}, {eyes: &traverse.Eyes{At: tilted.At}}, eyesOver(box, d.lattices(box)[1])} {
		want := reference.SkyWatch(w.eyes, s, traverse.Watch{})
		for way, light := range w.everyWay(t, grid, s, traverse.Watch{}) {
			for i, readings := range light.Readings {
				// A chord's length, and so the light, is ill-conditioned near a crown's outline.
				if !slices.EqualFunc(readings, want.Readings[i], func(a, b float64) bool { return near(a, b, 1e-4) }) {
					t.Errorf("%s, %s:\n got %v\nwant %v", way, s.Weightings[i].Name, readings, want.Readings[i])
				}
			}
		}
	}
}

func TestATrappedGazeIsCountedAndIsNotSky(t *testing.T) {
	box := cube(walls{wrap, mirror, absorb}, vec.V{}, 8)
	grid := build(t, new(soa.Scene), box, traverse.Options{WallBudget: 20})
	w := eyesOver(box, traverse.Map{North: 8, Step: 1, Cols: 8, Rows: 8})
	for way, light := range w.everyWay(t, grid, eachDirection(xyz(10, 0, 1), xyz(30, 0, 1)), traverse.Watch{}) {
		if light.Trapped != 64 || slices.Min(light.Readings[0]) != 1 || slices.Max(light.Readings[1]) != 0 {
			t.Errorf("%s: %+v; want light after 10 walls, and 64 gazes trapped before 30", way, light)
		}
	}
}
