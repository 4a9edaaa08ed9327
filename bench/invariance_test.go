package bench_test

import (
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func TestShiftsChangeNothing(t *testing.T) {
	const each = 12
	d := seeded(3)
	box := d.sloped(d.box(walls{wrap, wrap, absorb}))
	scene, options := d.scene(box, clutter{each: each, radius: 2}), traverse.Options{WallBudget: shortBudget}
	x, y := 1000*box.X.Length(), -7*box.Y.Length()
	byPeriods, toMap := shiftBy(vec.New(x, y, x*box.SlopeX+y*box.SlopeY)), shiftBy(mapCorner)

	grid := build(t, scene, box, options)
	shiftedScene := build(t, byPeriods.addCopy(new(soa.Scene), scene), box, options)
	onMap := build(t, toMap.addCopy(new(soa.Scene), scene), toMap.moveBox(box), options)
	paths := newOracle(t, longestSide(box), walkPrecision, func(g traverse.Gaze) answer { return pathAnswer(grid, g, each) })
	for range 1000 {
		gaze := d.gaze(box)
		shifted, mapped := gaze, gaze
		shifted.From, mapped.From = byPeriods.move(gaze.From), toMap.move(gaze.From)
		paths.check(gaze, map[string]answer{
			"the scene shifted by periods": pathAnswer(shiftedScene, gaze, each),
			"the gaze shifted by periods":  pathAnswer(grid, shifted, each),
			"all at map coordinates":       pathAnswer(onMap, mapped, each),
		})
	}
}

func TestScalingByAPowerOfTwoChangesNoBit(t *testing.T) {
	d := seeded(4)
	box := d.sloped(d.box(walls{wrap, mirror, absorb}))
	scene, options := d.scene(box, clutter{each: 12, radius: 2}), traverse.Options{WallBudget: 200}
	grid, eyes, hemisphere := build(t, scene, box, options), d.eyes(box, 50, 0), sky.Hemisphere(16, sky.Uniform)
	lights := watcher{eyes: eyes}.everyWay(t, grid, hemisphere, traverse.Watch{})
	for _, k := range []float64{0x1p-100, 0x1p-10, 2, 0x1p100} {
		m := motion{scale: vec.New(k, k, k)}
		scaled := build(t, m.addCopy(new(soa.Scene), scene), m.moveBox(box), options)
		for range 200 {
			gaze := d.gaze(box)
			want, wantEnd := allHits(grid, gaze)
			for i := range want {
				want[i].Distance, want[i].Length, want[i].At = k*want[i].Distance, k*want[i].Length, m.move(want[i].At)
			}
			wantEnd.Distance, wantEnd.At = k*wantEnd.Distance, m.move(wantEnd.At)
			gaze.From, gaze.Near, gaze.Range = m.move(gaze.From), k*gaze.Near, k*gaze.Range
			if got, end := allHits(scaled, gaze); !slices.Equal(got, want) || end != wantEnd {
				t.Fatalf("times %g, gaze %+v\n got %v %+v\nwant %v %+v", k, gaze, got, end, want, wantEnd)
			}
		}
		scaledEyes := eyesAt()
		for i := range eyes.At.Len() {
			scaledEyes.eyes.At.Add(m.move(eyes.At.At(i)))
		}
		for way, light := range scaledEyes.everyWay(t, scaled, hemisphere, traverse.Watch{}) {
			if !slices.Equal(light.Readings[0], lights[way].Readings[0]) {
				t.Errorf("times %g, %s reads %v, want %v", k, way, light.Readings[0], lights[way].Readings[0])
			}
		}
	}
}

func TestLightPassesEquallyBothWays(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.sloped(d.box(w))
		grid := build(t, d.scene(box, clutter{each: 6, radius: 2}), box, traverse.Options{})
		passed := func(g traverse.Gaze) answer { return answer{shares: []float64{grid.First(g).Transmittance}} }
		const length = 25
		forwards := newOracle(t, longestSide(box)+length, walkPrecision, passed)
		for range 200 {
			gaze := traverse.Gaze{From: d.point(box, 0).Vec(), Dir: d.direction().Vec(), Range: d.between(1, length)}
			_, end := allHits(grid, gaze)
			back := traverse.Gaze{From: end.At, Dir: vec.V(end.Dir).Times(-1).Vec(), Range: end.Distance}
			forwards.check(gaze, map[string]answer{"backwards": passed(back)})
		}
	})
}
