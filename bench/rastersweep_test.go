package bench_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// district is a town that is one step or more from the easy case, in every way that its number picks.
func (d dice) district(w walls, trial int) (*soa.Scene, boundary.Box) {
	scene, box := d.town(40+d.IntN(90), 40+d.IntN(50))
	field := scene.HeightFields[0]
	field.Smooth = trial%2 == 1
	scene.HeightFields[0], box.X.Kind, box.Y.Kind, box.Z.Min, box.Z.Max = field, w[0], w[1], -40, 40
	switch trial / 2 % 6 {
	case 1: // the walls cut cells, and the ceiling towers
		box.X.Min, box.Y.Max, box.Z.Max = box.X.Min+1.2, box.Y.Max-0.5, 9
	case 2: // tiles
		rows := field.Rows / 3
		north, south := field, field
		north.Rows, north.Top = rows, field.Top[:rows*field.Cols]
		south.North, south.Rows, south.Top = north.South(), field.Rows-rows, field.Top[rows*field.Cols:]
		scene.HeightFields = []soa.HeightField{south, north}
	case 3:
		if box = d.sloped(box); d.oneIn(2) {
			box.X.Max += 3.3
		}
	case 4: // crowns on the town's cells or on others, and a second surface
		trees, _ := d.town(field.Cols, field.Rows)
		crowns := trees.HeightFields[0]
		crowns.Top, crowns.CrownTop, crowns.CrownBase, crowns.LAD = nil, crowns.Top, slices.Repeat([]float64{1}, crowns.Len()), 0.3
		if d.oneIn(2) || field.Smooth { // whose eyes would be on the crowns' edges, where a gaze along one is a tie
			crowns.CellX, crowns.West, crowns.North = 0.7, crowns.West+0.31, crowns.North+0.13
		}
		scene.HeightFields = append(scene.HeightFields, crowns, soa.HeightField{West: field.West + 4.1, North: field.North - 3.1, CellX: 2, CellY: 3, Cols: 1, Rows: 1, Top: []float64{5}})
	case 5:
		block := soa.VoxelBlock{Low: xyz(field.West-1.01, field.South()+2.01, -2), Cell: xyz(0.9, 1, 0.6), NX: 30, NY: 17, NZ: 12}
		for i := range block.Len() {
			if block.LAD = append(block.LAD, max(d.between(-0.4, 0.3), 0)); field.Smooth && i < block.NX*block.NY {
				block.Lift = append(block.Lift, d.between(0, 2))
			}
		}
		scene.VoxelBlocks = []soa.VoxelBlock{block}
	}
	return scene, box
}

// These rasters are too large for the naive reference, which the walk equals on small ones.
func TestSweepsOfRastersEqualTheWalkFromAnyEyes(t *testing.T) {
	s := eachDirection(up, xyz(1, 0, 0.3), xyz(0.31, -1, 0.04), xyz(-1, 0.77, 0.2), xyz(-0.4, -0.9, 0.7), xyz(1, -0.13, 0.02), xyz(0.2, 0.3, 1))
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		var gazes, walked, differ int64
		for trial := range 12 {
			if w != (walls{}) && !d.oneIn(3) {
				continue
			}
			scene, box := d.district(w, trial)
			grid := build(t, scene, box, traverse.Options{})
			for _, step := range []float64{0.5, 1, 1.5, d.between(0.3, 2)} {
				m, err := traverse.LayMap(scene, [4]float64{box.X.Min, box.Y.Min, box.X.Max, box.Y.Max}, step)
				if err != nil {
					t.Fatal(err)
				}
				m.Height = float64(d.IntN(2)) * 0.7
				var counts traverse.Counts
				watch := traverse.Watch{Reach: float64(d.IntN(3)/2) * 7.3}
				want, got := skyMap(t, grid, m.On(scene), s, watch, traverse.WalkOnly, nil), skyMap(t, grid, m.On(scene), s, watch, traverse.Auto, &counts)
				if gazes += counts.Gazes; box.SlopeX == 0 && box.SlopeY == 0 { // else some gazes head for the floor
					walked += counts.Walked
				}
				for dir, readings := range want {
					for eye, reading := range readings {
						if math.IsNaN(got[dir][eye]) != math.IsNaN(reading) || math.Abs(got[dir][eye]-reading) > 1e-4 {
							if differ++; differ < 5 {
								t.Logf("trial %d, step %g, %+v, height %g: direction %d at eye %d of %d columns reads %v, want %v", trial, step, watch, m.Height, dir, eye, m.Cols, got[dir][eye], reading)
							}
						}
					}
				}
			}
		}
		// A gaze differs only if it passes the ground within the last digits of a float32.
		if differ > gazes/50_000 || walked > gazes/10 {
			t.Errorf("of %d gazes, %d differ and %d were walked", gazes, differ, walked)
		}
	})
}

func skyMap(t *testing.T, grid *traverse.Grid, m traverse.Map, s *sky.Sky, watch traverse.Watch, method traverse.Method, counts *traverse.Counts) [][]float64 {
	t.Helper()
	watch.Method, watch.Counts = method, counts
	light, err := grid.SkyMap(t.Context(), m, s, watch)
	if err != nil {
		t.Fatal(err)
	}
	return light.Readings
}

func TestASmallMapInAWideRasterEqualsTheWalk(t *testing.T) {
	s := eachDirection(xyz(1, 0.9, 0.3), xyz(0.31, -1, 0.1), xyz(-1, 0.77, 0.2), xyz(-0.8, -0.9, 0.7), xyz(1, -0.93, 0.15), xyz(-0.9, 1, 0.2))
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		if w != (walls{}) {
			return
		}
		for _, smooth := range []bool{false, true} {
			scene, box := d.town(600, 600)
			field := &scene.HeightFields[0]
			field.Smooth, box.Z.Min, box.Z.Max = smooth, -40, 40
			x, y := field.West+280*field.CellX, field.North-330*field.CellY
			m, err := traverse.LayMap(scene, [4]float64{x, y, x + 70*field.CellX, y + 45*field.CellY}, 0)
			if err != nil {
				t.Fatal(err)
			}
			grid := build(t, scene, box, traverse.Options{})
			m.Height = 0.7
			var counts traverse.Counts
			want, got := skyMap(t, grid, m.On(scene), s, traverse.Watch{}, traverse.WalkOnly, nil), skyMap(t, grid, m.On(scene), s, traverse.Watch{}, traverse.Auto, &counts)
			for dir := range want {
				if !slices.EqualFunc(want[dir], got[dir], func(a, b float64) bool { return !(math.Abs(a-b) > 1e-4) }) || counts.Walked > counts.Gazes/10 {
					t.Errorf("smooth %v: direction %d differs, or %d gazes were walked", smooth, dir, counts.Walked)
				}
			}
		}
	})
}

// The gazes cross a wall so slowly that rounding their places moves the crossing far along them.
func TestGazesAlongAWallPassEachLeafOnce(t *testing.T) {
	const side, cells, density = 50.0, 37, 1.0
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		if w[0] != absorb || w[1] == absorb {
			return
		}
		box := boundary.Box{X: boundary.Absorptive(0, side), Y: boundary.Axis{Kind: w[1], Min: -side}, Z: boundary.Absorptive(0, 8)}
		even := func(value float64) []float64 { return slices.Repeat([]float64{value}, cells*cells) }
		block := soa.VoxelBlock{Low: xyz(0, -side, 1), Cell: xyz(side/cells, side/cells, 1), NX: cells, NY: cells, NZ: 1, LAD: even(density)}
		field := soa.HeightField{CellX: side / cells, CellY: side / cells, Cols: cells, Rows: cells, CrownBase: even(1), CrownTop: even(2), LAD: density}
		for _, scene := range []*soa.Scene{{VoxelBlocks: []soa.VoxelBlock{block}}, {HeightFields: []soa.HeightField{field}}} {
			grid := build(t, scene, box, traverse.Options{})
			for _, aside := range []float64{0.3, 0.038, 0.01, 1e-3, 3e-4, 1e-7} {
				var eyes traverse.Eyes
				for range 1000 {
					eyes.At.Add(xyz(d.between(5, side), -d.Float64()*[...]float64{side, aside}[d.IntN(2)], 0.5))
				}
				light, err := grid.SkyWatch(t.Context(), &eyes, eachDirection(xyz(-1, aside, 1.7)), traverse.Watch{Method: traverse.SweepOnly})
				if err != nil {
					t.Fatal(err)
				}
				want := 0.5 * density * math.Sqrt(1+aside*aside+1.7*1.7) / 1.7
				least, most := -math.Log(slices.Max(light.Readings[0])), -math.Log(slices.Min(light.Readings[0]))
				if path := max(want-least, most-want) / (0.5 * density); path > 16*grid.Tolerance() {
					t.Errorf("%d blocks, aside %g: the path through leaves is off by %g", len(scene.VoxelBlocks), aside, path)
				}
			}
		}
	})
}
