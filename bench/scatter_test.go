package bench_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	caught "github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/scatter"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// optics has two bright bands, and some black objects.
func (d dice) optics() *soa.Optics {
	o := &soa.Optics{Floor: []float64{d.between(0.3, 0.9), d.between(0, 0.5)}}
	for range 3 {
		var m soa.Material
		for range o.Bands() {
			through := d.between(0, 0.5)
			m.Transmittance = append(m.Transmittance, through)
			m.Reflectance, m.BackReflectance = append(m.Reflectance, d.between(0.3, 1-through)), append(m.BackReflectance, d.between(0, 0.3))
		}
		o.Materials = append(o.Materials, m)
	}
	o.MaterialOf = func(placing int, shape soa.Shape, index int) int { return (placing+int(shape)+index+1)%4 - 1 }
	return o
}

// everything has each shape, in the box and in a placing.
func (d dice) everything(box boundary.Box) *soa.Scene {
	scene, prototype := new(soa.Scene), new(soa.Scene)
	for _, shape := range []soa.Shape{soa.Triangle, soa.Triangle, soa.Disc, soa.Disc, soa.Ellipsoid, soa.Cone, soa.Crown, soa.Capsule, soa.Box} {
		d.addObject(scene, shape, d.point(box, -0.1), 3)
		if d.oneIn(2) {
			d.addObject(prototype, shape, d.direction(), 1.5)
		}
	}
	scene.Prototypes = []*soa.Scene{prototype}
	scene.Placings.SetScale(scene.Placings.Add(0, d.point(box, -0.3).Vec(), d.rotation()), 1.3)
	low, smooth := d.point(box, -0.4), d.oneIn(2)
	ground := box.Floor(low.X, low.Y) + 2
	scene.HeightFields = []soa.HeightField{
		{West: low.X - 2, North: low.Y, CellX: 1, CellY: 1, Cols: 2, Rows: 2, Top: []float64{ground, ground + 1, ground, ground + 0.5}, Smooth: smooth},
		{West: low.X, North: low.Y, CellX: 2, CellY: 2, Cols: 1, Rows: 1, CrownBase: []float64{ground}, CrownTop: []float64{ground + 2}, LAD: 1},
	}
	scene.VoxelBlocks = []soa.VoxelBlock{{Low: low.Vec(), Cell: xyz(1, 2, 2), NX: 2, NY: 1, NZ: 1, LAD: []float64{1, 2}, Leaves: soa.LeafAngles(d.IntN(8))}}
	scene.SolidVoxels = []soa.SolidVoxels{{Low: d.point(box, -0.3).Vec(), Cell: xyz(1, 1, 1), NX: 2, NY: 1, NZ: 1, Kind: []uint8{1, 1}}}
	return scene
}

// lopsided is a sky of two beams, both from the north-east, so that mirrors matter.
var lopsided = &sky.Sky{
	Dirs:       soa.Vecs{X: []float64{0.6, 0.28}, Y: []float64{0, 0.576}, Z: []float64{0.8, 0.768}},
	Weightings: []sky.Weighting{{Name: "beams", Weights: []float64{0.77, 0.5}, Absolute: true}},
}

func TestLongScatteredLightEqualsTheReferences(t *testing.T) {
	long(t)
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		if w[2] != absorb {
			w[0] = absorb // or no light could get in
		}
		box := d.sloped(d.box(w))
		scene, optics, eyes := d.everything(box), d.optics(), d.eyes(box, 2, -0.1)
		eyes.Normal.Add(d.direction().Vec())
		eyes.Normal.Add(xyz(0, 0, -1))
		watch := traverse.Watch{Layers: []uint32{0, 0, 3}[d.IntN(3)], Reach: []float64{0, 0, 5}[d.IntN(3)]}
		got, err := scatter.Watch(t.Context(), scene, build(t, scene, box, traverse.Options{}), eyes, lopsided, optics, scatter.Options{Watch: watch, Error: 0.004})
		if err != nil {
			t.Fatal(err)
		}
		reference := naive.Scatterer{
			World: naive.New(scene, box), Optics: optics, Watch: watch, Random: d.Rand,
			Dirs: []vec.V{vec.V(lopsided.Dirs.At(0)), vec.V(lopsided.Dirs.At(1))}, Fluxes: lopsided.Weightings[0].Weights,
		}
		for eye := range eyes.At.Len() {
			reference.Band = eye
			want, spread := reference.Scattered(vec.V(eyes.At.At(eye)), vec.V(eyes.Normal.At(eye)), 4000)
			if reading := got.Readings[0][eye][eye]; !(math.Abs(reading-want) <= 4*math.Hypot(spread, got.Error)) {
				t.Errorf("eye %d reads %.4f ± %.4f, and the reference %.4f ± %.4f", eye, reading, got.Error, want, spread)
			}
		}
	})
}

// A reach makes every object gather, and one this long changes nothing else.
func TestLongPhotonsFindWhatPathsFromTheObjectsDo(t *testing.T) {
	long(t)
	eachWalls(t, openSky, func(t *testing.T, d dice, w walls) {
		box := d.sloped(d.box(w))
		scene, optics := d.everything(box), d.optics()
		grid := build(t, scene, box, traverse.Options{})
		var lights [2]*caught.Light
		for i, opts := range []caught.Options{{Error: 0.012}, {Error: 0.02, Watch: traverse.Watch{Reach: 1e6}}} {
			opts.Optics, opts.Samples = optics, 1024
			light, err := caught.Measure(t.Context(), scene, grid, lopsided, opts)
			if lights[i] = light; err != nil {
				t.Fatal(err)
			}
		}
		for band := range optics.Bands() {
			shot, gathered := lights[0].Band(band), lights[1].Band(band)
			a, b := shot.Balances[0], gathered.Balances[0]
			if math.Abs(a.Objects-b.Objects)+math.Abs(a.Floor-b.Floor) > 0.015*a.Incoming {
				t.Errorf("band %d: photons give %+v, and paths %+v", band, a, b)
			}
			if sum := a.Objects + a.Floor + shot.Leaving[0]; w[0] != mirror && w[1] != mirror && math.Abs(sum/a.Incoming-1) > 0.015 {
				t.Errorf("band %d: %+v and %g leaving add up to %g", band, a, shot.Leaving[0], sum)
			}
			for _, pair := range [][2]caught.Catch{
				{shot.Of(soa.Disc, 0, 0), gathered.Of(soa.Disc, 0, 0)}, {shot.Of(soa.Voxel, 1, 0), gathered.Of(soa.Voxel, 1, 0)},
				{shot.Of(soa.Crown, 0, 0), gathered.Of(soa.Crown, 0, 0)}, {shot.OfPlacing(0, 0), gathered.OfPlacing(0, 0)},
			} {
				if math.Abs(pair[0].Front-pair[1].Front)+math.Abs(pair[0].Back-pair[1].Back) > 0.06 {
					t.Errorf("band %d: photons give %+v, and paths %+v", band, pair[0], pair[1])
				}
			}
		}
	})
}
