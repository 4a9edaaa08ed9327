package absorb_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

type object struct {
	shape soa.Shape
	index int
}

// rain is the naive twin. It runs the other way, and knows nothing of areas or normals: drops of
// light fall through the top and any open sides, and each thing that they meet keeps its share.
// It holds as long as nothing lies within leaves.
func rain(grid *traverse.Grid, s *sky.Sky, drops int) (caught map[object]float64, floor float64) {
	box, level := grid.Box(), 0.0
	for row, w := range s.Weightings[0].Weights {
		level += w * s.Dirs.Z[row]
	}
	caught = map[object]float64{}
	for row, w := range s.Weightings[0].Weights {
		d := s.Dirs.At(row)
		rise := d.Z - box.SlopeX*d.X - box.SlopeY*d.Y
		window := func(a boundary.Axis, towards float64) (from, width float64) {
			if a.Kind != boundary.Absorb {
				return a.Min, a.Length()
			}
			drift := towards / rise * box.Z.Length()
			return a.Min + min(drift, 0), a.Length() + math.Abs(drift)
		}
		west, width := window(box.X, d.X)
		south, depth := window(box.Y, d.Y)
		for i := range drops {
			x, y := west+width*(float64(i)+0.5)/float64(drops), south+depth*math.Mod(float64(i)*math.Phi+0.3, 1)
			light := w * rise / level * width * depth / float64(drops)
			drop := traverse.Gaze{From: xyz(x, y, box.Floor(x, y)+box.Z.Length()), Dir: xyz(-d.X, -d.Y, -d.Z)}

			// Mirrors end at an open side, so a drop from beyond one is lined up to enter between them.
			beyond := func(a boundary.Axis, at, towards float64) float64 { return (at - min(max(at, a.Min), a.Max)) / towards }
			if box.X.Kind == boundary.Reflect {
				drop.From.X += d.X * beyond(box.Y, y, d.Y)
			}
			if box.Y.Kind == boundary.Reflect {
				drop.From.Y += d.Y * beyond(box.X, x, d.X)
			}
			end := grid.Walk(drop, func(hit traverse.Hit) bool {
				caught[object{hit.Shape, hit.Index}] += light * (1 - hit.Transmittance)
				light *= hit.Transmittance
				return light > 0
			})
			if end.Reason == traverse.Bottom {
				floor += light
			}
		}
	}
	return caught, floor
}

// garden has every shape and matter, one to a bed of a 4 by 4 plan, under a shower of leaves.
func garden(random *rand.Rand, box boundary.Box) *soa.Scene {
	scene, beds := new(soa.Scene), random.Perm(16)
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	bed := func() soa.Vec {
		x, y := box.X.Min+1.25+2.5*float64(beds[0]%4), box.Y.Min+1.25+2.5*float64(beds[0]/4)
		beds = beds[1:]
		return xyz(x, y, box.Floor(x, y)+between(2, 4))
	}
	near := func(p soa.Vec, r float64) soa.Vec {
		return xyz(p.X+between(-r, r), p.Y+between(-r, r), p.Z+between(-r, r))
	}
	radius := func() float64 { return between(0.6, 1.2) }
	for profile := range 2 * (soa.Cylindrical + 1) {
		p := bed()
		row := scene.Crowns.Add(soa.CrownRow{
			Profile: profile / 2, X: p.X, Y: p.Y, Base: p.Z - 1, Widest: p.Z - 0.3, Top: p.Z + 2,
			North: radius(), East: radius(), South: radius(), West: radius(),
		})
		if profile%2 == 0 {
			scene.Crowns.SetLAD(row, between(0.5, 3))
		}
	}
	scene.Ellipsoids.SetTransmit(scene.Ellipsoids.Add(bed(), xyz(radius(), radius(), radius())), 0.3)
	scene.Ellipsoids.SetLAD(scene.Ellipsoids.Add(bed(), xyz(radius(), radius(), radius())), 1)
	for range 2 {
		p := bed()
		scene.Cones.Add(near(p, 0.4), near(p, 0.4), 0.8, 0.5)
	}
	scene.Cones.SetLAD(1, 4)
	for _, leaves := range []soa.LeafAngles{soa.Planophile, soa.Erectophile} {
		p, h := bed(), between(0, 1)
		scene.VoxelBlocks = append(scene.VoxelBlocks, soa.VoxelBlock{
			Low: xyz(p.X-1, p.Y-1, p.Z), Cell: xyz(1, 2, 0.7), NX: 2, NY: 1, NZ: 2, LAD: []float64{1, 0, 2, h}, Leaves: leaves,
		})
		p = bed()
		scene.HeightFields = append(scene.HeightFields, soa.HeightField{
			West: p.X - 1, North: p.Y + 1, CellX: 1, CellY: 0.9, Cols: 2, Rows: 2, LAD: 1.5, Top: []float64{p.Z, p.Z - 1, math.NaN(), p.Z + h},
			CrownBase: []float64{0, p.Z, p.Z - 1, 0}, CrownTop: []float64{0, p.Z + 1, p.Z + 2, 0},
		})
	}
	for row := range 6 {
		x, y := box.X.Min+between(0, 10), box.Y.Min+between(0, 10)
		p := xyz(x, y, box.Floor(x, y)+8.3)
		scene.Triangles.SetTransmit(scene.Triangles.Add(near(p, 1), near(p, 1), near(p, 1)), 0.4*float64(row%2))
		scene.Discs.SetTransmit(scene.Discs.Add(near(p, 0.3), near(soa.Vec{}, 1), 0.7), 0.3*float64(row%3))
	}
	return scene
}

func TestEveryObjectCatchesWhatRainsOnIt(t *testing.T) {
	// Alike on both sides of any mirror, or the rain would have to fall on the mirrored copies too.
	s := beams(xyz(0.48, 0.36, 0.8), xyz(-0.48, 0.36, 0.8), xyz(0.48, -0.36, 0.8), xyz(-0.48, -0.36, 0.8))
	for walls := range 9 {
		box := plot(boundary.Kind(walls%3), boundary.Kind(walls/3))
		box.X.Min, box.X.Max = 684760, 684770
		if box.X.Kind != boundary.Reflect {
			box.SlopeX = 0.15
		}
		if box.Y.Kind != boundary.Reflect {
			box.SlopeY = -0.1
		}
		t.Run(fmt.Sprint(box.X.Kind, ",", box.Y.Kind), func(t *testing.T) {
			scene := garden(rand.New(rand.NewPCG(5, uint64(walls))), box)
			light := measure(t, scene, box, s, absorb.Options{Samples: 2048})
			caught, floor := rain(build(t, scene, box), s, 40000)
			sum := 0.0
			for o, want := range caught {
				expectNear(t, fmt.Sprint(o), light.Of(o.shape, o.index, 0).Intercepted, want, 0.02+0.01*want)
				sum += want
			}
			b := light.Balances[0]
			expectNear(t, "all objects", b.Objects, sum, 0.15)
			expectNear(t, "the floor", b.Floor, floor, 0.15)
			if box.X.Kind != boundary.Absorb && box.Y.Kind != boundary.Absorb {
				expectNear(t, "the balance", b.Objects+b.Floor, b.Incoming, 0.15)
			}
		})
	}
}

func TestTangledObjectsKeepTheBalanceWithTheSameBitsForAnyWorkers(t *testing.T) {
	box := endless
	box.SlopeX = 0.2
	scene := garden(rand.New(rand.NewPCG(6, 7)), box)
	box.X.Max, box.Y.Max = 6.3, 7.1 // so that the beds wrap onto each other
	s := sky.Hemisphere(24, sky.Uniform, sky.Overcast)
	with := func(workers int) *absorb.Light {
		return measure(t, scene, box, s, absorb.Options{Samples: 512, Watch: traverse.Watch{Job: traverse.Job{Workers: workers}}})
	}
	light := with(1)
	for _, b := range light.Balances {
		expectNear(t, "the balance", (b.Objects+b.Floor)/b.Incoming, 1, 3e-3)
	}
	if !reflect.DeepEqual(light, with(5)) {
		t.Error("five workers differ from one")
	}
}
