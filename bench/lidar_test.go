package bench_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/lidar"
)

func voxelized(t testing.TB, scan *scenes.Scan, workers int) *lidar.Voxels {
	t.Helper()
	counter, err := lidar.NewCounter(scan.Block, workers)
	if err == nil {
		err = counter.Add(t.Context(), &scan.Returns)
	}
	if err != nil {
		t.Fatal(err)
	}
	canopy, err := counter.Voxels(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return canopy
}

// randomScan has scanners and returns in and around a block, and some pulses along its axes.
func randomScan(rng *rand.Rand, upright bool) *scenes.Scan {
	b := soa.VoxelBlock{
		Low: soa.Vec{X: 5e5 * float64(rng.IntN(2)), Y: -3, Z: 100}, Cell: soa.Vec{X: 0.2 + 3*rng.Float64(), Y: 0.2 + 3*rng.Float64(), Z: 0.2 + rng.Float64()},
		NX: 1 + rng.IntN(6), NY: 1 + rng.IntN(6), NZ: 1 + rng.IntN(6),
	}
	around := func() soa.Vec {
		at := func(low, cell float64, count int) float64 { return low + cell*float64(count)*(2*rng.Float64()-0.5) }
		return soa.Vec{X: at(b.Low.X, b.Cell.X, b.NX), Y: at(b.Low.Y, b.Cell.Y, b.NY), Z: at(b.Low.Z, b.Cell.Z, b.NZ)}
	}
	scan := &scenes.Scan{Block: b}
	for range 5000 {
		from, at := around(), around()
		switch {
		case upright:
			from = soa.Vec{X: at.X, Y: at.Y, Z: 1000}
		case rng.IntN(5) == 0:
			from.X = at.X
		case rng.IntN(5) == 0:
			from.Y, from.Z = at.Y, at.Z
		}
		scan.From.Add(from)
		scan.At.Add(at)
		scan.Kind, scan.NumberOfReturns = append(scan.Kind, soa.ReturnKind(rng.IntN(3))), append(scan.NumberOfReturns, uint8(rng.IntN(9)))
	}
	return scan
}

func TestPulsesAreCountedAsThePlainLoopDoesOnAnyWorkers(t *testing.T) {
	for seed := range uint64(60) {
		upright := seed%3 == 0
		scan := randomScan(rand.New(rand.NewPCG(seed, 1)), upright)
		plain := naive.NewPulseCount(scan.Block)
		plain.Add(&scan.Returns)
		lad, pulses := plain.Canopy()
		if upright && seed%2 == 0 {
			scan.From = soa.Vecs{}
		}
		got := voxelized(t, scan, 1)
		for voxel := range lad {
			if math.Abs(got.Pulses[voxel]-pulses[voxel]) > 1e-6 || math.Abs(got.LAD[voxel]-lad[voxel]) > 1e-4*lad[voxel] {
				t.Fatalf("seed %d, voxel %d: %g from %g pulses, want %g from %g", seed, voxel, got.LAD[voxel], got.Pulses[voxel], lad[voxel], pulses[voxel])
			}
		}
		if shared := voxelized(t, scan, 3); !slices.Equal(shared.LAD, got.LAD) || slices.Max(lad) == 0 {
			t.Fatalf("seed %d: three workers give other densities than one, or there are none", seed)
		}
	}
}

func BenchmarkVoxelize(b *testing.B) {
	for _, scan := range scenes.Scans(4e6, 1) {
		b.Run(scan.Name+"/engine", func(b *testing.B) {
			for b.Loop() {
				voxelized(b, scan, 1)
			}
		})
		b.Run(scan.Name+"/plain", func(b *testing.B) {
			for b.Loop() {
				plain := naive.NewPulseCount(scan.Block)
				plain.Add(&scan.Returns)
				plain.Canopy()
			}
		})
	}
}
