package absorb_test

import (
	"errors"
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func TestPlacedObjectsOfEveryShapeKeepTheBalance(t *testing.T) {
	plant := new(soa.Scene)
	plant.Triangles.Add(xyz(0, 0, 1), xyz(1, 0, 1.5), xyz(0, 1, 1))
	plant.Discs.SetTransmit(plant.Discs.Add(xyz(-1, 0, 1), xyz(1, 1, 2), 0.5), 0.3)
	plant.Capsules.Add(xyz(0, 0, -1), xyz(0.3, 0, 0), 0.2)
	plant.Capsules.SetLAD(plant.Capsules.Add(xyz(0, -1, -1), xyz(0.5, -1, 0), 0.4), 2)
	plant.Boxes.Add(xyz(1, 1, 0), xyz(0.5, 0.4, 0.8), soa.AxisAngle(xyz(1, 2, 3), 40))
	plant.Boxes.SetLAD(plant.Boxes.Add(xyz(-1, 1, 0), xyz(0.9, 0.7, 0.8), soa.AxisAngle(xyz(3, 2, 1), 70)), 1.5)
	plant.VoxelBlocks = []soa.VoxelBlock{{Low: xyz(-2, -2, 0), Cell: xyz(1, 1, 0.5), NX: 1, NY: 1, NZ: 2, LAD: []float64{1, 2}, Leaves: soa.Horizontal}}
	plant.SolidVoxels = []soa.SolidVoxels{{Low: xyz(1, -2, 0), Cell: xyz(0.4, 0.4, 0.4), NX: 2, NY: 1, NZ: 2, Kind: []uint8{1, 1, 0, 1}}}
	scene := &soa.Scene{Prototypes: []*soa.Scene{plant}}
	for i := range 5 {
		row := scene.Placings.Add(0, xyz(2.4*float64(i), 3.7*float64(i), 5), soa.AxisAngle(xyz(1, float64(i), 1), 50*float64(i)))
		scene.Placings.SetScale(row, 0.7+0.15*float64(i))
	}
	var order []int
	var discs []absorb.Catch
	light := measure(t, scene, endless, sky.Hemisphere(32, sky.Overcast), absorb.Options{Samples: 1000, EachPlacing: func(placing int, light *absorb.Light) error {
		if order = append(order, placing); placing >= 0 {
			discs = append(discs, light.Of(soa.Disc, 0, 0))
		}
		return nil
	}})
	b, sum := light.Balances[0], 0.0
	for row, disc := range discs {
		sum += light.OfPlacing(row, 0).Intercepted
		expectNear(t, "the placing in turn", float64(order[row+1]), float64(row), 0)
		radius := 0.5 * scene.Placings.Scale[row]
		expectNear(t, "its disc's area", disc.Area, math.Pi*radius*radius, 1e-9)
	}
	expectNear(t, "the placings' sum", sum, b.Objects, 1e-9)
	expectNear(t, "what the floor misses", b.Incoming-b.Floor, b.Objects, 0.01*b.Objects)

	stop := errors.New("enough")
	_, err := absorb.Measure(t.Context(), scene, build(t, scene, endless), beams(xyz(0, 0, 1)), absorb.Options{Samples: 1, EachPlacing: func(int, *absorb.Light) error { return stop }})
	if !errors.Is(err, stop) {
		t.Errorf("the error is %v", err)
	}
}

func TestOfTwoPlacingsAtOnePlaceTheFirstCatchesTheLight(t *testing.T) {
	leaf := new(soa.Scene)
	leaf.Triangles.Add(xyz(0, 0, 0), xyz(2, 0, 0), xyz(0, 2, 0))
	scene := &soa.Scene{Prototypes: []*soa.Scene{leaf}}
	scene.Placings.Add(0, xyz(5, 5, 5), soa.Rotation{})
	scene.Placings.Add(0, xyz(5, 5, 5), soa.Rotation{})
	light := measure(t, scene, open, beams(xyz(0, 0, 1)), absorb.Options{})
	expectNear(t, "the first", light.OfPlacing(0, 0).Intercepted, 2, 1e-6)
	expectNear(t, "the second", light.OfPlacing(1, 0).Intercepted, 0, 0)
}
