package lidar_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/lidar"
)

func cubes(n int) soa.VoxelBlock {
	return soa.VoxelBlock{Cell: soa.Vec{X: 1, Y: 1, Z: 1}, NX: n, NY: n, NZ: n}
}

func canopyOf(t *testing.T, block soa.VoxelBlock, r *soa.Returns) *lidar.Voxels {
	t.Helper()
	c, err := lidar.NewCounter(block, 1)
	if err == nil {
		err = c.Add(t.Context(), r)
	}
	if err != nil {
		t.Fatal(err)
	}
	canopy, err := c.Voxels(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return canopy
}

func TestEachReturnStopsItsPartOfAPulse(t *testing.T) {
	r := soa.Returns{NumberOfReturns: []uint8{2, 2, 1}, Kind: []soa.ReturnKind{soa.LeafReturn, soa.GroundReturn, soa.GroundReturn}}
	for _, z := range []float64{5, 0, 0} {
		r.At.Add(soa.Vec{X: 1, Y: 1, Z: z})
	}
	got := canopyOf(t, soa.VoxelBlock{Cell: soa.Vec{X: 300, Y: 300, Z: 2}, NX: 1, NY: 1, NZ: 4}, &r)
	if want := -math.Log(1.75/2.25) / (0.5 * 2); !slices.Equal(got.Pulses, []float64{1.5, 1.5, 2, 2}) || math.Abs(got.LAD[2]/want-1) > 1e-4 {
		t.Errorf("got %v from %v pulses, want %g in the third", got.LAD, got.Pulses, want)
	}
}

func TestAPulseThroughEdgesDoesSoHoweverItsNumbersRound(t *testing.T) {
	for i := range 100 {
		var r soa.Returns
		x := 0.001 * float64(i)
		r.At.Add(soa.Vec{X: x, Y: 0.5, Z: 3 * x})
		r.From.Add(soa.Vec{X: 100.1, Y: 0.5, Z: 300.3})
		entered := 0.0
		for _, pulses := range canopyOf(t, cubes(9), &r).Pulses {
			entered += pulses
		}
		if entered != 9 {
			t.Errorf("from x = %g, the pulse enters %g voxels in 9 layers", x, entered)
		}
	}
}

func TestAPulseThroughCornersEntersOnlyTheVoxelsThatItCrosses(t *testing.T) {
	var r soa.Returns
	r.At.Add(soa.Vec{})
	r.From.Add(soa.Vec{X: 8, Y: 8, Z: 8})
	want := make([]float64, 27)
	want[0], want[13], want[26] = 1, 1, 1
	if got := canopyOf(t, cubes(3), &r); !slices.Equal(got.Pulses, want) || got.LAD[0] == 0 {
		t.Errorf("got %v from %v pulses", got.LAD, got.Pulses)
	}
}

func TestNoPulseIsTooWildForTheBlock(t *testing.T) {
	var r soa.Returns
	wild := []float64{math.NaN(), math.Inf(1), -1e300, 1e15, -1, 0, 1e-300, 1, 1.5, math.Nextafter(3, 0), 3}
	var places []soa.Vec
	for i := range len(wild) * len(wild) * len(wild) {
		places = append(places, soa.Vec{X: wild[i%11], Y: wild[i/11%11], Z: wild[i/121]})
	}
	for _, at := range places {
		for i := len(r.At.X) % 7; i < len(places); i += 7 {
			r.At.Add(at)
			r.From.Add(places[i])
		}
	}
	for _, from := range []soa.Vecs{r.From, {}} {
		r.From = from
		if lad := canopyOf(t, cubes(3), &r).LAD; !(slices.Min(lad) >= 0 && slices.Max(lad) > 0) || math.IsInf(slices.Max(lad), 0) {
			t.Errorf("the densities are %v", lad)
		}
	}
}

func TestGroundReturnsBecomeTerrainWithItsGapsFilled(t *testing.T) {
	r := soa.Returns{Kind: slices.Repeat([]soa.ReturnKind{soa.GroundReturn}, 3)}
	r.At.Add(soa.Vec{X: 0.2, Y: 0.2, Z: 1})
	r.At.Add(soa.Vec{X: 0.8, Y: 0.8, Z: 2})
	r.At.Add(soa.Vec{X: 2.5, Y: 0.5, Z: -0.5})
	got := canopyOf(t, soa.VoxelBlock{Cell: soa.Vec{X: 1, Y: 1, Z: 1}, NX: 3, NY: 2, NZ: 3}, &r)
	if want := []float64{1.5, 0.5, -0.5, 1.5, 0.5, -0.5}; !slices.Equal(got.Terrain.Top, want) || slices.Max(got.LAD) != 0 {
		t.Errorf("the terrain is %v, want %v; the densities are %v", got.Terrain.Top, want, got.LAD)
	}
}

func TestFaultyBlocksAndColumnsAreRefused(t *testing.T) {
	for _, block := range []soa.VoxelBlock{{}, cubes(1000), {NX: 1, NY: 1, NZ: 1}, {Cell: soa.Vec{X: 1, Y: 1, Z: math.Inf(1)}, NX: 1, NY: 1, NZ: 1}} {
		if _, err := lidar.NewCounter(block, 0); err == nil {
			t.Errorf("%v is taken", block)
		}
	}
	c, err := lidar.NewCounter(cubes(1), 0)
	if err != nil || c.Add(t.Context(), &soa.Returns{NumberOfReturns: []uint8{1}}) == nil {
		t.Errorf("a column that is longer than At is taken, or: %v", err)
	}
}
