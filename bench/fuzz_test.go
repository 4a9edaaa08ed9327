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
)

func randomTape(seed int) []byte {
	d, data := seeded(uint64(seed)), make([]byte, 200)
	for i := range data {
		data[i] = byte(d.Uint32())
	}
	return data
}

func addTapes(f *testing.F, n int, more ...int) {
	for seed := range n {
		f.Add(randomTape(seed))
	}
	for _, seed := range more {
		f.Add(randomTape(seed))
	}
}

// logOnFailure is to be deferred.
func logOnFailure(t *testing.T, scene *soa.Scene, box boundary.Box) {
	if t.Failed() {
		t.Logf("box %+v\nscene %+v", box, *scene)
	}
}

// whole numbers make objects flat, lay them on each other, and put them in the walls of a box of side 8.
func whole(t *tape) float64 { return float64((t.pick(13)+2)%13 - 2) }

// dropFlatCells takes out the one thing that makes a round scene invalid, and reports whether it was there.
func dropFlatCells(s *soa.Scene) bool {
	before := len(s.HeightFields) + len(s.VoxelBlocks)
	s.HeightFields = slices.DeleteFunc(s.HeightFields, func(f soa.HeightField) bool { return f.CellX*f.CellY == 0 })
	s.VoxelBlocks = slices.DeleteFunc(s.VoxelBlocks, func(b soa.VoxelBlock) bool { return b.Cell.X*b.Cell.Y*b.Cell.Z == 0 })
	return len(s.HeightFields)+len(s.VoxelBlocks) < before
}

// The gazes are random, so their answers are well defined, but for which of two objects at one place is named.
func FuzzRoundScenesEqualTheReference(f *testing.F) {
	addTapes(f, 100, 703, 2426, 4501, 4684, 11663, 14101) // the last have gazes exactly on edges, or along the floor
	fuzzRoundScenes(f, func(dice, *soa.Scene) {})
}

func FuzzRoundScenesOnTerrainEqualTheReference(f *testing.F) {
	addTapes(f, 50)
	fuzzRoundScenes(f, func(d dice, scene *soa.Scene) {
		for i := range scene.HeightFields {
			scene.HeightFields[i].Smooth = true
		}
		for i := range scene.VoxelBlocks {
			block := &scene.VoxelBlocks[i]
			for range block.NX * block.NY {
				block.Lift = append(block.Lift, float64(d.IntN(4))/2)
			}
		}
	})
}

func fuzzRoundScenes(f *testing.F, vary func(dice, *soa.Scene)) {
	f.Fuzz(func(t *testing.T, data []byte) {
		in := tape{data, whole}
		d, box := seeded(uint64(in.pick(256))), cube(in.walls(), vec.V{}, 8)
		in.tilt(&box)
		options, scene := traverse.Options{WallBudget: shortBudget, Voxels: in.pick(4)}, in.scene()
		vary(d, scene)
		defer logOnFailure(t, scene, box)
		_, err := traverse.Build(t.Context(), scene, box, options)
		if faulty := dropFlatCells(scene); faulty != (err != nil) {
			t.Fatalf("a raster had cells of no size: %v; the error was %v", faulty, err)
		}
		grid := build(t, scene, box, options)
		reference := naive.New(scene, box)
		reference.WallBudget = shortBudget
		unnamed := func(end traverse.End) answer {
			end.Shape, end.Index = 0, 0
			end.At.Z -= box.Floor(end.At.X, end.At.Y) - box.Z.Min
			at := vec.V(end.At).Axes()
			for a, axis := range box.Axes() { // with the slope taken out, both walls of a period are one place
				if axis.Kind == boundary.Wrap && at[a] > axis.Max-1e-6 {
					at[a] -= axis.Length()
				}
			}
			end.At = vec.Of(at).Vec()
			return endAnswer(end)
		}
		firsts := newOracle(t, 8, sweepPrecision, func(g traverse.Gaze) answer { return unnamed(reference.First(g)) })
		for range 100 {
			gaze := d.gaze(box)
			firsts.check(gaze, map[string]answer{"First": unnamed(grid.First(gaze))})
		}
		if box.Z.Kind == absorb {
			checkSky(t, d, scene, box, traverse.Watch{Reach: float64(in.pick(3) * 7)})
		}
	})
}

var extremes = []float64{
	0, 5e-324, 1e-310, 1e-200, 1e-100, 1e-40, 1e-19, 1e-9, 1e-6, 8 - 1e-7, 8 + 1e-15, 100, 1e5, 1e9, 1e19, 1e40, 1e100, 1e200, math.MaxFloat64,
}

// wild numbers are mostly whole, since one too large is enough to have a scene refused.
func wild(t *tape) float64 {
	switch t.pick(16) {
	case 13:
		return extremes[t.pick(len(extremes))]
	case 14:
		return -extremes[t.pick(len(extremes))]
	case 15:
		return math.Ldexp(whole(t), t.pick(128)-64)
	}
	return whole(t)
}

func (t *tape) wildBox() (box boundary.Box) {
	w := t.walls()
	for a, axis := range [...]*boundary.Axis{&box.X, &box.Y, &box.Z} {
		if *axis = (boundary.Axis{Kind: w[a], Max: 8}); t.pick(4) == 1 {
			axis.Min = wild(t)
			axis.Max = axis.Min + t.size()
		}
	}
	t.tilt(&box)
	return box
}

// Such input may be refused or answered. It must not panic, hang, give a NaN or take memory without bound.
// An object that wraps a million times takes seconds, and the fuzzer counts nothing while it shrinks an
// input, so give it -fuzzminimizetime 50x.
func FuzzWildInputIsSurvived(f *testing.F) {
	addTapes(f, 300)
	f.Fuzz(func(t *testing.T, data []byte) {
		in := tape{data, wild}
		survive(t, &in, in.wildBox())
	})
}

func TestEverySlopeIsRefusedOrSurvived(t *testing.T) {
	for i, slope := range append(extremes, 1e307) {
		for seed := range 12 {
			in := tape{randomTape(100*i + seed), wild}
			box := cube(walls{boundary.Kind(seed % 2 * 2), wrap, absorb}, vec.V{}, 8)
			box.SlopeX = slope * float64(seed%3-1)
			box.SlopeY = slope - math.Abs(box.SlopeX)
			survive(t, &in, box)
		}
	}
}

func survive(t *testing.T, in *tape, box boundary.Box) {
	options, scene := traverse.Options{WallBudget: shortBudget, Voxels: in.pick(4), Workers: 1}, in.scene()
	defer logOnFailure(t, scene, box)
	var grid *traverse.Grid
	var err error
	bytes := allocated(func() {
		if grid, err = traverse.Build(t.Context(), scene, box, options); err == nil && grid.Bytes() < 1<<20 {
			surviveGazes(t, in, grid)
			surviveWatches(t, in, grid)
		}
	})
	if err == nil && bytes > 1<<26+8*uint64(grid.Bytes()) {
		t.Errorf("%d bytes were allocated for a grid of %d", bytes, grid.Bytes())
	}
}

func isShare(x float64) bool { return x >= 0 && x <= 1 }

func surviveGazes(t *testing.T, in *tape, grid *traverse.Grid) {
	for range 4 {
		gaze := traverse.Gaze{From: in.place(), Dir: in.direction(), Near: in.size() * float64(in.pick(2)), Range: in.size() * float64(in.pick(2))}
		hits, walked := allHits(grid, gaze)
		first, anyHit := grid.First(gaze), grid.Any(gaze)
		for _, end := range []traverse.End{walked, first, anyHit} {
			if !isShare(end.Transmittance) || !(end.Distance >= -traverse.Tolerance*longestSide(grid.Box())) || math.IsNaN(vec.V(end.At).Length()) {
				t.Fatalf("gaze %+v ended %+v", gaze, end)
			}
		}
		for _, hit := range hits {
			if !isShare(hit.Transmittance) || !(hit.Length >= 0) || math.IsNaN(hit.Distance) {
				t.Fatalf("gaze %+v met %+v", gaze, hit)
			}
		}
		if first.Reason != anyHit.Reason {
			t.Fatalf("gaze %+v\nFirst %+v\nAny   %+v", gaze, first, anyHit)
		}
		grid.Steps(gaze, func(traverse.Step) bool { return true })
	}
}

func surviveWatches(t *testing.T, in *tape, grid *traverse.Grid) {
	rising := func() soa.Vec { return xyz(wild(in), wild(in), in.size()+5e-324) }
	s, watch := eachDirection(up, rising(), rising()), traverse.Watch{Reach: in.size() * float64(in.pick(2))}
	lattice := traverse.Map{West: wild(in), North: 8 - wild(in), Step: in.size() + 5e-324, StepY: in.size(), Cols: 1 + in.pick(9), Rows: 1 + in.pick(9), Height: in.size()}
	if in.pick(2) == 1 {
		lattice.Ground = in.column(lattice.Len(), func() float64 { return wild(in) })
	}
	eyes := eyesAt(in.place(), in.place(), in.place()).eyes
	for name, method := range methods {
		watch.Method = method
		scattered, _ := grid.SkyWatch(t.Context(), eyes, s, watch)
		mapped, _ := grid.SkyMap(t.Context(), lattice, s, watch)
		for way, light := range map[string]*traverse.Light{"SkyWatch": scattered, "SkyMap": mapped} {
			if err := checkShares(light); err != nil {
				t.Fatalf("%s by %s: %v", way, name, err)
			}
		}
	}
}

// checkShares allows a NaN only for each eye outside. A watch that was refused has no light.
func checkShares(light *traverse.Light) error {
	if light == nil {
		return nil
	}
	for _, readings := range light.Readings {
		outside := 0
		for _, reading := range readings {
			if math.IsNaN(reading) {
				outside++
			} else if !isShare(reading) {
				return fmt.Errorf("an eye reads %g", reading)
			}
		}
		if outside != light.Outside {
			return fmt.Errorf("%d eyes read NaN, and %d are outside", outside, light.Outside)
		}
	}
	return nil
}
