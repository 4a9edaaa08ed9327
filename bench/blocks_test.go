package bench_test

import (
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// blocks fill a box, or lie askew in it and overhang its walls. So many of their cells are solid.
func (d dice) blocks(box boundary.Box, share float64) soa.SolidVoxels {
	v := soa.SolidVoxels{Low: xyz(box.X.Min, box.Y.Min, box.Z.Min), NX: 1 + d.IntN(75), NY: 1 + d.IntN(40), NZ: 1 + d.IntN(40), Layers: d.Uint32N(4)}
	v.Cell = xyz(box.X.Length()/float64(v.NX), box.Y.Length()/float64(v.NY), box.Z.Length()/float64(v.NZ))
	if d.oneIn(2) {
		v.Low, v.Cell = vec.V(v.Low).Plus(d.direction().Times(2)).Vec(), vec.V(v.Cell).Times(d.between(0.5, 1)).Vec()
	}
	v.Kind = make([]uint8, v.Len())
	for range min(int(share*float64(v.Len()))+1, 300) {
		v.Kind[d.IntN(v.Len())] = uint8(1 + d.IntN(255))
	}
	return v
}

func checkFirstHits(t *testing.T, d dice, scene *soa.Scene, grid *traverse.Grid, n int) {
	t.Helper()
	reference := naive.New(scene, grid.Box())
	reference.WallBudget = shortBudget
	firsts := newOracle(t, longestSide(grid.Box()), walkPrecision, func(g traverse.Gaze) answer { return endAnswer(reference.First(g)) })
	for range n {
		gaze := d.gaze(grid.Box())
		walked := grid.Walk(gaze, func(hit traverse.Hit) bool { return hit.Transmittance > 0 })
		firsts.check(gaze, map[string]answer{"First": endAnswer(grid.First(gaze)), "Walk": endAnswer(walked)})
	}
}

func TestBlocksEqualTheReference(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		for _, box := range []boundary.Box{d.box(w), d.box(w), d.sloped(d.box(w))} {
			scene := d.scene(box, clutter{each: d.IntN(2), radius: 2})
			for range 1 + d.IntN(2) {
				scene.SolidVoxels = append(scene.SolidVoxels, d.blocks(box, []float64{0.1, 0.001}[d.IntN(2)]))
			}
			if d.oneIn(2) {
				d.plant(scene, box, 2, &soa.Scene{SolidVoxels: []soa.SolidVoxels{d.blocks(cube(walls{}, vec.V{}, 4), 0.02)}})
			}
			grid := build(t, scene, box, traverse.Options{WallBudget: shortBudget})
			checkFirstHits(t, d, scene, grid, 100)
			checkBatches(t, d, grid)
		}
	})
}

func TestTheSkyOverBlocksEqualsTheReference(t *testing.T) {
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box := d.box(w)
		scene := d.scene(box, clutter{each: d.IntN(2), radius: 2})
		scene.SolidVoxels = append(scene.SolidVoxels, d.blocks(box, 0.01))
		if d.oneIn(2) {
			d.addRasters(scene, box)
		}
		checkSky(t, d, scene, box, traverse.Watch{})
	})
}

func TestEditedBlocksEqualARebuildAndLeaveTheOldGrid(t *testing.T) {
	d := seeded(1)
	for range 8 {
		box := d.box(walls{wrap, mirror, absorb})
		scene := d.planted(box)
		scene.SolidVoxels = []soa.SolidVoxels{d.blocks(box, 0.001), d.blocks(box, 0.1)}
		kinds := slices.Concat(scene.SolidVoxels[0].Kind, scene.SolidVoxels[1].Kind)
		scene.SolidVoxels[0].Kind, scene.SolidVoxels[1].Kind = kinds[:scene.SolidVoxels[0].Len()], kinds[scene.SolidVoxels[0].Len():]
		gazes, _ := d.gazes(box, 300)
		endsOf := func(grid *traverse.Grid) (ends []traverse.End) {
			for _, gaze := range gazes {
				gaze.Normals = true
				ends = append(ends, grid.First(gaze))
			}
			return ends
		}
		grid := build(t, scene, box, traverse.Options{WallBudget: shortBudget})
		for round := range 4 {
			before, solid := endsOf(grid), round%2 == 0
			var cells []int
			for _, end := range before {
				if solid {
					cells = append(cells, d.IntN(len(kinds)))
				} else if end.Shape == soa.Block {
					cells = append(cells, end.Index)
				}
			}
			for _, cell := range cells {
				kinds[cell] = uint8(1 - round%2)
			}
			edited, err := grid.WithBlocks(solid, cells...)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(endsOf(edited), endsOf(build(t, scene, box, traverse.Options{WallBudget: shortBudget}))) {
				t.Fatal("the edited grid differs from a new one")
			}
			if !slices.Equal(endsOf(grid), before) {
				t.Fatal("the old grid has changed")
			}
			grid = edited
		}
		for _, cell := range []int{-1, len(kinds)} {
			if _, err := grid.WithBlocks(true, cell); err == nil {
				t.Errorf("cell %d of %d was edited", cell, len(kinds))
			}
		}
	}
}

// On a chessboard every exact diagonal runs between two blocks that share only an edge, also at the walls.
func TestNoGazeSlipsBetweenBlocksThatShareAnEdge(t *testing.T) {
	for _, side := range []int{4, 6, 70} {
		board := soa.SolidVoxels{Low: mapCorner.Vec(), Cell: xyz(0.1, 0.1, 0.1), NX: side, NY: side, NZ: 1, Kind: make([]uint8, side*side)}
		for i := range board.Kind {
			board.Kind[i] = uint8((i%side + i/side) % 2)
		}
		box := cube(walls{wrap, wrap, absorb}, mapCorner, 0.1*float64(side))
		for name, scene := range map[string]*soa.Scene{
			"built":  {SolidVoxels: []soa.SolidVoxels{board}},
			"placed": {Prototypes: []*soa.Scene{{SolidVoxels: []soa.SolidVoxels{board}}}, Placings: soa.Placings{At: soa.Vecs{X: []float64{0}, Y: []float64{0}, Z: []float64{0}}}},
		} {
			grid := build(t, scene, box, traverse.Options{})
			for i := range 4 * side * side {
				cell := i / 4
				from := mapCorner.Plus(vec.New(float64(cell%side)+0.5, float64(cell/side)+0.5, 0.5).Times(0.1))
				gaze := traverse.Gaze{From: from.Vec(), Dir: xyz(float64(i%2*2-1), float64(i/2%2*2-1), 0), Range: 0.14}
				if end := grid.First(gaze); end.Reason != traverse.Blocked {
					t.Fatalf("%s, %d a side: %+v ends as %+v", name, side, gaze, end)
				}
			}
		}
	}
}

func TestAGazeNamesTheFaceOfABlock(t *testing.T) {
	d := seeded(2)
	box := d.box(walls{wrap, mirror, absorb})
	v := d.blocks(box, 0.1)
	v.Low, v.Layers = xyz(box.X.Min, box.Y.Min, box.Z.Min), 0
	grid, faces := build(t, &soa.Scene{SolidVoxels: []soa.SolidVoxels{v}}, box, traverse.Options{WallBudget: shortBudget}), 0
	for range 2000 {
		end := grid.First(traverse.Gaze{From: d.point(box, 0).Vec(), Dir: d.direction().Vec(), Normals: true})
		if end.Reason != traverse.Blocked || end.Distance == 0 || end.At.X == box.X.Min || end.At.X == box.X.Max {
			continue
		}
		faces++
		cell := vec.New(float64(end.Index%v.NX)+0.5, float64(end.Index/v.NX%v.NY)+0.5, float64(end.Index/v.NX/v.NY)+0.5).Plus(vec.V(end.Normal).Times(0.5))
		middle := vec.V(v.Low).Plus(vec.New(cell.X*v.Cell.X, cell.Y*v.Cell.Y, cell.Z*v.Cell.Z))
		if normal := vec.V(end.Normal); normal.Length() != 1 || !near(middle.Minus(vec.V(end.At)).Dot(normal), 0, 1e-6) {
			t.Fatalf("%+v is not on the face whose middle is %v", end, middle)
		}
	}
	if faces < 100 {
		t.Errorf("only %d faces were hit", faces)
	}
}

func TestBlocksTakeUnderAByteEach(t *testing.T) {
	for _, size := range [][3]int{{256, 256, 64}, {1000, 1000, 1}} {
		v := soa.SolidVoxels{Cell: xyz(1, 1, 1), NX: size[0], NY: size[1], NZ: size[2]}
		v.Kind = slices.Repeat([]uint8{1}, v.Len())
		if bytes := build(t, &soa.Scene{SolidVoxels: []soa.SolidVoxels{v}}, cube(walls{}, vec.V{}, 1000), traverse.Options{}).Bytes(); bytes > int64(v.Len()) {
			t.Errorf("%v cells take %d bytes", size, bytes)
		}
	}
}
