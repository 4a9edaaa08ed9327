package bench_test

import (
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// shortBudget keeps a gaze in a closed box from taking the reference all day.
const shortBudget = 12

func checkAgainstReference(t *testing.T, d dice, scene *soa.Scene, box boundary.Box, n int) {
	t.Helper()
	reference := naive.New(scene, box)
	reference.WallBudget = shortBudget
	size := longestSide(box)
	walks := newOracle(t, size, walkPrecision, func(g traverse.Gaze) answer { return walkAnswer(reference.Hits(g)) })
	firsts := newOracle(t, size, walkPrecision, func(g traverse.Gaze) answer { return endAnswer(reference.First(g)) })
	grids := buildAll(t, scene, box, shortBudget)
	for range n {
		gaze, walked, first := d.gaze(box), map[string]answer{}, map[string]answer{}
		for name, grid := range grids {
			walked["Walk, "+name] = walkAnswer(allHits(grid, gaze))
			first["First, "+name] = endAnswer(grid.First(gaze))
		}
		walks.check(gaze, walked)
		firsts.check(gaze, first)
	}
}

func TestGazesEqualTheReference(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		checkAgainstReference(t, d, d.scene(box, clutter{each: 12, radius: 2, margin: 0.2}), box, 300)
	})
}

func TestGazesEqualTheReferenceOnSlopes(t *testing.T) {
	eachWalls(t, []boundary.Kind{absorb, wrap}, func(t *testing.T, d dice, w walls) {
		box := d.sloped(d.box(w))
		checkAgainstReference(t, d, d.scene(box, clutter{each: 12, radius: 2, margin: 0.2}), box, 200)
	})
}

func TestObjectsLargerThanTheBoxOrOutsideIt(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene := d.scene(box, clutter{each: 4, radius: 2, margin: 3})
		for shape := soa.Triangle; shape <= soa.Crown; shape++ {
			d.addObject(scene, shape, d.point(box, 0.3), longestSide(box))
		}
		checkAgainstReference(t, d, scene, box, 40)
	})
}

func TestACrowdInOneCornerEqualsTheReference(t *testing.T) {
	d := seeded(1)
	box := d.box(walls{wrap, mirror, absorb})
	scene, centre := d.scene(box, clutter{each: 2, radius: 2}), d.point(box, 0)
	for i := range 3000 {
		d.addObject(scene, soa.Shape(1+i%5), centre.Plus(d.direction().Times(d.between(0, 0.2))), 0.01)
	}
	reference, grid := naive.New(scene, box), build(t, scene, box, traverse.Options{})
	walks := newOracle(t, longestSide(box), walkPrecision, func(g traverse.Gaze) answer { return walkAnswer(reference.Hits(g)) })
	for range 500 {
		from := d.point(box, 0)
		gaze := traverse.Gaze{From: from.Vec(), Dir: centre.Plus(d.direction().Times(0.1)).Minus(from).Vec(), Range: 30}
		walks.check(gaze, map[string]answer{"Walk": walkAnswer(allHits(grid, gaze))})
	}
}

func TestTheEyeDecidesWhereAWalkEnds(t *testing.T) {
	d := seeded(2)
	box := d.box(walls{wrap, mirror, absorb})
	grid := build(t, d.scene(box, clutter{each: 30, radius: 2}), box, traverse.Options{WallBudget: shortBudget})
	for range 500 {
		gaze := d.gaze(box)
		hits, _ := allHits(grid, gaze)
		if len(hits) == 0 {
			continue
		}
		hits = hits[:1+d.IntN(len(hits))]
		var met []traverse.Hit
		end := grid.Walk(gaze, func(hit traverse.Hit) bool {
			met = append(met, hit)
			return len(met) < len(hits)
		})
		last := hits[len(hits)-1]
		if !slices.Equal(met, hits) || end.Reason != traverse.Blocked ||
			end.Shape != last.Shape || end.Index != last.Index || end.Distance != last.Distance || end.At != last.At {
			t.Fatalf("gaze %+v\nmet %v\nand ended %+v\nwant %v", gaze, met, end, hits)
		}
	}
}

func TestBatchesAndAnyHitsEqualSingleGazes(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.sloped(d.box(w))
		mixed := d.scene(box, clutter{each: 12, radius: 2, margin: 0.2})
		opaqueLeaves := &soa.Scene{Triangles: d.scene(box, clutter{each: 400, radius: 1, margin: 0.2}).Triangles}
		opaqueLeaves.Triangles.Matter = soa.Matter{}
		for _, scene := range []*soa.Scene{mixed, opaqueLeaves} {
			checkBatches(t, d, build(t, scene, box, traverse.Options{WallBudget: shortBudget}))
		}
	})
}

func checkBatches(t *testing.T, d dice, grid *traverse.Grid) {
	t.Helper()
	gazes, columns := d.gazes(grid.Box(), 333)
	var firsts, anys traverse.Ends
	if err := grid.Cast(t.Context(), columns, &firsts, traverse.Job{}); err != nil {
		t.Fatal(err)
	}
	if err := grid.CastAny(t.Context(), columns, &anys, traverse.Job{}); err != nil {
		t.Fatal(err)
	}
	for i, gaze := range gazes {
		first := grid.First(gaze)
		row := func(e *traverse.Ends) traverse.End {
			end := traverse.End{
				Reason: e.Reason[i], Distance: e.Distance[i], At: e.At.At(i), Dir: first.Dir,
				Transmittance: e.Transmittance[i], Shape: e.Shape[i], Index: e.Index[i],
			}
			if len(e.Placing) > 0 && e.Placing[i] >= 0 {
				end.Placed, end.Placing = true, e.Placing[i]
			}
			return end
		}
		if got := row(&firsts); got != first {
			t.Fatalf("gaze %+v\nCast  %+v\nFirst %+v", gaze, got, first)
		}
		hits, _ := allHits(grid, gaze)
		slack := walkPrecision * longestSide(grid.Box())
		for name, got := range map[string]traverse.End{"Any": grid.Any(gaze), "CastAny": row(&anys)} {
			right := endAnswer(got).among([]answer{endAnswer(first)}, slack)
			if first.Reason == traverse.Blocked {
				right = got.Reason == traverse.Blocked && got.Transmittance == 0 && slices.ContainsFunc(hits, func(h traverse.Hit) bool {
					return h.Transmittance == 0 && h.Shape == got.Shape && h.Index == got.Index && h.Placing == got.Placing
				})
			}
			if !right {
				t.Fatalf("gaze %+v\n%s %+v\nFirst %+v", gaze, name, got, first)
			}
		}
	}
}
