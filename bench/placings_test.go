package bench_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

var placeable = []soa.Shape{soa.Triangle, soa.Disc, soa.Ellipsoid, soa.Cone, soa.Crown, soa.Capsule, soa.Box}

func (d dice) rotation() soa.Rotation {
	switch d.IntN(4) {
	case 0:
		return soa.Rotation{}
	case 1:
		return soa.AxisAngle(up, 90*float64(d.IntN(4)))
	}
	return soa.Rotation{W: d.NormFloat64(), X: d.NormFloat64(), Y: d.NormFloat64(), Z: d.NormFloat64()}
}

// bunch has so many objects of each of some shapes, around a point beside the origin.
func (d dice) bunch(each int, radius float64, shapes ...soa.Shape) *soa.Scene {
	scene, centre := new(soa.Scene), d.direction()
	for range each {
		for _, shape := range shapes {
			d.addObject(scene, shape, centre.Plus(vec.InBall(d.Rand).Times(2)), radius)
		}
	}
	return scene
}

func opaque(scene *soa.Scene) *soa.Scene {
	for _, m := range []*soa.Matter{
		&scene.Triangles.Matter, &scene.Discs.Matter, &scene.Ellipsoids.Matter, &scene.Cones.Matter, &scene.Crowns.Matter,
		&scene.Capsules.Matter, &scene.Boxes.Matter,
	} {
		*m = soa.Matter{}
	}
	return scene
}

// plant adds placings of some prototypes, in and around a box.
func (d dice) plant(scene *soa.Scene, box boundary.Box, n int, prototypes ...*soa.Scene) *soa.Scene {
	scene.Prototypes = prototypes
	for i := range n {
		row := scene.Placings.Add(i%len(prototypes), d.point(box, 0.2).Vec(), d.rotation())
		if d.oneIn(2) {
			scene.Placings.SetScale(row, d.between(0.3, 1.6))
		}
		if d.oneIn(4) {
			scene.Placings.SetLayers(row, d.Uint32N(8))
		}
		scene.Placings.SetOwner(row, d.Uint32N(4))
	}
	return scene
}

func (d dice) planted(box boundary.Box) *soa.Scene {
	level := d.scene(box, clutter{each: d.IntN(3), radius: 2})
	return d.plant(level, box, 9, d.bunch(1, 1, placeable...), opaque(d.bunch(12, 0.8, soa.Triangle)), d.bunch(8, 1, soa.Triangle), new(soa.Scene))
}

func TestCapsulesAndBoxesEqualTheReference(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box, scene := d.sloped(d.box(w)), new(soa.Scene)
		for i := range 24 {
			d.addObject(scene, []soa.Shape{soa.Capsule, soa.Box}[i%2], d.point(box, 0.2), 2)
		}
		checkAgainstReference(t, d, scene, box, 100)
		checkBatches(t, d, build(t, scene, box, traverse.Options{WallBudget: shortBudget}))
		if w[2] == absorb {
			checkSky(t, d, scene, box, traverse.Watch{})
		}
	})
}

func TestPlacingsEqualTheReference(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		for _, box := range []boundary.Box{d.box(w), d.sloped(d.box(w))} {
			scene := d.planted(box)
			checkAgainstReference(t, d, scene, box, 100)
			checkBatches(t, d, build(t, scene, box, traverse.Options{WallBudget: shortBudget}))
		}
	})
}

func TestPlacingsLargerThanTheBoxEqualTheReference(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene := d.plant(new(soa.Scene), box, 2, d.bunch(1, 0.5, placeable...))
		scene.Placings.Scale = []float64{5, 4}
		checkAgainstReference(t, d, scene, box, 40)
		if w[2] == absorb {
			checkSky(t, d, scene, box, traverse.Watch{})
		}
	})
}

func TestTheSkyUnderPlacingsEqualsTheReference(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		for _, watch := range []traverse.Watch{{}, {Reach: 9, Layers: 0b101}} {
			box := d.box(w)
			if watch.Reach > 0 {
				box = d.sloped(box)
			}
			checkSky(t, d, d.planted(box), box, watch)
		}
		box := d.box(w)
		leaves := opaque(d.bunch(140, 0.15, soa.Triangle, soa.Disc))
		checkSky(t, d, d.plant(new(soa.Scene), box, 4, leaves, opaque(d.bunch(4, 0.5, soa.Cone))), box, traverse.Watch{})
	})
}

func TestPlacingsAreSwept(t *testing.T) {
	d := seeded(1)
	box := d.box(walls{wrap, mirror, absorb})
	grid := build(t, d.plant(new(soa.Scene), box, 30, opaque(d.bunch(500, 0.1, soa.Triangle))), box, traverse.Options{})
	lattice := traverse.Map{West: box.X.Min, North: box.Y.Max, Step: 0.06, Cols: 100, Rows: 100}
	var counts traverse.Counts
	if _, err := grid.SkyMap(t.Context(), lattice, sky.Hemisphere(16, sky.Openness), traverse.Watch{Job: traverse.Job{Counts: &counts}}); err != nil {
		t.Fatal(err)
	}
	if counts.Walked > counts.Gazes/20 {
		t.Errorf("%+v: too many gazes were walked", counts)
	}
}

// The reference has no placed height fields, so these are held to the prototype's own grid.
func TestAPlacedGridAnswersAsItDoesByItself(t *testing.T) {
	d := seeded(2)
	for trial := range 12 {
		own, scene := d.box(walls{}), new(soa.Scene)
		d.addRasters(scene, own)
		scene.HeightFields[0].Smooth = trial%2 == 0
		scene.SolidVoxels = append(scene.SolidVoxels, d.blocks(own, 0.02))
		for range 40 {
			d.addObject(scene, soa.Triangle, d.point(own, 0), 1)
		}
		prototype := build(t, scene, own, traverse.Options{Voxels: trial % 3 * 4})
		placings := &traverse.Placings{Grids: []*traverse.Grid{prototype}}
		at, rotation := mapCorner.Plus(vec.New(100, 100, 100)), d.rotation()
		placings.Add(0, at.Vec(), rotation)
		x, y, z := rotation.Axes()
		turn := func(v soa.Vec) vec.V { return vec.V(x).Times(v.X).Plus(vec.V(y).Times(v.Y)).Plus(vec.V(z).Times(v.Z)) }
		world := with(t, build(t, new(soa.Scene), cube(walls{}, mapCorner, 200), traverse.Options{}), placings, nil)
		differ := 0
		for range 300 {
			from, dir := d.point(own, 0.1).Vec(), d.direction().Vec()
			want := prototype.First(traverse.Gaze{From: from, Dir: dir, Normals: true})
			got := world.First(traverse.Gaze{From: at.Plus(turn(from)).Vec(), Dir: turn(dir).Vec(), Normals: true})
			same := got.Shape == want.Shape && got.Index == want.Index && near(got.Transmittance, want.Transmittance, 1e-5)
			if want.Reason == traverse.Blocked {
				same = same && got.Placed && near(got.Distance, want.Distance, 1e-4) && turn(want.Normal).Minus(vec.V(got.Normal)).Length() < 1e-4
			}
			if !same {
				differ++
				t.Logf("trial %d: from %v along %v\n got %+v\nwant %+v", trial, from, dir, got, want)
			}
		}
		if differ > 0 {
			t.Errorf("trial %d: %d gazes differ", trial, differ)
		}
	}
}

func with(t *testing.T, level *traverse.Grid, placings *traverse.Placings, spent *traverse.Grid) *traverse.Grid {
	t.Helper()
	world, err := level.With(t.Context(), placings, spent)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func prototypesOf(t *testing.T, scenes ...*soa.Scene) (grids []*traverse.Grid) {
	t.Helper()
	for _, scene := range scenes {
		grid, err := traverse.Prototype(t.Context(), scene, traverse.Options{})
		if err != nil {
			t.Fatal(err)
		}
		grids = append(grids, grid)
	}
	return grids
}

func TestAGazeIgnoresItsOwners(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene := d.planted(box)
		reference, grid := naive.New(scene, box), build(t, scene, box, traverse.Options{WallBudget: shortBudget})
		reference.WallBudget = shortBudget
		walks := newOracle(t, longestSide(box), walkPrecision, func(g traverse.Gaze) answer { return walkAnswer(reference.Hits(g)) })
		gazes, columns := d.gazes(box, 200)
		for range gazes {
			columns.Ignore, columns.IgnoreToo = append(columns.Ignore, d.Uint32N(4)), append(columns.IgnoreToo, d.Uint32N(4))
		}
		var ends traverse.Ends
		if err := grid.Cast(t.Context(), columns, &ends, traverse.Job{}); err != nil {
			t.Fatal(err)
		}
		for i, gaze := range gazes {
			gaze.Ignore, gaze.IgnoreToo = columns.Ignore[i], columns.IgnoreToo[i]
			walks.check(gaze, map[string]answer{"Walk": walkAnswer(allHits(grid, gaze))})
			want, first := reference.First(gaze), grid.First(gaze)
			if first.Placing != want.Placing || first.Index != want.Index || ends.Index[i] != want.Index || max(ends.Placing[i], 0) != want.Placing {
				t.Fatalf("%+v: got %+v, and in a batch index %d of placing %d; want %+v", gaze, first, ends.Index[i], ends.Placing[i], want)
			}
		}
	})
}

// Each tick's world must answer as one built afresh does, while another goroutine still reads the last.
func TestWorldsTakeTurnsAcrossGoroutines(t *testing.T) {
	d := seeded(3)
	box := d.box(walls{wrap, mirror, absorb})
	standing := d.planted(box)
	level, bodies := build(t, standing, box, traverse.Options{}), []*soa.Scene{d.bunch(1, 1, placeable...), opaque(d.bunch(9, 1, soa.Triangle))}
	grids := prototypesOf(t, bodies...)
	var last, spent *traverse.Grid
	var readers sync.WaitGroup
	for tick := range 12 {
		moving := d.plant(new(soa.Scene), box, []int{5, 0, 40, 1}[tick%4], bodies...).Placings
		world := with(t, level, &traverse.Placings{Grids: grids, Placings: moving}, spent)
		readers.Wait()
		last, spent = world, last

		whole := *standing
		whole.Prototypes, whole.Placings = append(standing.Prototypes[:4:4], bodies...), soa.Placings{}
		for i, p := range []*soa.Placings{&standing.Placings, &moving} {
			for row := range p.Len() {
				added := whole.Placings.Add(4*i+int(p.Prototype[row]), p.At.At(row), p.Rotation[row])
				if row < len(p.Scale) {
					whole.Placings.SetScale(added, p.Scale[row])
				}
				if row < len(p.Layers) {
					whole.Placings.SetLayers(added, p.Layers[row])
				}
			}
		}
		fresh := build(t, &whole, box, traverse.Options{})
		gazes, _ := d.gazes(box, 200)
		eyes := d.eyes(box, 50, 0)
		readers.Go(func() {
			for _, gaze := range gazes {
				if got, want := endAnswer(world.First(gaze)), endAnswer(fresh.First(gaze)); !got.among([]answer{want}, 0) {
					t.Errorf("tick %d, %+v\n got %v\nwant %v", tick, gaze, got, want)
				}
			}
			var readings [2]string
			for i, grid := range []*traverse.Grid{world, fresh} {
				light, err := grid.SkyWatch(t.Context(), eyes, sky.Hemisphere(4, sky.Openness), traverse.Watch{Method: traverse.SweepOnly})
				readings[i] = fmt.Sprintf("%.5f %v", light.Readings, err)
			}
			if readings[0] != readings[1] {
				t.Errorf("tick %d: the sky is\n%s, want\n%s", tick, readings[0], readings[1])
			}
		})
	}
	readers.Wait()
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	d := seeded(4)
	box := d.box(walls{wrap, wrap, absorb})
	level := build(t, d.planted(box), box, traverse.Options{})
	body := d.bunch(1, 0.1, placeable...)
	placings := &traverse.Placings{Grids: prototypesOf(t, body), Placings: d.plant(new(soa.Scene), box, 300, body).Placings}
	gazes, columns := d.gazes(box, 100)
	var last, spent *traverse.Grid
	var ends traverse.Ends
	ctx := t.Context()
	tick := func() {
		last, spent = with(t, level, placings, spent), last
		last.Bounce(last.First(gazes[0]), gazes[1])
		last.Clear(gazes[2].From, gazes[3].From)
		if err := last.Cast(ctx, columns, &ends, traverse.Job{Workers: 1}); err != nil {
			t.Fatal(err)
		}
	}
	for range 5 {
		tick()
	}
	if n := testing.AllocsPerRun(20, tick); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func TestNoGazeSlipsBetweenPlacedTiles(t *testing.T) {
	tile := new(soa.Scene)
	addQuad(tile, vec.V{}, vec.New(0.3, 0, 0), vec.New(0, 0.3, 0))
	d := seeded(5)
	for _, side := range []float64{3, 40_000} {
		box, scene := cube(walls{wrap, mirror, absorb}, mapCorner, side), &soa.Scene{Prototypes: []*soa.Scene{tile}}
		corner := func(i, j int) vec.V { return mapCorner.Plus(vec.New(0.3*float64(i), 0.3*float64(j), 1)) }
		for i := range 100 {
			turns := d.IntN(4)
			scene.Placings.Add(0, corner(i%10+(turns+1)/2%2, i/10+turns/2).Vec(), soa.AxisAngle(up, 90*float64(turns)))
		}
		grid := build(t, scene, box, traverse.Options{Tolerance: traverse.FinestTolerance * side * 1.01})
		for range 5000 {
			aim := corner(1+d.IntN(9), 1+d.IntN(9)).Plus(vec.New(float64(d.IntN(2))*d.between(0, 0.2), 0, 0))
			from := aim.Plus(vec.New(float64(d.IntN(2))*d.between(-0.1, 0.1), float64(d.IntN(2))*d.between(-0.1, 0.1), -0.5))
			if end := grid.Any(traverse.Gaze{From: from.Vec(), Dir: aim.Minus(from).Vec()}); end.Reason != traverse.Blocked {
				t.Fatalf("in a box of %g, the gaze from %v at %v ends as %+v", side, from, aim, end)
			}
		}
	}
}

func TestFaultyPlacingsAreRefused(t *testing.T) {
	ball := new(soa.Scene)
	ball.Ellipsoids.AddSphere(xyz(0, 0, 0), 1)
	open, endless := cube(walls{}, vec.New(-5, -5, -5), 10), cube(walls{wrap, wrap, wrap}, vec.New(-5, -5, -5), 10)
	level := build(t, ball, endless, traverse.Options{})
	valid := func() *traverse.Placings {
		p := &traverse.Placings{Grids: prototypesOf(t, ball)}
		p.Add(0, xyz(0, 0, 0), soa.Rotation{})
		p.Add(0, xyz(1, 1, 1), soa.Rotation{})
		return p
	}
	for want, spoil := range map[string]func(*traverse.Placings){
		"row 1: At":          func(p *traverse.Placings) { p.At.Y[1] = math.NaN() },
		"row 1: Rotation":    func(p *traverse.Placings) { p.Rotation[1].X = math.Inf(1) },
		"row 1: Scale is -1": func(p *traverse.Placings) { p.SetScale(1, -1) },
		"row 1: Prototype":   func(p *traverse.Placings) { p.Prototype[1] = 1 },
		"row 1: At.Z has 1":  func(p *traverse.Placings) { p.At.Z = p.At.Z[:1] },
		"row 2: Owner has 3": func(p *traverse.Placings) { p.SetOwner(2, 1) },
		"wrap around":        func(p *traverse.Placings) { p.SetScale(1, 1e5) },
		"too far":            func(p *traverse.Placings) { p.SetScale(1, 1e308) },
		"prototype 0 is nil": func(p *traverse.Placings) { p.Grids[0] = nil },
		"absorptive walls":   func(p *traverse.Placings) { p.Grids[0] = level },
		"passes its walls":   func(p *traverse.Placings) { p.Grids[0] = build(t, ball, cube(walls{}, vec.V{}, 2), traverse.Options{}) },
		"placings of its own": func(p *traverse.Placings) {
			p.Grids[0] = with(t, build(t, ball, open, traverse.Options{}), valid(), nil)
		},
	} {
		p := valid()
		spoil(p)
		if _, err := level.With(t.Context(), p, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q in it", err, want)
		}
	}
	world := with(t, level, valid(), nil)
	if _, err := world.With(t.Context(), valid(), world); err == nil {
		t.Error("a world was made in its own memory")
	}
	if _, err := world.With(t.Context(), valid(), level); err == nil {
		t.Error("a built grid was taken as spent")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := level.With(ended, valid(), nil); err == nil {
		t.Error("the end of the context went unnoticed")
	}
}
