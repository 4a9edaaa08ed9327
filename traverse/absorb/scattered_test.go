package absorb_test

import (
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

var leafOptics = &soa.Optics{
	Floor:     []float64{0.4, 0.1},
	Materials: []soa.Material{{Reflectance: []float64{0.5, 0.1}, Transmittance: []float64{0.4, 0.05}, BackReflectance: []float64{0.2, 0.3}}},
}

// foliage has leaves in the lower half of the plot, with an area index of about 2. Some stick out of it.
func foliage(n int, slope float64) *soa.Scene {
	random, scene := fixture.Seeded(1), new(soa.Scene)
	for range n {
		at, edge := frame.V(10*random.Float64(), 10*random.Float64(), 5*random.Float64()), math.Sqrt(500/float64(n))
		at.Z += slope * at.X
		u, v := random.Heading().Times(edge), random.Heading().Times(edge)
		if u.Cross(v).Z < 0 {
			u, v = v, u
		}
		scene.Triangles.Add(soa.Vec(at), soa.Vec(at.Add(u)), soa.Vec(at.Add(v)))
	}
	return scene
}

// A layer that all leaves are on keeps bundles out, and changes nothing else.
func TestLongBundlesFindWhatPhotonsDoAndKeepTheBalance(t *testing.T) {
	long(t)
	const leaves = 20_000
	sloped := plot(boundary.Wrap, boundary.Absorb)
	sloped.SlopeX = 0.4
	for name, box := range map[string]boundary.Box{"endless": endless, "placed in the open": open, "sloped": sloped} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scene, placing := foliage(leaves, box.SlopeX), -1
			if box == open {
				scene, placing = &soa.Scene{Prototypes: []*soa.Scene{scene}}, 0
				scene.Placings.SetScale(scene.Placings.Add(0, xyz(10, 0, 0), soa.AxisAngle(xyz(0, 0, 1), 90)), 1.05)
			}
			var lights [2]*absorb.Light
			var sides [2][]float64
			for i, layers := range []uint32{0, 1} {
				opts := absorb.Options{Optics: leafOptics, Samples: 8, Error: 0.07, Watch: traverse.Watch{Layers: layers}}
				opts.EachPlacing = func(at int, light *absorb.Light) error {
					for leaf := 0; leaf < leaves && at == placing; leaf++ {
						if c := light.Band(0).Of(soa.Triangle, leaf, 0); c.Area > 0.01 {
							sides[i] = append(sides[i], c.Front, c.Back)
						}
					}
					return nil
				}
				lights[i] = measure(t, scene, box, beams(xyz(1, 0.3, 2)), opts)
			}
			var bias [2]float64
			variance, pairs := 0.0, float64(len(sides[0])/2)
			for i, light := range sides[0] {
				bias[i%2], variance = bias[i%2]+(light-sides[1][i])/pairs, variance+(light-sides[1][i])*(light-sides[1][i])/pairs
			}
			expectNear(t, "the mean difference of fronts and backs", math.Abs(bias[0])+math.Abs(bias[1]), 0, 0.006)
			expectNear(t, "the spread over the stated errors", math.Sqrt(variance)/math.Hypot(lights[0].Error, lights[1].Error), 0.85, 0.3)
			if lights[0].Error > lights[1].Error*0.7 {
				t.Errorf("the errors are %g and %g, so bundles were not used", lights[0].Error, lights[1].Error)
			}
			for band := range leafOptics.Bands() {
				b := lights[0].Band(band).Balances[0]
				expectNear(t, "the balance", (b.Objects+b.Floor+lights[0].Band(band).Leaving[0])/b.Incoming, 1, 0.008)
			}
		})
	}
}

func TestScatteredLightDoesNotDependOnWorkers(t *testing.T) {
	for _, leaves := range []int{300, 17_000} {
		scene := foliage(leaves, 0)
		var catches [2][]absorb.Catch
		for i, workers := range []int{1, 3} {
			light := measure(t, scene, endless, beams(xyz(1, 0, 1)), absorb.Options{Optics: leafOptics, Samples: 1, Error: 0.2, Watch: traverse.Watch{Job: traverse.Job{Workers: workers}}})
			for leaf := range leaves {
				catches[i] = append(catches[i], light.Band(0).Of(soa.Triangle, leaf, 0))
			}
		}
		if !reflect.DeepEqual(catches[0], catches[1]) {
			t.Errorf("%d leaves differ", leaves)
		}
	}
}

func TestASpeckAndAClearSheetReadTheLightAsWellAsALargeOneDoes(t *testing.T) {
	scene := new(soa.Scene)
	for _, z := range []float64{5, 3} {
		scene.Triangles.Add(xyz(0, 0, z), xyz(10, 0, z), xyz(10, 10, z))
		scene.Triangles.Add(xyz(0, 0, z), xyz(10, 10, z), xyz(0, 10, z))
	}
	scene.Triangles.Transmit = []float64{0, 0, 1, 1}
	scene.Discs.Add(xyz(5, 5, 2), xyz(0, 0, 1), 1e-3)
	light := measure(t, scene, endless, beams(xyz(0, 0, 1)), absorb.Options{Optics: leafOptics}).Band(0)
	const down = 0.4 / (1 - 0.2*0.4)
	for _, c := range []absorb.Catch{light.Of(soa.Disc, 0, 0), light.Of(soa.Triangle, 2, 0)} {
		expectNear(t, "from above", c.Front, down, 0.008)
		expectNear(t, "from below", c.Back, 0.4*down, 0.008)
	}
	top := light.Of(soa.Triangle, 0, 0)
	expectNear(t, "the surface's back", top.Back, 0.4*down, 0.008)
	expectNear(t, "what it absorbs", top.Intercepted, 50*(0.1+0.4*0.4*down), 0.2)
}

func TestScatteredLightCanBeKeptApart(t *testing.T) {
	scene, s := foliage(300, 0), beams(xyz(1, 0, 1))
	whole := measure(t, scene, open, s, absorb.Options{Optics: leafOptics, Error: 0.1})
	apart := measure(t, scene, open, s, absorb.Options{Optics: leafOptics, Error: 0.1, ScatterUnder: s})
	straight, scattered := apart.Band(1).Of(soa.Triangle, 7, 0), apart.Band(1).Of(soa.Triangle, 7, 1)
	expectNear(t, "the straight light", straight.Front, whole.Of(soa.Triangle, 7, 0).Front, 0)
	expectNear(t, "both parts", straight.Intercepted+scattered.Intercepted, whole.Band(1).Of(soa.Triangle, 7, 0).Intercepted, 1e-12)
}

// long skips a test of millions of paths or gazes, unless GAZEGRID_LONG is set, as it is in CI.
func long(t *testing.T) {
	t.Helper()
	if os.Getenv("GAZEGRID_LONG") == "" {
		t.Skip("set GAZEGRID_LONG=1 to run it")
	}
}
