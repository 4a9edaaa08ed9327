package bench_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/soak"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

var ricochets = flag.Int("ricochets", 40_000, "bounces in each room and box")

func TestNoRicochetLeavesAClosedRoom(t *testing.T) {
	for i, side := range []float64{100, 1000, 8000, 40_000} {
		for _, room := range soak.Rooms {
			t.Run(fmt.Sprint(room, " in ", side), func(t *testing.T) {
				t.Parallel()
				if escaped, err := soak.Ricochets(t.Context(), room, side, *ricochets, uint64(i)); escaped > 0 || err != nil {
					t.Errorf("%d shots escaped in %d bounces; error %v", escaped, *ricochets, err)
				}
			})
		}
	}
}

func TestABounceMeetsWhatAGazeFromThereDoes(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene := d.planted(box)
		scene.SolidVoxels = append(scene.SolidVoxels, d.blocks(box, 0.003))
		reference, grid := naive.New(scene, box), build(t, scene, box, traverse.Options{WallBudget: shortBudget})
		reference.WallBudget = shortBudget
		firsts := newOracle(t, longestSide(box), 3*walkPrecision, func(g traverse.Gaze) answer { return endAnswer(reference.First(g)) })
		for range 300 {
			shot := grid.First(traverse.Gaze{From: d.point(box, 0).Vec(), Dir: d.direction().Vec(), Normals: true})
			if shot.Reason != traverse.Blocked || shot.Distance == 0 || shot.Normal == vec.V(shot.Dir).Times(-1).Vec() {
				continue
			}
			next := traverse.Gaze{From: shot.At, Dir: vec.V(shot.Normal).Plus(d.direction().Times(0.9)).Vec()}
			firsts.check(next, map[string]answer{"Bounce": endAnswer(grid.Bounce(shot, next))})
		}
	})
}

func TestABounceCanGoOnThroughItsSurfaceButNotTheNext(t *testing.T) {
	const gap = 0.002 // a quarter of the tolerance
	scene := new(soa.Scene)
	addQuad(scene, vec.New(0, 0, 10), vec.New(2, 0, 0), vec.New(0, 2, 0))
	addQuad(scene, vec.New(0, 0, 10+gap), vec.New(2, 0, 0), vec.New(0, 2, 0))
	scene.Boxes.Add(xyz(1, 1, 12), xyz(2, 2, 1), soa.Rotation{})
	scene.SolidVoxels = []soa.SolidVoxels{{Low: xyz(0, 0, 14), Cell: xyz(2, 2, 1), NX: 1, NY: 1, NZ: 3, Kind: []uint8{1, 0, 1}}}
	grid := build(t, scene, cube(walls{}, vec.V{}, 8000), traverse.Options{})
	for _, from := range []soa.Vec{xyz(1, 1, 0), xyz(0.5, 1.2, 0)} { // on the diagonal, and beside it
		gaze := traverse.Gaze{From: from, Dir: up, Normals: true}
		end := grid.First(gaze)
		for _, z := range []float64{10, 10 + gap, 11.5, 14, 16, 8000} {
			if !near(end.At.Z, z, 1e-4) {
				t.Fatalf("from %v: the gaze ends as %+v, want it at a height of %g", from, end, z)
			}
			end = grid.Bounce(end, gaze)
		}
	}
}

func TestALineIsTheSameBothWaysAndMayEndOnSurfaces(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene := d.planted(box)
		scene.SolidVoxels = append(scene.SolidVoxels, d.blocks(box, 0.003))
		reference, grid := naive.New(scene, box), build(t, scene, box, traverse.Options{WallBudget: shortBudget})
		var points []vec.V
		normals := map[vec.V]vec.V{} // of the points on surfaces
		for len(points) < 400 {
			from := d.point(box, 0)
			if shot := grid.First(traverse.Gaze{From: from.Vec(), Dir: d.direction().Vec(), Normals: true}); shot.Reason == traverse.Blocked && shot.Distance > 0 {
				points, normals[vec.V(shot.At)] = append(points, from, vec.V(shot.At)), vec.V(shot.Normal)
			}
		}
		passing, skimming := 0, 0
		for i, a := range points {
			b := points[(7*i+i/2+3)%len(points)]
			got := grid.Transmittance(traverse.Line{A: a.Vec(), B: b.Vec()})
			if back := grid.Transmittance(traverse.Line{A: b.Vec(), B: a.Vec()}); back != got || grid.Clear(a.Vec(), b.Vec()) != (got > 0) {
				t.Fatalf("from %v to %v passes %v, and back %v", a, b, got, back)
			}
			const margin = 1e-4 // that keeps the reference off both ends
			agrees := func(aside vec.V) bool {
				gaze := traverse.Gaze{From: a.Plus(aside).Vec(), Dir: b.Minus(a).Vec(), Near: margin, Range: b.Minus(a).Length() - margin}
				return a == b || near(got, reference.First(gaze).Transmittance, 10*margin)
			}
			if !agrees(vec.V{}) { // then the line must lie within the tolerance of a face
				var asides []vec.V
				for k := range 27 {
					asides = append(asides, vec.New(float64(k%3-1), float64(k/3%3-1), float64(k/9-1)).Times(grid.Tolerance()))
				}
				oneFace := math.Abs(normals[a].Dot(normals[b])) > 1-1e-9 && math.Abs(normals[a].Dot(b.Minus(a))) < grid.Tolerance()
				if !oneFace { // a line with both ends on one face cannot but skim it
					skimming++
				}
				if !slices.ContainsFunc(asides, agrees) {
					t.Errorf("from %v to %v passes %v, unlike the reference", a, b, got)
				}
			}
			if got > 0 {
				passing++
			}
		}
		if passing < 20 || passing == len(points) || skimming > len(points)/100 {
			t.Errorf("%d of %d lines are clear, and %d skim", passing, len(points), skimming)
		}
		if grid.Clear(xyz(math.NaN(), 0, 0), up) || !grid.Clear(up, up) {
			t.Error("a line to NaN is clear, or one of no length is not")
		}
	})
}

func TestTheIncidentLightIsWhatPassesBeforeTheOccluder(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene := d.planted(box)
		grid := build(t, scene, box, traverse.Options{WallBudget: shortBudget})
		reference := naive.New(scene, box)
		reference.WallBudget = shortBudget
		gazes, columns := d.gazes(box, 150)
		columns.Incident = true
		var ends traverse.Ends
		if err := grid.Cast(t.Context(), columns, &ends, traverse.Job{}); err != nil {
			t.Fatal(err)
		}
		for i, gaze := range gazes {
			gaze.Incident = true
			short, end := gaze, reference.First(gaze)
			if short.Range = end.Distance - 1e-6; end.Reason == traverse.Blocked {
				if end.Transmittance = 1; short.Range <= gaze.Near {
					continue // it starts in the occluder
				}
				end = reference.First(short)
			}
			walked := grid.Walk(gaze, func(hit traverse.Hit) bool { return hit.Transmittance > 0 })
			got := []float64{grid.First(gaze).Incident, ends.Incident[i], walked.Incident}
			if slices.ContainsFunc(got, func(share float64) bool { return !near(share, end.Transmittance, 1e-5) }) {
				t.Fatalf("%+v: First, Cast and Walk give %v, want %v", gaze, got, end.Transmittance)
			}
		}
	})
}

func TestALineAlongAFloorIsClearUnlessSomethingStandsOnIt(t *testing.T) {
	d, corner := seeded(1), mapCorner.Plus(vec.New(0.1, 0.1, 0.3))
	floors := map[string]*soa.Scene{"mesh": {}, "box": {}, "blocks": {}, "columns": {}, "slope": {}}
	addQuad(floors["mesh"], corner, vec.New(9, 0, 0), vec.New(0, 9, 0))
	addQuad(floors["slope"], corner, vec.New(9, 0, 2), vec.New(0, 9, 1))
	floors["box"].Boxes.Add(corner.Plus(vec.New(4.5, 4.5, -0.1)).Vec(), xyz(9, 9, 0.2), soa.Rotation{})
	floors["blocks"].SolidVoxels = []soa.SolidVoxels{{
		Low: corner.Minus(vec.New(0, 0, 0.1)).Vec(), Cell: xyz(1, 1, 0.1), NX: 9, NY: 9, NZ: 1, Kind: slices.Repeat([]uint8{1}, 81),
	}}
	floors["columns"].HeightFields = []soa.HeightField{{
		West: corner.X, North: corner.Y + 9, CellX: 1, CellY: 1, Cols: 9, Rows: 9, Top: slices.Repeat([]float64{corner.Z}, 81),
	}}
	for name, scene := range floors {
		scene.Boxes.Add(corner.Plus(vec.New(6, 4.5, 0)).Vec(), xyz(0.1, 10, 9), soa.Rotation{})
		grid := build(t, scene, cube(walls{}, mapCorner, 10), traverse.Options{})
		onFloor := func(west, east float64) soa.Vec {
			return grid.First(traverse.Gaze{From: corner.Plus(vec.New(d.between(west, east), d.between(1, 8), 5)).Vec(), Dir: xyz(d.between(0, 0.01), 0, -1)}).At
		}
		for range 300 {
			if a, b, behind := onFloor(1, 5), onFloor(1, 5), onFloor(7, 8); !grid.Clear(a, b) || grid.Clear(a, behind) {
				t.Fatalf("%s: from %v, %v is seen: %v; and %v behind the wall: %v", name, a, b, grid.Clear(a, b), behind, grid.Clear(a, behind))
			}
		}
	}
}
